"""`roundkeeper demo`: a whole league, printed as its channel would show it."""

from bot.demo import club
from bot.demo.club import Pair
from bot.demo.simulation import Server, throwaway_simulation
from bot.demo.transcript import Transcript

ROUNDS = 4


async def play() -> None:
    async with throwaway_simulation() as simulation:
        await _season(await simulation.server())


async def _season(server: Server) -> None:
    transcript = Transcript(server)
    transcript.say("Morgan runs /league create, and nine players join.")
    await club.open_league(server)
    transcript.catch_up()
    for number in range(1, ROUNDS + 1):
        transcript.say(f"Morgan pairs and publishes round {number}.")
        *ordinary, last = await club.next_round(server)
        transcript.catch_up()
        incident = {2: _dispute, 3: _forfeit}.get(number)
        transcript.say("Players report, and their opponents confirm.")
        for pair in ordinary if incident else [*ordinary, last]:
            await club.play(server, pair, club.likely_result(pair))
        transcript.catch_up()
        if incident:
            await incident(server, transcript, last)
            transcript.catch_up()
    transcript.say("Morgan runs /league end.")
    await server.mod("league end")
    transcript.catch_up()


async def _dispute(server: Server, transcript: Transcript, pair: Pair) -> None:
    first, second = pair
    transcript.say(f"{first.name} reports a win, and {second.name} disputes it.")
    await server.run(first, "report", result="win")
    transcript.catch_up()
    form = await second.click(server.card_for(second, "Dispute"), label="Dispute")
    await second.submit_modal(form, {"reason": "We agreed a draw on move 40."})
    transcript.say("Morgan opens /mod queue, which only moderators see, and presses Draw.")
    queue = (await server.mod("mod queue")).response
    assert queue
    transcript.show(queue.message)
    await server.moderator.click(queue, label="Draw")


async def _forfeit(server: Server, transcript: Transcript, pair: Pair) -> None:
    absent = pair[1]
    transcript.say(f"{absent.name} never turns up, so Morgan runs /mod forfeit.")
    await server.mod("mod forfeit", player=absent.name, reason="Did not turn up")
