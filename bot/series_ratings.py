"""A series' ratings, from a summary of each league, read beside the writer and kept until it changes."""

import asyncio
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from cachetools import LRUCache

from bot.service import Service
from bot.turns import Repeats
from bot.writer import Batch
from core.league.careers.series import Season, Series, by_rating, replay
from core.league.careers.summary import Summary, summary_of
from core.league.state import League
from storage import leagues
from storage.errors import StorageError

_SUMMARIES = 300_000  # kept, in games and people
_REPLAYS = 200_000  # kept, in players' weeks


async def series_of(service: Service, league: League) -> Series:
    """A league without a series is one of its own."""
    listed = [
        [listing.id for listing in season] for season in await leagues.seasons(service.reader, league.home)
    ]
    if service not in _caches:
        _caches[service] = _Cache()
        service.writer.listeners.append(_caches[service].forget)
    cache = _caches[service]
    seasons = [
        [await cache.summary(service, league_id) for league_id in season]
        for season in listed or [[league.id]]
    ]
    return await cache.series([list(filter(None, season)) for season in seasons])


async def seed_order(service: Service, league: League) -> tuple[int, ...]:
    """All its entries, best first. Newcomers stand at the rating that they gave, or else last."""
    return by_rating(await series_of(service, league), league)


@dataclass(eq=False)
class _Slot:
    """It is cached before the league is read, so that a change meanwhile throws the result away."""

    summary: Summary | None = None

    def size(self) -> int:
        summary = self.summary
        return min(_SUMMARIES, 10 + (len(summary.games) + len(summary.finishes) if summary else 0))


class _Replay(NamedTuple):
    source: list[Season]
    series: Series


class _Cache:
    def __init__(self) -> None:
        self._slots: LRUCache[int, _Slot] = LRUCache(_SUMMARIES, _Slot.size)
        self._series: LRUCache[tuple[int, ...], _Replay] = LRUCache(_REPLAYS, _size)
        self._repeats = Repeats()

    def forget(self, batch: Batch) -> None:
        for league in (*batch.leagues, *batch.deleted):
            self._slots.pop(league, None)
        if batch.erases:
            self._series.clear()

    async def summary(self, service: Service, league_id: int) -> Summary | None:
        slot = self._slots.setdefault(league_id, _Slot())
        if slot.summary is None:
            slot.summary = await self._repeats.join(slot, partial(_summarise, service, league_id))
            if self._slots.get(league_id) is slot:
                self._slots[league_id] = slot  # at its true size
        return slot.summary

    async def series(self, seasons: list[Season]) -> Series:
        """Most changes to a league leave its summary as it was, and so need no replay."""
        key = tuple(summary.league for season in seasons for summary in season)
        kept = self._series.get(key)
        if kept is None or kept.source != seasons:
            series = await self._repeats.join(seasons, partial(asyncio.to_thread, replay, seasons))
            kept = self._series[key] = _Replay(seasons, series)
        return kept.series


_caches: WeakKeyDictionary[Service, _Cache] = WeakKeyDictionary()


def _size(kept: _Replay) -> int:
    return min(_REPLAYS, 10 + sum(map(len, kept.series.steps.values())))


async def _summarise(service: Service, league_id: int) -> Summary | None:
    league = service.writer.committed.get(league_id) or await _read(service, league_id)
    return await asyncio.to_thread(summary_of, league) if league else None


async def _read(service: Service, league_id: int) -> League | None:
    """Read the league past the writer's cache.

    If a commit falls inside this read, the writer's copy is used instead.
    """
    try:
        league = await leagues.load(service.reader, league_id)
    except StorageError:
        return await service.league(league_id)
    await service.writer.flush()
    return service.writer.committed.get(league_id) or league
