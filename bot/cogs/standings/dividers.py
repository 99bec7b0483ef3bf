"""The line across the table, under the last to make the cut or to be promoted."""

from collections.abc import Sequence
from typing import NamedTuple

from core.league.crosstable import Crosstable
from core.scoring import Row


class Divider(NamedTuple):
    above: int  # how many rows
    label: str
    tied: bool = False  # players on both sides of it share a rank, and nothing has yet parted them


def divider(table: Crosstable, ranked: Sequence[Row]) -> Divider | None:
    return _cut(table, ranked) or _promotion(table, ranked)


def _cut(table: Crosstable, ranked: Sequence[Row]) -> Divider | None:
    league = table.league
    seeds = league.stage.seeds
    own = {entry for entry in seeds if entry in table.numbers}
    if seeds:
        size = len(own)
    elif league.ended:
        return None
    else:
        size = (league.settings.cut_size or 0) // (league.settings.groups or 1)
    gone = {player.number for player in table.tournament.players if player.withdrawn}
    gone.update(table.numbers.get(it.id, 0) for it in league.entries.values() if it.declined)
    places = [place for place, row in enumerate(ranked) if row.number not in gone]
    if not league.table_rounds or not 0 < size <= len(places):
        return None
    nobody_below = places[size - 1] == len(ranked) - 1
    all_level = ranked[0].rank == ranked[-1].rank
    if nobody_below or (all_level and not seeds):
        return None
    made_from_it = bool(seeds) and table.whole.tournament.rounds == league.table_rounds
    if made_from_it and {table.entries[ranked[place].number] for place in places[:size]} != own:
        return None  # a correction has changed the table since, and the seeds stay as they were cut
    last, *following = places[size - 1 : size + 1]
    tied = any(ranked[last].rank == ranked[it].rank for it in following)
    return Divider(last + 1, f"top {size}", tied and not made_from_it)


def _promotion(table: Crosstable, ranked: Sequence[Row]) -> Divider | None:
    """Where this table alone decides it."""
    league, count = table.league, table.league.promotion_places
    places = [at for at, row in enumerate(ranked) if not league.entries[table.entries[row.number]].left]
    later = league.settings.cut_size or league.stage.has_bracket or table.group
    if later or not 0 < count < len(places) or ranked[0].rank == ranked[-1].rank:
        return None
    last, following = places[count - 1 : count + 1]
    return Divider(last + 1, "promotion", ranked[last].rank == ranked[following].rank)
