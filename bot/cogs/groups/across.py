"""For /why: how a player compares with those of other groups."""

from collections.abc import Iterator

from core.league.crosstable import Crosstable
from core.league.groups import group_name
from core.league.rules.knockout import line_up
from core.league.stages import who_goes_through
from core.numbers import rounded
from core.scoring import Section
from core.scoring.qualifying import compared
from core.scoring.wording import ordinal


def across_groups(table: Crosstable, entry: int, versus: int) -> Iterator[Section]:
    """With somebody of another group, or with the rivals for a place that not every group gets."""
    league, whole = table.league, table.whole
    size = len(league.stage.seeds) or league.settings.cut_size
    if not league.settings.groups:
        return
    lines = [who_goes_through(size, league.settings.groups)] if size else []
    rivals = [entry, versus] if versus and versus not in table.numbers else []
    slots = line_up(whole)
    if not rivals and size and size < len(slots) and slots[size].place == slots[size - 1].place:
        level = [whole.entries[it] for slot in slots if slot.place == slots[size].place for it in slot.level]
        rivals = level if entry in level else []
    per_game = len({it.games_each for it in whole.groups}) > 1
    if rivals:
        lines.append(
            "Between groups, the place in the group counts first, then points, "
            "then the tie-breaks that need no "
            f"meeting.{' The groups differ in size, so totals are per game.' * per_game}"
        )
        lines += (_figures(whole.of(it), it, per_game) for it in rivals)
    if lines:
        yield Section("Across the groups", tuple(lines))


def _figures(table: Crosstable, entry: int, per_game: bool) -> str:
    row = next(it for it in table.standings if it.number == table.numbers[entry])
    pool = table.pool if per_game else table.pool._replace(games=1)
    values = (f"{it.code} {it.show(value)}" for it, value in compared(pool, row) if not it.family.place)
    figures = ", ".join([f"points {rounded(row.points / pool.games)}", *values])
    return f"{row.name}, {ordinal(row.rank)} in {group_name(table.group)}: {figures}."
