"""A league's rounds and crosstables as plain values. Players go by their start numbers."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.cogs.standings.crosstable_cells import Grid, WallChart, key
from bot.cogs.standings.view import View
from bot.pictures.values import Mark
from core.league.model import Game
from core.league.stages import Stage
from core.league.state import League
from core.league.text.results import scoreline


class Board(NamedTuple):
    first: int
    second: int
    winner: int | None
    played: bool
    score: str  # empty while it has no result
    note: str


class Round(NamedTuple):
    number: int
    title: str
    short: str
    boards: list[Board]
    byes: dict[int, str]  # and what each has instead of a game

    @property
    def decided(self) -> int:
        return sum(bool(it.score) for it in self.boards)


class Chart(NamedTuple):
    heads: Sequence[str]
    cells: list[list[list[Mark]]]  # for each line of its table, and each head
    key: list[tuple[Mark, str]]
    note: str


def rounds_of(league: League, numbers: Mapping[int, int]) -> list[Round]:
    """With a round robin's coming fixtures, which can be played early."""
    return [
        _round(stage, number, numbers)
        for stage in league.stages
        for number in range(stage.first_round, stage.last_round + 1)
        if number in league.rounds
    ]


def _round(stage: Stage, number: int, numbers: Mapping[int, int]) -> Round:
    boards = [_board(stage, game, numbers) for game in stage.league.games_in(number)]
    byes = {numbers[entry]: what for entry, what in stage.without_a_game(number).items()}
    return Round(number, stage.round_title(number), stage.short_round_name(number), boards, byes)


def _board(stage: Stage, game: Game, numbers: Mapping[int, int]) -> Board:
    score, _, how = scoreline(game.decision.result).partition(" ") if game.decision else ("", "", "")
    note = ", ".join(
        filter(None, (stage.match_name(game), how, "postponed" * (game.postponed and not score)))
    )
    winner = numbers.get(game.winner or 0)
    return Board(
        numbers[game.first],
        numbers[game.second],
        winner,
        bool(score and not how),
        score.replace("-", "–"),
        note,
    )


def chart_of(view: View) -> Chart:
    tournament, rows = view.table.tournament, view.rows
    marks = (
        Grid(tournament, rows)
        if view.league.table_stage.everyone_meets
        else WallChart(tournament, rows, rows)
    )
    cells = [[marks.cell(row.number, column) for column in range(len(marks.heads))] for row in rows]
    return Chart(marks.heads, cells, key([it for line in cells for cell in line for it in cell]), marks.note)
