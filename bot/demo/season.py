"""`roundkeeper demo`: a whole league, printed as its channel would show it."""

import re
from collections.abc import Awaitable, Callable
from functools import partial

import discord

from bot.demo import club, teams
from bot.demo.club import Pair
from bot.demo.lichess import StandIn
from bot.demo.server import Server
from bot.demo.simulation import throwaway_simulation
from bot.demo.transcript import Transcript
from core.league.settings import DAY, HOUR, MINUTE

ROUNDS = 4
Incident = Callable[[Server, Transcript, Pair], Awaitable[None]]


async def play(in_teams: bool) -> None:
    async with throwaway_simulation() as simulation:
        server = await simulation.server()
        await (teams.season(server) if in_teams else of_players(server, simulation.lichess))


async def of_players(server: Server, lichess: StandIn) -> None:
    transcript = Transcript(server)
    incidents: dict[int, Incident] = {1: _by_taps, 2: _dispute, 3: _no_show, 4: partial(_on_lichess, lichess)}
    transcript.say("Morgan runs /league create, and nine players join from the league card.")
    await club.open_league(server, threads="off")  # so that one channel shows it all
    transcript.catch_up()
    for number in range(1, ROUNDS + 1):
        transcript.say(f"Morgan pairs and publishes round {number}.")
        *ordinary, last = await club.next_round(server)
        transcript.catch_up()
        transcript.say("Players report, and their opponents confirm.")
        await club.play_all(server, ordinary)
        transcript.catch_up()
        await incidents[number](server, transcript, last)
        transcript.catch_up()
    transcript.say("Morgan opens the panel, and ends the league from it.")
    asked = await server.use(server.moderator, "ask_end", await _panel(server, transcript))
    await server.use(server.moderator, "end", transcript.answer(asked))  # as a bye is still to be claimed
    transcript.catch_up()


async def _by_taps(server: Server, transcript: Transcript, pair: Pair) -> None:
    first, second = pair
    transcript.say(f"{first.name} needs no command: the pinned league card has My match.")
    league_card = next(message for message in server.messages() if message.pinned)
    transcript.show(league_card)
    match = transcript.answer(await server.use(first, "match", league_card))
    transcript.say(f"{first.name} reports in one form, and {second.name} is asked to confirm.")
    form = transcript.form(await server.use(first, "ask_result", match))
    await first.submit_modal(form, {"verdict": club.likely_result(pair)})
    transcript.catch_up()
    await server.use(second, "confirm")


async def _dispute(server: Server, transcript: Transcript, pair: Pair) -> None:
    first, second = pair
    transcript.say(f"{first.name} reports a win, and {second.name} disputes it.")
    await server.run(first, "report", result="win")
    transcript.catch_up()
    await club.dispute(server, second)
    transcript.say("Morgan opens the panel, presses its first button, and picks Draw from the menu.")
    await _rule(server, transcript, verdict="draw")


async def _no_show(server: Server, transcript: Transcript, pair: Pair) -> None:
    present, absent = pair
    transcript.say(f"{present.name} offers a time with /schedule, and {absent.name} accepts it.")
    await server.run(present, "schedule", when="sat 7pm", timezone="UTC")
    transcript.catch_up()
    await server.use(absent, "accept")
    transcript.say(f"Saturday comes, and only {present.name} turns up. Twenty minutes later: /noshow.")
    await server.wait(2 * DAY + 19 * HOUR)
    await server.use(present, "arrive")
    await server.wait(20 * MINUTE)
    await server.run(present, "noshow")
    transcript.catch_up()
    form = await server.use(absent, "ask_object")
    await absent.submit_modal(form, {"reason": "I had the wrong day."})
    transcript.say(f"{absent.name} objects, so Morgan gets a ruling card, and takes its suggestion.")
    await _rule(server, transcript)


async def _on_lichess(lichess: StandIn, server: Server, transcript: Transcript, pair: Pair) -> None:
    first, second = pair
    for player in pair:
        lichess.add_user(f"{player.name}_plays", club.RATINGS[player.name])
    transcript.say("Morgan has results taken from Lichess. Here that is a stand-in on this machine.")
    for setting, value in {"site": "lichess", "site_game": "45+45 rated"}.items():
        await server.mod("league set", setting=setting, value=value)
    transcript.say(
        f"{first.name} runs /link and puts the code in their biography. Morgan vouches for {second.name}."
    )
    asked = transcript.answer(await server.run(first, "link", site="lichess", username=f"{first.name}_plays"))
    lichess.write_biography(f"{first.name}_plays", re.findall(r"RK-\w+", asked.content)[0])
    await server.use(first, "prove", asked)
    await server.mod("link", site="lichess", username=f"{second.name}_plays", member=second)
    transcript.say(f"{first.name} presses Play on the match card.")
    await server.use(first, "play", transcript.answer(await server.run(first, "match")))
    transcript.catch_up()
    transcript.say("They play, and neither reports. Ten minutes later, the bot has found the game.")
    lichess.play_challenge({"win": "white", "loss": "black"}.get(club.likely_result(pair)))
    await server.wait(10 * MINUTE)


async def _panel(server: Server, transcript: Transcript) -> discord.Message:
    return transcript.answer(await server.mod("league panel"))


async def _rule(server: Server, transcript: Transcript, **outcome: str) -> None:
    """With no outcome, it takes the first on the card: the one that it suggests."""
    card = await server.use(server.moderator, "cases", await _panel(server, transcript))
    await server.use(server.moderator, "rule", transcript.answer(card), **outcome)
