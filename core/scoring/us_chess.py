"""US Chess's four usual tie-breaks, by rule 34E of its seventh edition."""

from collections.abc import Sequence
from itertools import accumulate

from core.language import Saying, say
from core.numbers import Number
from core.scoring.column import Total
from core.scoring.sheet import PLAYED, Sheet
from core.scoring.tiebreak import Family, Tiebreak
from core.tournament import PENDING

_LONG_EVENT = 9  # rounds, from which the median leaves out two at an end


def _adjusted_scores(sheet: Sheet) -> list[int]:
    """What each is worth to their opponents: every unplayed round is a draw (34E1)."""
    return [
        sum(
            points if outcome in PLAYED or outcome in PENDING else sheet.notional_draw
            for outcome, points in zip(outcomes[: sheet.reached], taken, strict=False)
        )
        for outcomes, taken in zip(sheet.outcomes, sheet.taken, strict=True)
    ]


def _of_opponents(sheet: Sheet, worth: Sequence[Number]) -> list[list[Number]]:
    return [
        [worth[games[round_]] if round_ in games else 0 for round_ in range(sheet.reached)]
        for games in sheet.games_played
    ]


def _how_unplayed_counts(sheet: Sheet) -> str:
    if sheet.teams:
        return say("A round that the team did not play counts as an opponent on 0.")
    return say("A round that the player did not play counts as an opponent on 0.")


def _how_opponents_count(sheet: Sheet) -> str:
    return (
        say("An opponent's byes, forfeits and missed rounds count as draws.")
        + " "
        + _how_unplayed_counts(sheet)
    )


def _solkoff(sheet: Sheet, tiebreak: Tiebreak) -> Total:
    how = say("It adds up the opponents' scores (US Chess 34E2).") + " " + _how_opponents_count(sheet)
    return Total(sheet, tiebreak, _of_opponents(sheet, sheet.shared(_adjusted_scores)), how, sheet.scale)


class _ModifiedMedian(Total):
    def __init__(self, sheet: Sheet, tiebreak: Tiebreak) -> None:
        self.sheet, self._count = sheet, 2 if sheet.reached >= _LONG_EVENT else 1
        how = say(
            "It adds up the opponents' scores (US Chess 34E1), without the lowest for a score above half of "
            "the maximum, the highest for one below, and both for exactly half. From nine rounds, two go at "
            "each such end."
        )
        how += " " + _how_opponents_count(sheet)
        super().__init__(
            sheet, tiebreak, _of_opponents(sheet, sheet.shared(_adjusted_scores)), how, sheet.scale
        )

    def sums(self) -> list[Number]:
        return [sum(terms) - cut for terms, cut in zip(self.terms, self.amounts_cut(), strict=True)]

    def cut(self, player: int) -> list[int]:
        sheet, terms = self.sheet, self.terms[player]
        over = (round_ for round_ in range(len(terms)) if sheet.outcomes[player][round_] not in PENDING)
        rounds = sorted(over, key=terms.__getitem__)
        lead = 2 * sheet.scores[player] - sheet.win * len(rounds)
        lowest = rounds[: self._count] if lead >= 0 else []
        return lowest + (rounds[len(lowest) :][-self._count :] if lead <= 0 else [])


def _running_scores(sheet: Sheet) -> list[list[int]]:
    """The score after each round. What an unplayed round brought is taken off once (34E3)."""
    return [
        [
            running if outcome in PLAYED else running - points
            for running, outcome, points in zip(
                accumulate(taken[: sheet.reached]), outcomes, taken, strict=False
            )
        ]
        for outcomes, taken in zip(sheet.outcomes, sheet.taken, strict=True)
    ]


def _cumulative(sheet: Sheet, tiebreak: Tiebreak) -> Total:
    how = say(
        "It adds up the score as it stood after each round (US Chess 34E3). "
        "The points of a bye or a forfeit win are left out of their own round."
    )
    return Total(sheet, tiebreak, sheet.shared(_running_scores), how, sheet.scale)


def _cumulative_of_opposition(sheet: Sheet, tiebreak: Tiebreak) -> Total:
    how = say("It adds up the opponents' own US Cumulative (US Chess 34E9).")
    how += " " + _how_unplayed_counts(sheet)
    theirs = list(map(sum, sheet.shared(_running_scores)))
    return Total(sheet, tiebreak, _of_opponents(sheet, theirs), how, sheet.scale)


FAMILIES = tuple(
    Family(code=name.english, name=name, head=head, meaning=meaning, criterion=criterion, aliases=aliases)
    for name, head, meaning, criterion, aliases in (
        (
            Saying("US Modified Median", "a tie-break"),
            Saying("Med", "column: US Modified Median"),
            Saying("opponents' points added up, without the least telling"),
            _ModifiedMedian,
            ("Modified Median",),
        ),
        (
            Saying("US Solkoff", "a tie-break"),
            Saying("Solk", "column: US Solkoff"),
            Saying("opponents' points added up, with their unplayed rounds as draws"),
            _solkoff,
            (),
        ),
        (
            Saying("US Cumulative", "a tie-break"),
            Saying("Cum", "column: US Cumulative"),
            Saying("the running score added up, less unplayed points"),
            _cumulative,
            (),
        ),
        (
            Saying("US Cumulative of Opposition", "a tie-break"),
            Saying("OCum", "column: US Cumulative of Opposition"),
            Saying("opponents' own US Cumulative added up"),
            _cumulative_of_opposition,
            ("Cumulative of Opposition",),
        ),
    )
)
