"""Who is next in line for a cut, from one table or from the tables of several groups."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct, structs

from core.scoring.column import Total
from core.scoring.ranking import Row, Standings
from core.scoring.tiebreak import Tiebreak

Merit = tuple[tuple[bool, Fraction], ...]  # the lowest is best


class Pool(NamedTuple):
    standings: Standings
    games: int = 1  # that each player has; only its ratio to the other pools' matters


class Slot(Struct, frozen=True, gc=False):
    """A place in the queue. It belongs to any of `level`, whom their own table does not part."""

    place: int  # in its pool, among those who can qualify
    merit: Merit  # against the same place in other pools
    pool: int
    level: tuple[int, ...]  # start numbers

    @property
    def worth(self) -> tuple[int, Merit]:
        return self.place, self.merit


def compared(pool: Pool, row: Row) -> Iterator[tuple[Tiebreak, Fraction | None]]:
    """The tie-breaks that mean something between players who have not met, with sums taken per game."""
    sheet = pool.standings.sheet
    for step in pool.standings.steps:
        tiebreak, value = step.tiebreak, row.values[step.tiebreak.code]
        if tiebreak.family.by_group:
            continue
        if tiebreak.family.place:  # a place in the group's own draw says nothing outside it
            lot = sheet.players[sheet.index[row.number]].lot
            value = None if lot is None else Fraction(lot)
        elif value and isinstance(step.criterion, Total):
            value /= pool.games
        yield tiebreak, value


def _merit(pool: Pool, row: Row) -> Merit:
    values = (
        (value is None, (value or Fraction()) * (1 if tiebreak.lowest_first else -1))
        for tiebreak, value in compared(pool, row)
    )
    return (False, -row.points / pool.games), *values


def queue(pools: Sequence[Pool], eligible: Container[int]) -> list[Slot]:
    """Every first place, best first, then every second place, and so on."""
    slots: list[Slot] = []
    several = len(pools) > 1
    for index, pool in enumerate(pools):
        start = len(slots)
        for _, tie in groupby(
            (row for row in pool.standings if row.number in eligible), lambda row: row.rank
        ):
            rows = list(tie)
            level = tuple(row.number for row in rows)
            merit = _merit(pool, rows[0]) if several else ()
            first = len(slots) - start + 1
            slots += [Slot(place, merit, index, level) for place in range(first, first + len(rows))]
    return sorted(slots, key=lambda slot: slot.worth) if several else slots


def split(slots: Sequence[Slot], size: int) -> tuple[Sequence[Slot], Sequence[Slot]]:
    """Those that surely make a cut of that size, and those that are level for the places left."""
    if size >= len(slots) or slots[size].worth != slots[size - 1].worth:
        return slots[:size], []
    last = slots[size].worth
    return [slot for slot in slots[:size] if slot.worth != last], [
        slot for slot in slots if slot.worth == last
    ]


def shares(slots: Sequence[Slot], size: int) -> dict[int, Fraction]:
    """Each player's chance of a place, if lots settle every tie. Those with none are left out."""
    sure, level = split(slots, size)
    held: dict[tuple[int, ...], Fraction | int] = dict(Counter(other.level for other in sure))
    for slot in level:
        held[slot.level] = held.get(slot.level, 0) + Fraction(size - len(sure), len(level))
    return {number: Fraction(count, len(tie)) for tie, count in held.items() for number in tie}


def overall(pools: Sequence[Pool]) -> Standings:
    """One order for all groups. Do not `explain` it: each pool's own standings hold the working."""
    keyed = [((row.rank, _merit(pool, row)), row) for pool in pools for row in pool.standings]
    rows: list[Row] = []
    for _, tie in groupby(sorted(keyed, key=lambda pair: (pair[0], pair[1].number)), lambda pair: pair[0]):
        level = [row for _, row in tie]
        rows += [structs.replace(row, rank=len(rows) + 1, shared=len(level) > 1) for row in level]
    return replace(
        pools[0].standings,
        rows=tuple(rows),
        provisional=any(pool.standings.provisional for pool in pools),
        warnings=tuple(dict.fromkeys(warning for pool in pools for warning in pool.standings.warnings)),
    )
