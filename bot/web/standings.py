"""A league's tables and bracket as plain values. The tables are the JSON too."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from bot.pictures import values
from bot.render.text import capital
from bot.views.bracket import BracketPage, bracket_picture, by_round
from bot.views.standings import ABSENT, GAMES_HEAD, MARKS, NOW, ROUNDS_HEAD, TablePage
from core import limits
from core.language import say
from core.league.groups import group_name
from core.league.stages.brackets import Part
from core.league.state import League
from core.league.table import POINTS, LeagueRow
from core.numbers import exact, local, say_n, signed
from core.tournament import Primary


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
    summary: str | None  # the record, as “3-1-0”, or how far they got in a knockout


class Table(Struct, frozen=True):
    title: str
    group: str | None
    by_knockout: bool
    columns: list[str]
    standings: list[Line]
    dividers: dict[int, str]  # by the number of lines above each
    notes: list[str]
    heads: list[str]  # the columns as the page heads them, where `columns` has the tie-breaks' codes
    summary: str | None  # the head of the lines' summaries


TALLEST = 32  # matches in a column; a round with more is only listed


class Tree(NamedTuple):
    title: str
    columns: list[values.Stage]


class Bracket(NamedTuple):
    trees: list[Tree]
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
    lines = [_line(view, row, [column.cells[at] for column in columns]) for at, row in enumerate(view.rows)]
    codes = {figure.head: figure.key for figure in view.explained}
    warnings = view.table.warnings if view.league.table_rounds else ()
    return Table(
        view.title,
        group_name(view.table.group) if view.table.group else None,
        view.by_knockout,
        [codes.get(column.head, column.head) for column in columns],
        lines,
        {} if view.by_knockout else view.rules,
        [*view.caveats(), *warnings],
        [column.head for column in columns],
        view.summary.head if view.summary else None,
    )


def abbreviations(view: TablePage) -> dict[str, str]:
    """What the heads of its columns stand for."""
    figures = view.table.figures
    words = {ROUNDS_HEAD(): say("Rounds played"), GAMES_HEAD(): say("Games played")}
    words |= {figure.head: say("Points") for figure in figures if figure.key == POINTS}
    words |= {figure.head: capital(figure.meaning) for figure in figures if figure.meaning}
    for kind, figure in view.team_points.items():
        words[figure.head] = say("Match points") if kind is Primary.MATCH_POINTS else say("Game points")
    if view.summary and not view.by_knockout:
        words[view.summary.head] = capital(view.summary.meaning)
    return words


def _line(view: TablePage, row: LeagueRow, cells: list[str]) -> Line:
    league = view.league
    rating = league.rating(row.entry)
    under = min((limit for limit in league.settings.categories if 0 < (rating or 0) < limit), default=None)
    values = {tiebreak.code: row.values[tiebreak.code] for tiebreak in view.tiebreaks}
    values = row.values if league.settings.has_pods else values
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
        view.summary.of(row.entry) if view.summary else None,
    )


def _remarks(view: TablePage, row: LeagueRow) -> Iterator[str]:
    """The view's own remarks are left out, as they give the moderators' reasons."""
    entry = view.league.entries[row.entry]
    if entry.status in ABSENT:
        yield ABSENT[entry.status]()
    if row.needs and view.league.round:
        yield say_n("Needs {count} more game", "Needs {count} more games", row.needs)
    if entry.declined:
        yield say("Not playing the knockout")
    yield from (str(MARKS.get(mark, mark)) for mark in sorted(row.marks))
    if adjusted := sum(adjustment.points for adjustment in view.adjustments(row)):
        yield say("{points} by a moderator", points=local(signed(adjusted)))


def bracket_of(league: League) -> Bracket | None:
    stage = league.stage
    if not (stage.has_bracket and league.round) or league.pods:
        return None
    matches = [match for match in stage.matches if match.part is not Part.RESET or match.first]
    every = by_round(matches)
    rounds = [column for column in every if len(column) <= TALLEST]
    seeds = {entry: seed for seed, entry in enumerate(stage.seeds, 1)}
    drawn = bracket_picture(league, seeds, BracketPage([], rounds), "")
    assert isinstance(drawn.subject, values.Bracket)
    double = any(match.part is Part.GRAND_FINAL for match in matches)
    titles = {
        Part.MAIN: say("Winners' bracket") if double else "",
        Part.LOSERS: say("Losers' bracket"),
        Part.THIRD_PLACE: "",
    }
    parts = (Part.GRAND_FINAL if first.part is Part.RESET else first.part for first, *_ in rounds)
    trees = [
        Tree(titles.get(part, say("Finals")), [column for _, column in own])
        for part, own in groupby(zip(parts, drawn.subject.listed, strict=True), lambda pair: pair[0])
    ]
    notes = list(drawn.notes)
    if len(rounds) < len(every):
        notes.append(say("The earlier matches are under Rounds."))
    return Bracket(trees, notes)
