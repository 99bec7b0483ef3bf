"""A team match as its boards stand. To stages and brackets it is one game, between the teams' entries."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from core import tournament
from core.league.model import Basis, Board, Decision, Game, TeamMatch
from core.league.results import Result
from core.league.settings import Settings
from core.matches import knockout_winner, match_of, score_of
from core.tournament import UNPLAYED_WINS, Outcome, Score

if TYPE_CHECKING:
    from core.league.state import League


def counted_score(settings: Settings, result: Result) -> Score | None:
    """Its own, or else the league's score for a win without play."""
    if result.score or not (awarded := settings.awarded_score):
        return result.score
    if result.first in UNPLAYED_WINS:
        return awarded
    return awarded.flipped() if result.second in UNPLAYED_WINS else None


def result_on(league: League, board: Board) -> Result:
    """An empty board is a forfeit."""
    if board.game is None:
        first, second = (Outcome.FORFEIT_WIN if side else Outcome.FORFEIT_LOSS for side in board.sides)
        return Result(first, second)
    game = league.games[board.game]
    if game.decision is None:
        pending = Outcome.POSTPONED if game.postponed else Outcome.OPEN
        return Result(pending, pending)
    return game.turned(game.decision.result, board.first or 0)


def results_in(league: League, match: TeamMatch) -> list[Result]:
    """The results are in board order. The team that a match is forfeited to needs no player to win one."""
    first, second = (
        Outcome.FORFEIT_WIN if match.forfeited and team == match.winner else Outcome.FORFEIT_LOSS
        for team in match.sides
    )
    return [result_on(league, board) if any(board.sides) else Result(first, second) for board in match.boards]


def as_board(settings: Settings, first: int | None, second: int | None, result: Result) -> tournament.Board:
    return tournament.Board(first, second, *result.outcomes, counted_score(settings, result), result.tallies)


def team_in(league: League, game: Game, player: int) -> int:
    """The one that they play that game for."""
    match = league.matches[game.match]
    return match.first if match.boards[game.board - 1].first == player else match.second


def scored(league: League, match: TeamMatch, numbers: Mapping[int, int] | None = None) -> tournament.Game:
    """The match has those start numbers for teams and players, or else their entries."""

    def number(entry: int) -> int:
        return numbers[entry] if numbers else entry

    if not match.boards:
        return tournament.Game(match.round, number(match.first), number(match.second))
    boards = [
        as_board(
            league.settings,
            board.first and number(board.first),
            board.second and number(board.second),
            result,
        )
        for board, result in zip(match.boards, results_in(league, match), strict=True)
    ]
    return match_of(match.round, number(match.first), number(match.second), boards, league.settings.scoring)


def score_so_far(league: League, match: TeamMatch) -> Score:
    return score_of(scored(league, match).boards, league.settings.scoring)


def as_game(league: League, match: TeamMatch) -> Game:
    """A level knockout match goes by board count, then top boards, or is open until a moderator says."""
    played = scored(league, match)
    outcomes = played.first_outcome, played.second_outcome
    if played.first_outcome is Outcome.DRAW and league.stage_of(match.round).has_bracket:
        winner = knockout_winner(played, league.settings.scoring) or match.winner
        if winner is None:
            return Game(match.id, match.round, match.first, match.second)
        outcomes = (Outcome.WIN, Outcome.LOSS) if winner == match.first else (Outcome.LOSS, Outcome.WIN)
    decision = Decision(Result(*outcomes, played.score), Basis.AGREED) if played.score else None
    return Game(match.id, match.round, match.first, match.second, decision=decision)


def unsettled(league: League) -> list[TeamMatch]:
    """The current round's matches that wait for a moderator to name the winner."""
    if not (league.matches and league.stage_of(league.round).has_bracket):
        return []
    finished = (match for match in league.matches_in(league.round) if scored(league, match).score)
    return [match for match in finished if as_game(league, match).decision is None]
