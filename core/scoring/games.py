"""Tie-breaks from the games or goals inside matches."""

from fractions import Fraction
from functools import partial

from core.matches import unplayed_points
from core.numbers import counted
from core.scoring.column import Tally
from core.scoring.sheet import Sheet
from core.scoring.tiebreak import Family, Tiebreak
from core.tournament import PENDING, Outcome, Score


def match_scores(sheet: Sheet) -> list[list[Score | None]]:
    """The scores are by player and round, from that player's side.

    A bye or forfeit has one only if it was awarded one.
    """
    scores: list[list[Score | None]] = [[None] * sheet.rounds for _ in sheet.players]
    for game in sheet.tournament.games:
        if game.score and game.round <= sheet.rounds and game.first_outcome not in PENDING:
            scores[sheet.index[game.first]][game.round - 1] = game.score
            scores[sheet.index[game.second]][game.round - 1] = game.score.flipped()
    for bye in sheet.tournament.byes:
        if bye.round <= sheet.tournament.rounds:
            score = bye.score
            if sheet.teams and bye.outcome is not Outcome.ZERO_BYE:
                own = unplayed_points(sheet.teams, bye.outcome)
                score = Score(own, max(unplayed_points(sheet.teams, Outcome.WIN) - own, Fraction()))
            scores[sheet.index[bye.player]][bye.round - 1] = score
    return scores


def missing_scores(sheet: Sheet) -> str | None:
    missing = sum(game.first_outcome.played and not game.score for game in sheet.tournament.games)
    if not missing:
        return None
    matches = counted(missing, "match", "matches")
    return f"No game score was reported for {matches}, which tie-breaks on games or goals leave out."


class GameTotal(Tally):
    heads = ("Score",)

    def __init__(self, sheet: Sheet, tiebreak: Tiebreak, *, net: bool) -> None:
        self._scores = sheet.shared(match_scores)

        def term(score: Score) -> Fraction:
            return score.first - score.second if net else score.first

        terms = [[term(score) if score else 0 for score in row] for row in self._scores]
        how = f"The {tiebreak.meaning}, added up over all matches. A round without a score adds nothing."
        super().__init__(sheet, tiebreak, terms, how)

    def cells(self, player: int, round_: int) -> tuple[str, ...]:
        return (str(self._scores[player][round_] or "-"),)


FAMILIES = (
    Family(
        code="GD",
        name="Game difference",
        meaning="games or goals for, minus those against",
        criterion=partial(GameTotal, net=True),
        aliases=("goal difference", "game differential", "goal differential"),
        scores=1,
        caveat=missing_scores,
    ),
    Family(
        code="GF",
        name="Games won",
        meaning="games won inside matches, or goals scored",
        criterion=partial(GameTotal, net=False),
        aliases=("games for", "goals for", "goals scored", "game points"),
        scores=1,
        caveat=missing_scores,
    ),
)
