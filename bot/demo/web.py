"""`roundkeeper demo --web`: a league in mid-round or an empty server, to be played on in a browser."""

import asyncio
import signal
import sys
import threading
import webbrowser
from contextlib import suppress
from typing import NamedTuple

import click
from simcord import MemberActor

from bot.demo import club, teams
from bot.demo.page.window import Window
from bot.demo.server import Server
from bot.demo.simulation import Simulation, throwaway_simulation
from bot.render.page_link import page_link
from core.league.settings.values import WEEK
from storage import leagues

ROUNDS_PLAYED = 2

_WELCOME = """
{what} at {url}

Choose who you are under "Viewing as". The tabs are the channels and the games' threads,
and the pin finds the league card or the panel. For a command, type / in the message box.
Some things to try:
{hints}
{public}

Ctrl-C ends the demo. Nothing is kept."""

_MID_ROUND = """\
  As {player}, press the pin, then My match, and offer a time or report your game.
  As {confirmer}, open your game's thread, and confirm or dispute {reporter}'s report.
  As {moderator}, open #moderators and press the pin. The panel's first button is the next thing to do.
  Move the clock to see reminders and the deadline. For a no-show, agree a time, move to its reminder
  and then an hour on, press I'm here as one player, move 20 minutes more, and claim it from My match."""

_TEAMS = """\
  As {player}, press the pin, then My match, and report your board. The match's score follows in #league.
  As {absentee}, take round {coming} off with /bye. Then as {substitute}, answer the call for a substitute.
  As {captain}, a captain, swap the boards for round {coming} with /team lineup.
  As anyone, try /team show, and Boards under /standings."""

_EMPTY = """\
  As {moderator}, run /league create. The rest is taps: pick @Referees and #moderators under Moderators.
  As a few of the members, press Join on the league card.
  As {moderator}, open #moderators and run the season from the panel.
  Move the clock to see reminders, deadlines and the next round."""


class Scene(NamedTuple):
    server: Server
    viewer: MemberActor  # the page opens as them
    what: str
    hints: str


async def serve(empty: bool, in_teams: bool) -> None:
    this, stopped = asyncio.current_task(), _stop_signal()
    assert this
    with suppress(asyncio.CancelledError):
        async with throwaway_simulation(web_listen="127.0.0.1:0") as simulation:
            # No sooner: a database cancelled while it opens leaves files behind.
            stopped.add_done_callback(lambda _: this.cancel())
            with_a_league = team_league if in_teams else mid_round
            set_scene = empty_server if empty else with_a_league
            await _show(simulation, await set_scene(simulation))


def _stop_signal() -> asyncio.Future[None]:
    """Done at Ctrl-C, at SIGTERM, or when the terminal closes."""
    loop = asyncio.get_running_loop()
    stopped: asyncio.Future[None] = loop.create_future()
    for number in signal.Signals:
        if number.name in ("SIGINT", "SIGTERM", "SIGHUP"):  # by name, as Windows has no SIGHUP
            signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stopped.cancel))
    return stopped


async def _show(simulation: Simulation, scene: Scene) -> None:
    async with Window(simulation, scene.server, scene.viewer) as window:
        links = [page_link(listing.home) for listing in await leagues.listings(simulation.bot.service.reader)]
        public = (
            f"\nThe league's public page follows along at {links[0]}"
            if links
            else "  Turn public_page on with /league set, and the league card links the league's web page."
        )
        click.echo(_WELCOME.format(what=scene.what, url=window.url, hints=scene.hints, public=public))
        if sys.stdin.isatty() and sys.stdout.isatty():
            # Some browsers do not return until they are closed, and the page has to be served meanwhile.
            threading.Thread(target=webbrowser.open, args=[window.url], daemon=True).start()
        await window.wait_closed()


async def empty_server(simulation: Simulation) -> Scene:
    server = await simulation.server()
    await club.furnish(server)
    server.guild.create_text_channel("league-2")  # for a second division
    hints = _EMPTY.format(moderator=server.moderator.name)
    return Scene(server, server.moderator, "A server with no league yet is", hints)


async def played_league(simulation: Simulation) -> Server:
    """The club after its first rounds."""
    server = await simulation.server()
    private = await club.furnish(server)
    await club.open_league(server, moderator_role="Referees", moderator_channel=private.mention)
    for _ in range(ROUNDS_PLAYED):
        await club.play_all(server, await club.next_round(server))
        await server.wait(WEEK)
    return server


async def mid_round(simulation: Simulation) -> Scene:
    server = await played_league(simulation)
    await server.mod("league set", setting="public_page", value="on")
    unplayed, unconfirmed, disputed, *finished = await club.next_round(server)
    await club.play_all(server, finished)
    await server.run(disputed[0], "report", result="win")
    await club.dispute(server, disputed[1])
    await server.run(unconfirmed[0], "report", result="win")
    hints = _MID_ROUND.format(
        player=unplayed[0].name,
        reporter=unconfirmed[0].name,
        confirmer=unconfirmed[1].name,
        moderator=server.moderator.name,
    )
    return Scene(server, unplayed[0], "A league is in mid-round", hints)


async def team_league(simulation: Simulation) -> Scene:
    server = await simulation.server()
    private = await club.furnish(server)
    await teams.open_league(
        server, moderator_role="Referees", moderator_channel=private.mention, public_page="on"
    )
    await teams.deal(server)
    await teams.play_round(server)
    await server.wait(WEEK)
    unplayed, *finished = await club.next_round(server)
    await club.play_all(server, finished)
    hints = _TEAMS.format(
        player=unplayed[0].name,
        absentee=teams.ABSENTEE,
        substitute=teams.SUBSTITUTE,
        captain=next(iter(club.RATINGS)),  # the strongest has a top board
        coming=teams.ROUNDS,
    )
    return Scene(server, unplayed[0], "A team league is in mid-round", hints)
