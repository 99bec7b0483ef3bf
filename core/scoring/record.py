"""Tie-breaks from a player's own record (article 7)."""

from collections.abc import Set
from fractions import Fraction
from itertools import accumulate

from core.language import Saying, say
from core.numbers import Number, say_n
from core.scoring.boards import by_games
from core.scoring.column import Column, Total, without_values
from core.scoring.season import counts_as
from core.scoring.sheet import PLAYED, Sheet
from core.scoring.terms import HALVES, VOLUNTARY
from core.scoring.tiebreak import Family, Tiebreak
from core.tournament import Outcome

_WINS = frozenset(outcome for outcome, halves in HALVES.items() if halves == 2)


class _Wins(Total):
    """Its terms are the points taken, which are counted rather than added."""

    def __init__(self, sheet: Sheet, tiebreak: Tiebreak) -> None:
        self._win = sheet.win
        how = say(
            "It counts the rounds worth as many points as a win, so full byes and forfeit wins count too."
        )
        super().__init__(sheet, tiebreak, sheet.by_player(sheet.taken_by_round), how)

    def sums(self) -> list[int]:
        return [taken.count(self._win) for taken in self.terms]

    def adds(self, term: Number) -> int:
        return int(term == self._win)


def _wins(sheet: Sheet, tiebreak: Tiebreak) -> Total:
    if not sheet.varies:
        return _Wins(sheet, tiebreak)
    won = {outcome for outcome in Outcome if counts_as(sheet.tournament.points, outcome) is Outcome.WIN}
    terms = [[outcome in won for outcome in column] for column in sheet.outcomes_by_round]
    how = say("It counts the rounds won, so full byes and forfeit wins count too.")
    return Total(sheet, tiebreak, sheet.by_player(terms), how)


def _games_won(sheet: Sheet, tiebreak: Tiebreak) -> Total:
    terms = [[outcome is Outcome.WIN for outcome in row] for row in sheet.outcomes]
    if sheet.teams:
        how = say("It counts the matches won by playing, so no byes or forfeits.")
    else:
        how = say("It counts the games won by playing, so no byes or forfeits.")
    return Total(sheet, tiebreak, terms, how)


def _with_black(sheet: Sheet, tiebreak: Tiebreak, outcomes: Set[Outcome], how: str) -> Column:
    if unsuited := _needs_colours(sheet):
        return without_values(sheet, tiebreak, unsuited)
    terms = [[0] * sheet.rounds for _ in sheet.players]
    for game in sheet.tournament.games:
        if game.round <= sheet.rounds and game.second_outcome in outcomes:
            terms[sheet.index[game.second]][game.round - 1] = 1
    return Total(sheet, tiebreak, terms, " ".join((how, say("Forfeits do not count."))))


def _black_games(sheet: Sheet, tiebreak: Tiebreak) -> Column:
    if sheet.teams:
        how = say("It counts the matches played with Black, since White has the advantage.")
    else:
        how = say("It counts the games played with Black, since White has the advantage.")
    return _with_black(sheet, tiebreak, PLAYED, how)


def _black_wins(sheet: Sheet, tiebreak: Tiebreak) -> Column:
    if sheet.teams:
        how = say("It counts the matches won with Black, since White has the advantage.")
    else:
        how = say("It counts the games won with Black, since White has the advantage.")
    return _with_black(sheet, tiebreak, {Outcome.WIN}, how)


def _needs_colours(sheet: Sheet) -> str | None:
    if sheet.tournament.colours:
        return None
    return say("BPG and BWG count games with Black, but colours are off, so they separate nobody.")


class _PointsAGame(Column):
    def __init__(self, sheet: Sheet, tiebreak: Tiebreak) -> None:
        had = zip(sheet.scores, sheet.games_had, strict=True)
        if sheet.teams:
            how = say(
                "It divides the {kind_of_points} by the matches, so the same from fewer ranks higher.",
                kind_of_points=sheet.kind_of_points,
            )
        else:
            how = say("It divides the points by the games, so the same from fewer ranks higher.")
        means = [Fraction(score, games) if games else None for score, games in had]
        super().__init__(sheet, tiebreak, means, how, sheet.scale)

    def notes(self, player: int) -> list[str]:
        if not (games := self.sheet.games_had[player]):
            return [say("Nothing counts yet, so there is no value, which ranks last.")]
        return [
            say("That is {points} ÷ {count}.", points=self.sheet.show(self.sheet.scores[player]), count=games)
        ]


def _progressive(sheet: Sheet, tiebreak: Tiebreak) -> Total:
    terms = [list(accumulate(row[: sheet.reached])) for row in sheet.taken]
    if sheet.teams:
        how = say("It adds up the team's score as it stood after each round, so early wins count for more.")
    else:
        how = say("It adds up the player's score as it stood after each round, so early wins count for more.")
    if tiebreak.cut:
        how += " " + say("The cut leaves out the earliest.")
    return Total(sheet, tiebreak, terms, how, sheet.scale)


