"""Rating classes: each holds the rated players below its limit."""

from collections.abc import Sequence

from core.league.crosstable import Crosstable, reranked
from core.scoring import Row


def in_class(table: Crosstable, rows: Sequence[Row], under: int) -> list[Row]:
    """In their order in the whole field, ranked from 1."""
    entries = table.league.entries
    own = (it for it in rows if 0 < (entries[table.entries[it.number]].rating or 0) < under)
    return reranked(own, lambda it: it.rank)


def class_winners(table: Crosstable) -> dict[int, list[int]]:
    """By limit, for the classes that have anybody."""
    league, whole = table.league, table.whole
    rows = whole.placing if league.stage.has_bracket else whole.standings
    fair = [it for it in rows if not league.entries[whole.entries[it.number]].disqualified]
    classes = {under: in_class(whole, fair, under) for under in league.settings.categories}
    return {
        under: [whole.entries[it.number] for it in own if it.rank == 1]
        for under, own in classes.items()
        if own
    }
