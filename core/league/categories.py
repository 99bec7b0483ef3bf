"""Rating classes: each holds the rated players below its limit."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from core.league.crosstable import Crosstable
from core.league.model import Status
from core.scoring import Row


def in_class(table: Crosstable, rows: Sequence[Row], under: int) -> list[Row]:
    """In their order in the whole field, ranked from 1."""
    entries = table.league.entries
    own = (it for it in rows if 0 < (entries[table.entries[it.number]].rating or 0) < under)
    ranked: list[Row] = []
    for _, tie in groupby(own, lambda it: it.rank):
        level = list(tie)
        ranked += [replace(it, rank=len(ranked) + 1, shared=len(level) > 1) for it in level]
    return ranked


def class_winners(table: Crosstable) -> dict[int, list[int]]:
    """By limit, for the classes that have anybody."""
    league, whole = table.league, table.whole
    rows = whole.placing if league.stage.has_bracket else whole.standings
    fair = [it for it in rows if league.entries[whole.entries[it.number]].status is not Status.DISQUALIFIED]
    classes = {under: in_class(whole, fair, under) for under in league.settings.categories}
    return {
        under: [whole.entries[it.number] for it in own if it.rank == 1]
        for under, own in classes.items()
        if own
    }
