"""The demo's club as a team league: four teams of two, and a substitute."""

from bot.demo import club
from bot.demo.club import Pair
from bot.demo.server import Server
from bot.demo.transcript import Transcript

NAMES = ("Rooks", "Knights", "Bishops", "Pawns")
ABSENTEE, SUBSTITUTE = "Hugo", "Ines"
IN_FORM = "Greta"
ROUNDS = len(NAMES) - 1


async def open_league(server: Server, **settings: str) -> None:
    await club.open_league(server, format="round-robin", boards="2", **settings)


async def deal(server: Server, transcript: Transcript | None = None) -> None:
    asked = await server.mod("mod balance")
    assert asked.response
    if transcript:
        transcript.answer(asked)
    await server.use(server.moderator, "make_teams", asked.response.message)
    for number, name in enumerate(NAMES, 1):
        await server.mod("mod edit", player=f"Team {number}", name=name)


def result(pair: Pair) -> str:
    """The teams are so even that, with no upsets, most matches would be drawn."""
    first, second = (member.name for member in pair)
    return {first: "win", second: "loss"}.get(IN_FORM) or club.likely_result(pair)


async def play_round(server: Server, transcript: Transcript | None = None) -> None:
    pairs = await club.next_round(server)
    if transcript:
        transcript.catch_up()
        transcript.say("Each board is reported and confirmed, and the boards add up to the match.")
    for pair in pairs:
        await club.play(server, pair, result(pair))


async def season(server: Server) -> None:
    transcript = Transcript(server)
    transcript.say("Morgan creates a league with two boards a team, and nine players join.")
    await open_league(server, threads="off")  # so that one channel shows it all
    transcript.say("Morgan deals them into even teams with /mod balance, and gives each a name.")
    await deal(server, transcript)
    transcript.catch_up()
    for number in range(1, ROUNDS + 1):
        if number == 2:
            await _substitution(server, transcript, number)
        transcript.say(f"Morgan publishes round {number}. The line-ups come from the rosters.")
        await play_round(server, transcript)
        transcript.catch_up()
    transcript.say(f"{ABSENTEE} looks at the team's season with /team show.")
    transcript.answer(await server.run(server.member(ABSENTEE), "team show"))
    transcript.say("Morgan opens the panel, and ends the league from it.")
    await server.use(server.moderator, "ask_end", transcript.answer(await server.mod("league panel")))
    transcript.catch_up()


async def _substitution(server: Server, transcript: Transcript, number: int) -> None:
    transcript.say(f"{ABSENTEE} takes round {number} off with /bye, so the substitutes are asked.")
    await server.run(server.member(ABSENTEE), "bye", round=number)
    transcript.catch_up()
    transcript.say(f"{SUBSTITUTE} takes the board.")
    transcript.answer(await server.use(server.member(SUBSTITUTE), "volunteer"))