def _rounds_elected(sheet: Sheet, tiebreak: Tiebreak) -> Total:
    terms = [[outcome not in VOLUNTARY for outcome in row[: sheet.reached]] for row in sheet.outcomes]
    if sheet.teams:
        how = say(
            "It counts the rounds a team turned up for: all but absences, byes asked for and forfeit losses."
        )
    else:
        how = say(
            "It counts the rounds a player turned up for: all but absences, byes asked for and forfeit "
            "losses."
        )
    return Total(sheet, tiebreak, terms, how)


def _standard_points(sheet: Sheet, tiebreak: Tiebreak) -> Total:
    def halves(player: int, round_: int) -> int:
        outcome, points = sheet.outcomes[player][round_], sheet.taken[player][round_]
        if outcome in (Outcome.FORFEIT_LOSS, Outcome.OPEN, Outcome.POSTPONED):
            return 0  # a double forfeit is level, but earns nothing
        met = outcome in PLAYED or outcome is Outcome.FORFEIT_WIN
        other = sheet.taken[sheet.opponents[player][round_]][round_] if met else sheet.notional_draw
        return (points > other) + (points >= other)

    terms = [[halves(player, round_) for round_ in range(sheet.reached)] for player in sheet.index.values()]
    how = say(
        "It scores each round 1, 0.5 or 0 for taking more points than the opponent, as many or "
        "fewer. A bye is compared with a draw, and a forfeit loss is always 0."
    )
    return Total(sheet, tiebreak, terms, how, scale=2)


def _standard_points_by_game(sheet: Sheet, tiebreak: Tiebreak) -> Total:
    if sheet.boards == 1:  # the match is the game, and a bye counts for what it scored
        return _standard_points(sheet, tiebreak)
    how = Saying("On game points it counts, over all boards, 1 for a win and 0.5 for a draw.")
    return by_games(how, lambda outcome, _: HALVES[outcome], scale=2)(sheet, tiebreak)


FAMILIES = (
    Family(
        code="WIN",
        name=Saying("Wins", "a tie-break"),
        meaning=Saying("rounds won, including full byes and forfeit wins"),
        criterion=_wins,
        either_score=True,
        on_game_points=by_games(
            Saying("On game points it counts, over all boards, the games won, with byes and forfeits."),
            lambda outcome, _: outcome in _WINS,
        ),
        aliases=("number of wins",),
    ),
    Family(
        code="WON",
        name=Saying("Played wins", "a tie-break"),
        meaning=Saying("games won, without byes and forfeits"),
        criterion=_games_won,
        either_score=True,
        on_game_points=by_games(
            Saying("On game points it counts, over all boards, the games won by playing."),
            lambda outcome, _: outcome is Outcome.WIN,
        ),
        aliases=("wins over the board",),
    ),
    Family(
        code="BPG",
        name=Saying("Games with Black", "a tie-break"),
        meaning=Saying("games played with Black"),
        criterion=_black_games,
        either_score=True,
        on_game_points=by_games(
            Saying("On game points it counts, over all boards, the games played with Black."),
            lambda outcome, black: black and outcome.played,
        ),
        aliases=("Black games",),
        caveat=_needs_colours,
    ),
    Family(
        code="BWG",
        name=Saying("Wins with Black", "a tie-break"),
        meaning=Saying("games won with Black"),
        criterion=_black_wins,
        either_score=True,
        on_game_points=by_games(
            Saying("On game points it counts, over all boards, the games won with Black."),
            lambda outcome, black: black and outcome is Outcome.WIN,
        ),
        aliases=("Black wins",),
        caveat=_needs_colours,
    ),
    Family(
        code="PS",
        name=Saying("Progressive score", "a tie-break"),
        meaning=Saying("the running score after each round, added up"),
        criterion=_progressive,
        either_score=True,
        aliases=("progressive", "progressive scores", "cumulative"),
        modifiers=("C",),
        cuts=lambda count: say_n("without the earliest", "without the {count} earliest", count),
    ),
    Family(
        code="REP",
        name=Saying("Rounds elected to play", "a tie-break"),
        meaning=Saying("rounds not missed, forfeited or taken off"),
        criterion=_rounds_elected,
        either_score=True,
        on_game_points=by_games(
            Saying("On game points it counts, over all boards, the games turned up for."),
            lambda outcome, _: outcome not in VOLUNTARY,
        ),
    ),
    Family(
        code="PPG",
        name=Saying("Points a game", "a tie-break"),
        meaning=Saying("points divided by games"),
        criterion=_PointsAGame,
        head=Saying("Avg", "column: average"),
        aliases=("points per game",),
    ),
    Family(
        code="STD",
        name=Saying("Standard points", "a tie-break"),
        meaning=Saying("the score at 1, 0.5 and 0"),
        criterion=_standard_points,
        either_score=True,
        on_game_points=_standard_points_by_game,
    ),
)
