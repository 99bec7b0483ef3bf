"""Tables worked out lately, so that a crowd who ask for one share it.

A revision does not name a table: names change without it, and /whatif and previews imagine leagues that have
the ID and revision of a real one. So a table is reused only after comparing all that it was made from. That
is quick, since two states of a league share the parts that did not change.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter, eq
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

from cachetools import LRUCache
from msgspec.structs import replace

from core.language import Language, spoken
from core.league.model import Game
from core.league.table import LeagueTable
from core.scoring import Standings, standings
from core.scoring.qualifying import Pool, overall
from core.tournament import Tournament

if TYPE_CHECKING:
    from core.league.state import League

CACHE_SIZE = 30_000  # in games and people

_SCORED = attrgetter("id", "round", "first", "second", "decision", "postponed", "void", "result_at")


@dataclass
class Scored:
    """A tournament and its ranking. It is shared, so it is only ever filled in, and never changed."""

    entries: dict[int, int]  # start number -> entry
    numbers: dict[int, int]  # and back
    tournament: Tournament
    groups: Sequence[Scored] = ()
    games_each: int = 1
    table: LeagueTable | None = None  # once it has been asked for

    @cached_property
    def standings(self) -> Standings:
        return overall([part.pool for part in self.groups]) if self.groups else standings(self.tournament)

    @property
    def pool(self) -> Pool:
        return Pool(self.standings, self.games_each)


class _Source(NamedTuple):
    games: dict[int, Game]
    rest: League

    @classmethod
    def of(cls, league: League) -> _Source:
        """Without what changes between results and has no bearing on a table. Any other field counts."""
        log = replace(league, log_length=0, logged_at=0, notes={}, draft=None, friendlies={}, challenges={})
        rest = replace(log, games={}, amending=set(), threads={}, live_threads=set())
        return cls(dict(league.games), rest.copy())  # copied, as a rule goes on to change its league

    def matches(self, other: _Source) -> bool:
        ours, theirs = (map(_SCORED, source.games.values()) for source in (self, other))
        return (
            self.rest == other.rest
            and len(self.games) == len(other.games)
            and (self.games == other.games or all(map(eq, ours, theirs)))
        )

    @property
    def size(self) -> int:
        return min(CACHE_SIZE, 20 + len(self.games) + len(self.rest.people))


_tables: LRUCache[tuple[int, int, int | None, Language], tuple[_Source, Scored]] = LRUCache(
    CACHE_SIZE, lambda kept: kept[0].size
)
_lock = Lock()  # cards are made in threads


def shared(league: League, through: int | None, work_out: Callable[[], Scored]) -> Scored:
    """The table up to that round, or the whole of it for None. Each language has its own words in it."""
    key, source = (league.id, league.revision, through, spoken()), _Source.of(league)
    with _lock:
        kept = _tables.get(key)
    table = kept[1] if kept and kept[0].matches(source) else work_out()
    with _lock:
        _tables[key] = source, table
    return table
