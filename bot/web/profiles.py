"""A player's own part of the page: their games, and the working behind their rank."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.views.standings import TablePage, across_groups
from bot.web.latest import Dot, latest_of
from bot.web.rounds import Board, Round
from core.league.text.byes import OUTCOME_WORDS
from core.scoring import Section, Table, explain

MOST = 256  # players, shared out among the groups
LONGEST = 128  # lines or rows in one piece of working, which is enough for a row a round


class Outing(NamedTuple):
    round: str
    opponent: int | None
    result: str  # won, drew, lost or plain
    score: str  # their own number first; without an opponent, what they had instead
    note: str


class Profile(NamedTuple):
    knockout: str
    outings: list[Outing]
    latest: list[Dot]
    working: list[Section]


def profiles_of(views: Sequence[TablePage], rounds: Sequence[Round]) -> dict[int, Profile]:
    """By start number, for the top of each table."""
    league = views[0].league
    stage = league.stage
    tables = [it for it in views if not it.by_knockout] or views
    latest = latest_of(views[0].table.whole.tournament)
    found = {
        row.number: Profile(
            stage.how_far(view.table.entries[row.number]) if league.round else "",
            list(_missed(view, row.number)),
            latest.get(row.number, []),
            list(map(_bounded, _working(view, row.number))),
        )
        for view in tables
        for row in view.rows[: MOST // len(tables)]
    }
    for it in rounds:
        for board in it.boards:
            for own in (board.first, board.second):
                if own in found:
                    found[own].outings.append(_outing(it.short, board, own))
        for own, what in it.byes.items():
            if own in found:
                found[own].outings.append(Outing(it.short, None, "plain", what, ""))
    return found


def _missed(view: TablePage, number: int) -> Iterator[Outing]:
    """The rounds before a latecomer joined, which no round lists."""
    league, entry = view.league, view.table.entries[number]
    instead = OUTCOME_WORDS[league.settings.late_entry_points]
    for missed in range(1, league.entries[entry].first_round):
        if entry not in league.rounds[missed].byes:
            yield Outing(league.table_stage.short_round_name(missed), None, "plain", instead, "")


def _outing(round_name: str, board: Board, own: int) -> Outing:
    other, scores = board.second, board.score.split("–")
    if own == board.second:
        other = board.first
        scores[:2] = reversed(scores[:2])  # a third figure counts draws
    if board.winner:
        result = "won" if board.winner == own else "lost"
    else:
        result = "drew" if board.played else "plain"
    return Outing(round_name, other, result, "–".join(scores), board.note)


def _working(view: TablePage, number: int) -> Iterator[Section]:
    if view.league.round and not view.by_knockout:
        answer, *working = explain(view.table.standings, number)
        yield from (answer, *across_groups(view.table, view.table.entries[number], 0), *working)


def _bounded(section: Section) -> Section:
    """Early in a large Swiss, a tie-break can be comparing thousands."""
    lines, table = section.lines[:LONGEST], section.table
    if max(len(section.lines), len(table.rows) if table else 0) <= LONGEST:
        return section
    kept = table and Table(table.heads, table.rows[:LONGEST], table.names[:LONGEST])
    return replace(section, lines=(*lines, f"Only the first {LONGEST} lines are shown."), table=kept)
