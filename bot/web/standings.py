"""A league's tables as plain values, which are both the page's and the JSON."""

from collections.abc import Iterator

from msgspec import Struct

from bot.views.standings import ABSENT, MARKS, NOW, TablePage
from core import limits
from core.league.groups import group_name
from core.league.state import League
from core.numbers import exact, signed
from core.scoring import Row


class Line(Struct, frozen=True, gc=False):
    rank: int
    shared: bool
    number: int
    name: str
    rating: int | None
    category: str | None
    points: str
    tiebreaks: dict[str, str | None]
    cells: list[str]  # the figures as they are shown, one for each of the table's columns
    remarks: list[str]


class Table(Struct, frozen=True):
    title: str
    group: str | None
    by_knockout: bool
    columns: list[str]
    standings: list[Line]
    dividers: dict[int, str]  # by the number of lines above each
    notes: list[str]


def views_of(league: League) -> list[TablePage]:
    """The knockout's placing where it counts, then each group's table. None is split into pages."""
    now = TablePage(league, whole=limits.PLAYERS)
    if not now.by_knockout:
        return _with_other_groups(now, NOW)
    if not league.table_rounds:
        return [now]
    tables = _with_other_groups(
        TablePage(league, league.table_rounds, whole=limits.PLAYERS), league.table_rounds
    )
    now.show(0, len(league.stage.seeds))  # the rest are as in their tables
    return [now, *tables]


def _with_other_groups(first: TablePage, after: int) -> list[TablePage]:
    others = (
        TablePage(first.league, after, page, whole=limits.PLAYERS) for page in range(1, first.page.count)
    )
    return [first, *others]


def table_of(view: TablePage) -> Table:
    columns = [*view.columns(), *view.rounds_played()] if view.league.round else []
    lines = [_line(view, row, [it.cells[at] for it in columns]) for at, row in enumerate(view.rows)]
    warnings = view.table.standings.warnings if view.league.table_rounds else ()
    return Table(
        view.title,
        group_name(view.table.group) if view.table.group else None,
        view.by_knockout,
        [it.head for it in columns],
        lines,
        {} if view.by_knockout else view.rules,
        [*view.caveats(), *warnings],
    )


def _line(view: TablePage, row: Row, cells: list[str]) -> Line:
    league = view.league
    rating = league.rating(view.table.entries[row.number])
    under = min((it for it in league.settings.categories if 0 < (rating or 0) < it), default=None)
    values = {it.code: row.values[it.code] for it in view.tiebreaks}
    return Line(
        row.rank,
        row.shared,
        row.number,
        row.name,
        rating,
        f"U{under}" if under else None,
        exact(row.points),
        {code: None if value is None else exact(value) for code, value in values.items()},
        cells,
        list(_remarks(view, row)),
    )


def _remarks(view: TablePage, row: Row) -> Iterator[str]:
    """Not the view's own, which give the moderators' reasons."""
    entry = view.league.entries[view.table.entries[row.number]]
    if entry.status in ABSENT:
        yield ABSENT[entry.status]
    if entry.declined:
        yield "Not playing the knockout"
    yield from (MARKS.get(it, it) for it in sorted(row.marks))
    if adjusted := sum(it.points for it in view.table.adjustments(entry.id)):
        yield f"{signed(adjusted)} by a moderator"
