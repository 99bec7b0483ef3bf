"""A team match from its boards, and what it is worth to teams and to players."""

from collections.abc import Sequence
from fractions import Fraction

from core.tournament import PENDING, Board, Bye, Game, Outcome, Points, Score, Teams, Tournament, flipped
from core.worth import worth_by

_AS_BYE = {
    **dict.fromkeys((Outcome.WIN, Outcome.FORFEIT_WIN, Outcome.FULL_BYE), Outcome.FULL_BYE),
    **dict.fromkeys((Outcome.DRAW, Outcome.HALF_BYE), Outcome.HALF_BYE),
}


def score_of(boards: Sequence[Board], points: Points) -> Score:
    """The game points so far."""
    each = list(map(worth_by(points).of_game, boards))
    return Score(Fraction(sum(own for own, _ in each)), Fraction(sum(other for _, other in each)))


def match_of(number: int, first: int, second: int, boards: Sequence[Board], points: Points) -> Game:
    """Open while a board is. It was played if a game was or both sides scored, and 0-0 is a loss for both."""
    if waiting := {board.first_outcome for board in boards if board.first_outcome in PENDING}:
        state = Outcome.OPEN if Outcome.OPEN in waiting else Outcome.POSTPONED
        return Game(number, first, second, state, state, None, tuple(boards))
    score = score_of(boards, points)
    played = any(board.first_outcome.played for board in boards) or bool(score.first and score.second)
    win, loss = (Outcome.WIN, Outcome.LOSS) if played else (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS)
    if score.first == score.second:
        is_drawn = score.first or (played and points.vary)  # where the score counts, 0-0 can be played
        outcomes = (Outcome.DRAW, Outcome.DRAW) if is_drawn else (loss, loss)
    else:
        outcomes = (win, loss) if score.first > score.second else (loss, win)
    return Game(number, first, second, *outcomes, score, tuple(boards))


def drawn(points: Points) -> Fraction:
    """What a draw is taken to be worth where there is no game to go by."""
    return points.of(Outcome.HALF_BYE) if points.vary else points.draw


def unplayed_points(teams: Teams, outcome: Outcome) -> Fraction:
    """The game points of a bye, or of a match that has no score of its own."""
    if outcome is Outcome.PAIRING_BYE:
        given = teams.bye_game_points
        return teams.boards * drawn(teams.game_points) if given is None else given
    return teams.boards * (
        drawn(teams.game_points) if outcome is Outcome.DRAW else teams.game_points.of(outcome)
    )


def game_points_in(teams: Teams, match: Game) -> tuple[Fraction, Fraction]:
    """What a match adds to each team's total, which is nothing until it is over."""
    if match.score and match.first_outcome not in PENDING:
        return match.score.first, match.score.second
    return unplayed_points(teams, match.first_outcome), unplayed_points(teams, match.second_outcome)


def knockout_winner(match: Game, game_points: Points) -> int | None:
    """The team that wins a finished, level match by board count, then by top boards (FIDE 12)."""
    leads = [own - other for own, other in map(worth_by(game_points).of_game, match.boards)]
    if match.first_outcome in PENDING or sum(leads, Fraction()):
        return None
    by_count = -sum(number * lead for number, lead in enumerate(leads, 1))
    for lead in (by_count, *leads):
        if lead:
            return match.first if lead > 0 else match.second
    return None


def players_event(tournament: Tournament, *, fixtures: bool = False) -> Tournament:
    """The people's own games, as a Swiss since they do not all meet. Facing an empty board is a bye.

    `fixtures` keeps the open games of rounds that have not begun.
    """
    if not (teams := tournament.teams):
        return tournament
    games, byes, rounds = [], [], tournament.rounds
    for match in tournament.games:
        for index, board in enumerate(match.boards):
            sides = (board.first, board.first_outcome), (board.second, board.second_outcome)
            (white, of_white), (black, of_black) = sides[::-1] if index % 2 else sides
            if white is not None and black is not None:
                score, tallies = board.score, board.tallies
                if index % 2:
                    score, tallies = score and score.flipped(), flipped(tallies)
                games.append(Game(match.round, white, black, of_white, of_black, score, tallies=tallies))
                if of_white not in PENDING:
                    rounds = max(rounds, match.round)  # a round robin's fixture, played early
            else:
                byes += [
                    Bye(match.round, player, _AS_BYE.get(outcome, Outcome.ZERO_BYE))
                    for player, outcome in sides
                    if player is not None and outcome not in PENDING
                ]
    return Tournament(
        name=tournament.name,
        players=teams.players,
        games=tuple(game for game in games if fixtures or game.round <= rounds),
        byes=tuple(bye for bye in byes if bye.round <= rounds),
        rounds=rounds,
        planned_rounds=tournament.planned_rounds,
        points=teams.game_points,
        colours=tournament.colours,
        house=tournament.house,
        warnings=tournament.warnings,
        tallies=tournament.tallies,
    )
