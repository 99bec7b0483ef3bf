"""What each round's opponent counts for, with the rules for unplayed rounds in a Swiss (article 16)."""

from msgspec import Struct

from core.scoring.sheet import FORFEITS, PENDING, Sheet
from core.tournament import Outcome

REQUESTED_BYES = frozenset({Outcome.HALF_BYE, Outcome.ZERO_BYE})
VOLUNTARY = REQUESTED_BYES | {Outcome.FORFEIT_LOSS}


class Opposition(Struct):
    """The two mappings go from a player to rounds, and leave out most of those who have none."""

    scores: list[list[int]]  # by player and round: the score of the opponent, or of the dummy
    blank: dict[int, list[int]]  # neither opponent nor dummy: worth 0, and not there to be cut
    voluntary: dict[int, list[int]]  # dummies for rounds the player chose to miss, which are cut first


def adjusted_scores(sheet: Sheet) -> list[int]:
    """What each player is worth to others: requested byes they never came back from are draws (16.3)."""
    adjusted = sheet.scores.copy()
    if sheet.swiss:
        for player in sheet.unplayed:
            for outcome, points in zip(sheet.outcomes[player][::-1], sheet.taken[player][::-1], strict=True):
                if outcome not in VOLUNTARY:
                    break
                if outcome in REQUESTED_BYES:
                    adjusted[player] += sheet.draw - points
    return adjusted


def opposition(sheet: Sheet, with_forfeits: bool) -> Opposition:
    adjusted = sheet.shared(adjusted_scores)
    # A round against NOBODY gets the last player's score here, and is put right below.
    faced = Opposition([[adjusted[opponent] for opponent in row] for row in sheet.opponents], {}, {})
    meetings = sheet.meetings(with_forfeits)
    for player, rounds in sheet.unplayed.items():
        scores = faced.scores[player]
        for round_ in rounds:
            outcome = sheet.outcomes[player][round_]
            if outcome in meetings:
                continue
            if outcome in PENDING or not sheet.swiss:
                scores[round_] = 0
                faced.blank.setdefault(player, []).append(round_)
                continue
            cap = scores[round_] if outcome in FORFEITS else sheet.draw * sheet.rounds
            scores[round_] = min(sheet.scores[player], cap)  # 16.4
            if outcome in VOLUNTARY:
                faced.voluntary.setdefault(player, []).append(round_)
    return faced
