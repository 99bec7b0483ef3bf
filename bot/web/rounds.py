"""A league's rounds and crosstables as plain values. Players go by their start numbers."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.pictures.values import Mark
from bot.views.crosstable import chart_for, key
from bot.views.standings import TablePage
from bot.web.words import public
from core.language import say
from core.league import model
from core.league.matches import results_in, score_so_far
from core.league.model import Game, Pod
from core.league.results import Result
from core.league.stages import Stage
from core.league.state import League
from core.league.text.outcomes import Scoreline, scoreline
from core.league.text.pods import how_it_went
from core.numbers import figures, rounded
from core.pods.placing import finishes
from core.tournament import PENDING, Outcome, Score, Tally


class Seat(NamedTuple):
    """One board of a team match, in the order of its teams. An empty side has no name."""

    names: list[str]
    won: list[bool]
    score: Scoreline | None
    note: str


class Board(NamedTuple):
    first: int
    second: int
    winner: int | None
    played: bool
    score: Scoreline | None  # None while it has no result
    note: str
    seats: list[Seat]  # of a team match, once its round is published
    so_far: Scoreline | None  # its score while it is under way
    tallies: tuple[Tally, ...]


class Place(NamedTuple):
    """One player's, at a table of several."""

    number: int
    words: str
    points: str
    won: bool


class Round(NamedTuple):
    number: int
    title: str
    short: str
    boards: list[Board]
    byes: dict[int, str]  # and what each has instead of a game
    note: str
    pods: list[list[Place]]

    @property
    def decided(self) -> int:
        return sum(bool(board.score) for board in self.boards)


class Chart(NamedTuple):
    heads: Sequence[str]
    cells: list[list[list[Mark]]]  # for each line of its table, and each head
    key: list[tuple[Mark, str]]
    note: str


def rounds_of(league: League, numbers: Mapping[int, int]) -> list[Round]:
    """A round robin's coming fixtures are included, as they can be played early."""
    return [
        _round(stage, number, numbers)
        for stage in league.stages
        for number in range(stage.first_round, stage.last_round + 1)
        if number in league.rounds
    ]


def _round(stage: Stage, number: int, numbers: Mapping[int, int]) -> Round:
    boards = [_board(stage, game, numbers) for game in stage.league.meetings_in(number)]
    byes = {numbers[entry]: what for entry, what in stage.without_a_game(number).items()}
    note = public(stage.league.round_note(number))
    pods = [
        _places(stage, pod, numbers) for pod in stage.league.pods_in(number) if not (pod.told and pod.is_open)
    ]
    return Round(number, stage.round_title(number), stage.short_round_name(number), boards, byes, note, pods)


def _places(stage: Stage, pod: Pod, numbers: Mapping[int, int]) -> list[Place]:
    league = stage.league
    found = finishes(pod.order or (), league.settings.place_worth)
    points = {entry: rounded(own.points) for entry, own in found.items() if stage.has_table and own.points}
    return [
        Place(numbers[entry], how_it_went(league, pod, entry), points.get(entry, ""), entry == pod.winner)
        for entry in dict.fromkeys((*found, *pod.seats))
    ]


def _board(stage: Stage, game: Game, numbers: Mapping[int, int]) -> Board:
    league = stage.league
    score = scoreline(game.decision.result, league.settings) if game.decision else None
    how = score.how if score else ""
    match = league.matches.get(game.id)
    seats = list(_seats(league, match)) if match else []
    so_far = score_so_far(league, match) if match and any(seat.score for seat in seats) else None
    halves = _in_halves(so_far) if so_far else None
    level = (
        say("on tie-break", "how a level match was won")
        if so_far and game.winner and so_far.first == so_far.second
        else ""
    )
    postponed = say("postponed") if game.postponed and not score else ""
    played = bool(score and not how)
    return Board(
        first=numbers[game.first],
        second=numbers[game.second],
        winner=numbers.get(game.winner or 0),
        played=played,
        score=halves if match and played else score,
        note=", ".join(filter(None, (stage.match_name(game), how, level, postponed))),
        seats=seats,
        so_far=halves,
        tallies=game.decision.result.tallies if game.decision else (),
    )


def _in_halves(score: Score) -> Scoreline:
    first, second = figures([score.first, score.second])
    return Scoreline(first, second)


def _seats(league: League, match: model.TeamMatch) -> Iterator[Seat]:
    for board, result in zip(match.boards, results_in(league, match), strict=True):
        score = None if result.first in PENDING else scoreline(result, league.settings)
        how = score.how or _tallies(result) if score else ""
        yield Seat(
            [league.name(side) if side else "" for side in board.sides],
            [outcome in (Outcome.WIN, Outcome.FORFEIT_WIN) for outcome in result.outcomes],
            score,
            say("postponed") if result.first is Outcome.POSTPONED else how,
        )


def _tallies(result: Result) -> str:
    return ", ".join(map(str, result.tallies))


def chart_of(view: TablePage) -> Chart:
    tournament, rows = view.tournament, view.rows
    marks = chart_for(tournament, view.league.table_stage.everyone_meets, rows, rows)
    cells = [[marks.cell(row.number, column) for column in range(len(marks.heads))] for row in rows]
    return Chart(
        marks.heads, cells, key([mark for line in cells for cell in line for mark in cell]), marks.note
    )
