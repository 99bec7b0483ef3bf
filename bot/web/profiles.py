"""A player's own part of the page: their games, their latest results, and the working behind their rank."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.views.crosstable import tone_of
from bot.views.standings import TablePage, across_groups
from bot.web.rounds import Board, Round
from core.language import say
from core.league.crosstable import Crosstable
from core.league.state import League
from core.league.table import LeagueRow
from core.league.text.outcomes import WORDS
from core.scoring import Section, Table
from core.scoring.season import counts_as
from core.tournament import PENDING, Outcome, Tournament, flipped

MOST = 256  # players, shared out among the groups
LONGEST = 128  # lines or rows in one piece of working, which is enough for a row a round


class Outing(NamedTuple):
    round: str
    opponent: int | None
    result: str  # won, drew, lost or plain
    score: str  # their own number first; without an opponent, what they had instead
    note: str


class Dot(NamedTuple):
    sign: str
    result: str  # won, drew, lost or plain
    meaning: str


class Profile(NamedTuple):
    knockout: str
    outings: list[Outing]
    latest: list[Dot]
    working: list[Section]


_SHOWN = 5


def profiles_of(views: Sequence[TablePage], rounds: Sequence[Round]) -> dict[int, Profile]:
    """The top of each table gets profiles, keyed by start number."""
    league = views[0].league
    stage = league.stage
    tables = [view for view in views if not view.by_knockout] or views
    whole = Crosstable(league)
    latest = {} if league.settings.has_pods else latest_of(whole.tournament)
    found = {
        row.number: Profile(
            stage.how_far(row.entry) if league.round else "",
            list(_missed(league, row.entry)),
            latest.get(row.number, []),
            list(map(_bounded, _working(view, whole, row))),
        )
        for view in tables
        for row in view.rows[: MOST // len(tables)]
    }
    for past in rounds:
        for board in past.boards:
            for own in (board.first, board.second):
                if own in found:
                    found[own].outings.append(_outing(past.short, board, own))
        for pod in past.pods:
            for place in (place for place in pod if place.number in found):
                words = f"{place.words}, " + say("at a table of {count}", count=len(pod))
                found[place.number].outings.append(Outing(past.short, None, "plain", place.points, words))
        for own, what in past.byes.items():
            if own in found:
                found[own].outings.append(Outing(past.short, None, "plain", what, ""))
    return found


def _missed(league: League, entry: int) -> Iterator[Outing]:
    """The rounds before a latecomer joined, which no round lists."""
    instead = WORDS[league.settings.late_entry_points].instead
    for missed in range(1, league.entries[entry].first_round if league.settings.has_rounds else 0):
        if entry not in league.rounds[missed].byes:
            yield Outing(league.table_stage.short_round_name(missed), None, "plain", instead, "")


def _outing(round_name: str, board: Board, own: int) -> Outing:
    other, score, tallies = board.second, board.score, board.tallies
    if own == board.second:
        other, score, tallies = board.first, score and score.flipped(), flipped(tallies)
    note = ", ".join(filter(None, (board.note, *map(str, tallies))))
    if board.winner:
        result = "won" if board.winner == own else "lost"
    else:
        result = "drew" if board.played else "plain"
    return Outing(round_name, other, result, score.figures() if score else "", note)


def _working(view: TablePage, whole: Crosstable, row: LeagueRow) -> Iterator[Section]:
    if view.league.round and not view.by_knockout:
        answer, *working = view.table.explain(row.number, None)
        yield from (answer, *across_groups(whole, row.entry, 0), *working)


def _bounded(section: Section) -> Section:
    """Early in a large Swiss, a tie-break can be comparing thousands."""
    lines, table = section.lines[:LONGEST], section.table
    if max(len(section.lines), len(table.rows) if table else 0) <= LONGEST:
        return section
    kept = table and Table(table.heads, table.rows[:LONGEST], table.names[:LONGEST])
    return replace(
        section, lines=(*lines, say("Only the first {count} lines are shown.", count=LONGEST)), table=kept
    )


def latest_of(tournament: Tournament) -> dict[int, list[Dot]]:
    """Each start number's latest results, oldest first.

    They come from what is scored, so that they agree with the points.
    """
    rounds = [
        (bye.round, bye.player, bye.outcome) for bye in tournament.byes if bye.round <= tournament.rounds
    ]
    for game in tournament.games:
        rounds += [
            (game.round, game.first, game.first_outcome),
            (game.round, game.second, game.second_outcome),
        ]
    dots = defaultdict(list)
    for _, player, outcome in rounds if tournament.open_play else sorted(rounds, key=lambda own: own[0]):
        if outcome not in PENDING:
            dots[player].append(_dot(tournament, outcome))
    return {player: own[-_SHOWN:] for player, own in dots.items()}


def _dot(tournament: Tournament, outcome: Outcome) -> Dot:
    words, like = WORDS[outcome], counts_as(tournament.points, outcome)
    return Dot(words.dot or words.sign, tone_of(like).name.lower(), words.meaning)
