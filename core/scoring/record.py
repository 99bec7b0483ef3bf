"""Tie-breaks from a player's own record (article 7)."""

from core.scoring.sheet import Sheet
from core.scoring.tiebreak import Family, Tally, Tiebreak


def _wins(sheet: Sheet, _: Tiebreak) -> Tally:
    """Rounds worth as much as a win, played or not (7.1)."""
    win = sheet.win
    return Tally([[1 if points == win else 0 for points in row] for row in sheet.taken], scale=1)


FAMILIES = (
    Family(
        code="WIN",
        name="Wins",
        meaning="wins, including full byes and forfeit wins",
        criterion=_wins,
        aliases=("number of wins",),
    ),
)
