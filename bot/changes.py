"""How a change gets into the writer's batch. Nothing else calls `Batch.save`."""

from collections.abc import Callable
from random import SystemRandom
from typing import TypeVar

from msgspec.structs import replace

from bot import clock, series
from bot.sites import copies
from bot.writer import Batch
from core.league import consequences
from core.league.change import Change, Member
from core.league.notices import LiveStandings
from core.league.records import Home
from core.league.rules.leagues import check_room
from core.league.state import League
from storage import leagues
from storage.leagues import Listing

T = TypeVar("T")


def begin(league: League, actor: Member | None) -> Change:
    return Change(league, actor, int(clock.timestamp()), SystemRandom())


async def make(
    batch: Batch, league_id: int, actor: Member | None, rule: Callable[[Change], T]
) -> tuple[Change, T]:
    """Run a rule, with its consequences, and check it against the league's series. Nothing is saved yet."""
    change = begin(await batch.league(league_id), actor)
    answer = consequences.run(change, rule)
    await series.check(batch, change)
    return change, answer


async def save(batch: Batch, *changes: Change) -> None:
    """Save all of them or none. A league that has no log yet is added."""
    for change in filter(_takes_a_channel, changes):
        await _check_room(batch, change.league, [other.league for other in changes])
    for change in changes:
        await copies.follow(batch, change)
        if not change.before.log_length:
            await leagues.insert(batch.transaction, change.before)
        batch.save(change)
    for home in dict.fromkeys(home for change in changes for home in _moves_lines_in(change)):
        await draw_relegation_lines(batch, home)


async def draw_relegation_lines(batch: Batch, home: Home) -> None:
    """A card is made from its league alone, so each division keeps the number of its relegation places."""
    for league_id, count in (await series.relegations(batch, home)).items():
        change = begin(await batch.league(league_id), None)
        change.keep(replace(change.league.home, relegates=count))
        change.refresh(LiveStandings)
        batch.save(change)


def _moves_lines_in(change: Change) -> list[Home]:
    """The seasons whose lines it may move. A new round counts too, for a league that was stored without."""
    was, now = (
        (league.home.series, league.home.season, league.home.division, league.settings.promote, league.round)
        for league in (change.before, change.league)
    )
    moved = was != now or not change.before.log_length
    return [home for home in (change.before.home, change.league.home) if home.series and moved]


async def apply(batch: Batch, league_id: int, rule: Callable[[Change], object]) -> None:
    """Make and save a step of the bot's own."""
    change, _ = await make(batch, league_id, None, rule)
    await save(batch, change)


def _takes_a_channel(change: Change) -> bool:
    """Whether the league is new, running again or moved."""
    before, league = change.before, change.league
    has_moved = before.home.channel != league.home.channel
    return not before.log_length or (not league.ended and (before.ended or has_moved))


async def _check_room(batch: Batch, league: League, unsaved: list[League]) -> None:
    known = {other.id: other for other in await leagues.listings(batch.transaction, league.home.server)}
    known |= {other.id: Listing(other.id, other.home, other.ended) for other in unsaved}
    running = (other for other in known.values() if not other.ended and other.id != league.id)
    check_room(league.home, [other.home for other in running])
