"""Team tie-breaks that read both match points and game points (article 13)."""

from functools import partial

from core.scoring.column import Total
from core.scoring.opponents import Opposed, SonnebornBerger
from core.scoring.sheet import UNITS, Sheet
from core.scoring.tiebreak import SCORES, Family, Tiebreak
from core.scoring.unplayed import Opposition
from core.tournament import Primary


def _secondary(sheet: Sheet, tiebreak: Tiebreak) -> Total:
    other = sheet.other
    how = f"The table goes by {sheet.unit}s, and this is the other score: the team's {other.unit}s."
    return Total(other, tiebreak, other.by_player(other.taken_by_round), how, other.scale)


def _own_score(score: Primary, sheet: Sheet, tiebreak: Tiebreak) -> Total:
    own = sheet.scored_by(score)
    return Total(
        own, tiebreak, own.by_player(own.taken_by_round), f"It is the team's {own.unit}s.", own.scale
    )


def _extended(total: Primary, taken: Primary, sheet: Sheet, tiebreak: Tiebreak) -> Total:
    return SonnebornBerger(sheet.scored_by(total), tiebreak, sheet.scored_by(taken))


class _ScoresAndSchedule(Opposed):
    heads = ("Own", "Opp")

    def __init__(self, sheet: Sheet, tiebreak: Tiebreak) -> None:
        other = sheet.other
        divisor = max(1, sheet.win * sheet.rounds * other.scale // (other.win * sheet.scale))
        columns = zip(other.taken_by_round, sheet.shared(Opposition, tiebreak.forfeits).by_round, strict=True)
        terms = [
            [own * divisor * sheet.scale + met * other.scale for own, met in zip(*column, strict=True)]
            for column in columns
        ]
        how = (
            f"It adds the team's {other.unit}s (Own) to its opponents' {sheet.unit}s (Opp) divided by "
            f"{divisor}. That divisor is the highest possible total, {sheet.show(sheet.win * sheet.rounds)}, "
            f"over the {other.show(other.win)} {other.unit}s of one match, rounded down and at least 1."
        )
        super().__init__(sheet, tiebreak, sheet.by_player(terms), how, divisor * sheet.scale * other.scale)

    def cells(self, player: int, round_: int) -> tuple[str, ...]:
        other = self.sheet.other
        return other.show(other.taken[player][round_]), self.sheet.show(self.faced.scores[player][round_])


FAMILIES = (
    Family(
        code="MPvGP",
        name="Secondary score",
        meaning="game points, or match points where game points come first",
        criterion=_secondary,
        teams_only=True,
    ),
    *(
        Family(
            code=f"{SCORES[score]}TS",
            name=f"Team's {UNITS[score]}s",
            head=SCORES[score],
            meaning=f"the {UNITS[score]}s themselves",
            criterion=partial(_own_score, score),
            teams_only=True,
        )
        for score in Primary
    ),
    *(
        Family(
            code=f"E{SCORES[total][0]}{SCORES[taken][0]}SB",
            name=f"Extended Sonneborn-Berger {SCORES[total]}×{SCORES[taken]}",
            head="SB",
            meaning=f"opponents' {UNITS[total]}s, times the {UNITS[taken]}s taken from each",
            criterion=partial(_extended, total, taken),
            modifiers=("C", "P"),
            teams_only=True,
        )
        for total in Primary
        for taken in Primary
    ),
    Family(
        code="SSSC",
        name="Scores plus schedule strength",
        meaning="the secondary score, plus a share of Buchholz",
        criterion=_ScoresAndSchedule,
        modifiers=("P",),
        teams_only=True,
    ),
)
