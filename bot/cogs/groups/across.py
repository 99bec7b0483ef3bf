"""For /why: how a player compares with those of other groups."""

from collections.abc import Iterator

from core.league.crosstable import Crosstable
from core.league.groups import group_name
from core.league.rules.knockout import line_up
from core.league.stages import who_goes_through
from core.numbers import ordinal, rounded
from core.scoring import Section
from core.scoring.qualifying import compared


def across_groups(table: Crosstable, entry: int, versus: int) -> Iterator[Section]:
    """With somebody of another group, or with the rivals for a place that not every group gets."""
    league = table.league
    if not league.settings.groups:
        return
    size = len(league.stage.seeds) or league.settings.cut_size
    lines = [who_goes_through(size, league.settings.groups)] if size else []
    rivals = [entry, versus] if versus and versus not in table.numbers else _rivals(table.whole, entry, size)
    if rivals:
        per_game = len({it.games_each for it in table.whole.groups}) > 1
        uneven = " The groups differ in size, so totals are per game." if per_game else ""
        lines.append(
            "Between groups, the place in the group counts first, then points, "
            f"then the tie-breaks that need no meeting.{uneven}"
        )
        lines += (_figures(table.whole.of(it), it, per_game) for it in rivals)
    if lines:
        yield Section("Across the groups", tuple(lines))


def _rivals(whole: Crosstable, entry: int, size: int | None) -> list[int]:
    """Those with the entry's place in their group, if the cut takes only some of them."""
    slots = line_up(whole)
    if not size or size >= len(slots) or slots[size].place != slots[size - 1].place:
        return []
    level = [whole.entries[it] for slot in slots if slot.place == slots[size].place for it in slot.level]
    return level if entry in level else []


def _figures(table: Crosstable, entry: int, per_game: bool) -> str:
    row = next(it for it in table.standings if it.number == table.numbers[entry])
    pool = table.pool if per_game else table.pool._replace(games=1)
    values = (f"{it.code} {it.show(value)}" for it, value in compared(pool, row) if not it.family.place)
    figures = ", ".join([f"points {rounded(row.points / pool.games)}", *values])
    return f"{row.name}, {ordinal(row.rank)} in {group_name(table.group)}: {figures}."
