"""`roundkeeper demo --web`: a league in mid-round, to be played on in a browser."""

import asyncio
import signal
import sys
import threading
import webbrowser
from contextlib import suppress

import click

from bot.demo import club
from bot.demo.club import Pair
from bot.demo.simulation import Server, Simulation, throwaway_simulation

ROUNDS_PLAYED = 2

_WELCOME = """
A league is in mid-round at {url}

Choose who you are under "Viewing as". To run a command, type / in the message box,
pick one and press the send arrow. Some things to try:
  As {player}, run /match and report your game, then look at /standings.
  As {confirmer}, press Confirm or Dispute under {reporter}'s report.
  As {moderator}, the moderator, run /mod queue and rule on the dispute.
  Once every game has a result, run /round pair and /round publish.

Ctrl-C ends the demo. Nothing is kept."""


async def played_league(simulation: Simulation) -> Server:
    """The club after its first rounds."""
    server = await simulation.server()
    await club.open_league(server)
    for _ in range(ROUNDS_PLAYED):
        for pair in await club.next_round(server):
            await club.play(server, pair, club.likely_result(pair))
    return server


async def serve() -> None:
    this, stopped = asyncio.current_task(), _stop_signal()
    assert this
    with suppress(asyncio.CancelledError):
        async with throwaway_simulation() as simulation:
            # No sooner: a database cancelled while it opens leaves files behind.
            stopped.add_done_callback(lambda _: this.cancel())
            await _show(await played_league(simulation))


def _stop_signal() -> asyncio.Future[None]:
    """Done at Ctrl-C, at SIGTERM, or when the terminal closes."""
    loop = asyncio.get_running_loop()
    stopped: asyncio.Future[None] = loop.create_future()
    for number in signal.Signals:
        if number.name in ("SIGINT", "SIGTERM", "SIGHUP"):  # by name, as Windows has no SIGHUP
            signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stopped.cancel))
    return stopped


async def _show(server: Server) -> None:
    unplayed, unconfirmed, disputed, *finished = await club.next_round(server)
    for pair in finished:
        await club.play(server, pair, club.likely_result(pair))
    await _dispute(server, disputed)
    await server.run(unconfirmed[0], "report", result="win")
    viewers = dict.fromkeys([unplayed[0], *server.members.values()])  # the page opens as the first
    async with server.env.preview(server.channel, viewers=list(viewers), layout="channel") as preview:
        click.echo(
            _WELCOME.format(
                url=preview.url,
                player=unplayed[0].name,
                reporter=unconfirmed[0].name,
                confirmer=unconfirmed[1].name,
                moderator=server.moderator.name,
            )
        )
        if sys.stdin.isatty() and sys.stdout.isatty():
            # Some browsers do not return until they are closed, and the page has to be served meanwhile.
            threading.Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
        await preview.wait_closed()


async def _dispute(server: Server, pair: Pair) -> None:
    first, second = pair
    await server.run(first, "report", result="win")
    form = await server.use(second, "ask_dispute")
    await second.submit_modal(form, {"reason": "We agreed a draw on move 40."})
