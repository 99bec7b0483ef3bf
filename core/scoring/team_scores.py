"""Team tie-breaks that read both match points and game points (article 13)."""

from functools import partial

from core.language import Saying, say
from core.scoring.column import Total
from core.scoring.opponents import Opposed, SonnebornBerger
from core.scoring.sheet import SCORE_NAMES, Sheet
from core.scoring.tiebreak import SCORES, Family, Tiebreak
from core.scoring.unplayed import Opposition
from core.scoring.wording import OPP, OWN
from core.tournament import Primary


def _secondary(sheet: Sheet, tiebreak: Tiebreak) -> Total:
    other = sheet.other
    how = say(
        "The table goes by {kind_of_points}, and this is the other score: the team's {other_kind}.",
        kind_of_points=sheet.kind_of_points,
        other_kind=other.kind_of_points,
    )
    return Total(other, tiebreak, other.by_player(other.taken_by_round), how, other.scale)


def _own_score(score: Primary, sheet: Sheet, tiebreak: Tiebreak) -> Total:
    own = sheet.scored_by(score)
    how = say("It is the team's {kind_of_points}.", kind_of_points=own.kind_of_points)
    return Total(own, tiebreak, own.by_player(own.taken_by_round), how, own.scale)


def _extended(total: Primary, taken: Primary, sheet: Sheet, tiebreak: Tiebreak) -> Total:
    return SonnebornBerger(sheet.scored_by(total), tiebreak, sheet.scored_by(taken))


class _ScoresAndSchedule(Opposed):
    heads = (OWN, OPP)

    def __init__(self, sheet: Sheet, tiebreak: Tiebreak) -> None:
        other = sheet.other
        divisor = max(1, sheet.win * sheet.rounds * other.scale // (other.win * sheet.scale))
        columns = zip(other.taken_by_round, sheet.shared(Opposition, tiebreak.forfeits).by_round, strict=True)
        terms = [
            [own * divisor * sheet.scale + met * other.scale for own, met in zip(*column, strict=True)]
            for column in columns
        ]
        how = say(
            "It adds the team's {other_kind} ({column}) to its opponents' {kind_of_points} ({other_column}) "
            "divided by {divisor}. That divisor is the highest possible total, {most}, over the {per_match} "
            "{other_kind} of one match, rounded down and at least 1.",
            kind_of_points=sheet.kind_of_points,
            other_kind=other.kind_of_points,
            column=OWN,
            other_column=OPP,
            divisor=divisor,
            most=sheet.show(sheet.win * sheet.rounds),
            per_match=other.show(other.win),
        )
        super().__init__(sheet, tiebreak, sheet.by_player(terms), how, divisor * sheet.scale * other.scale)

    def cells(self, player: int, round_: int) -> tuple[str, ...]:
        other = self.sheet.other
        return other.show(other.taken[player][round_]), self.sheet.show(self.faced.scores[player][round_])


FAMILIES = (
    Family(
        code="MPvGP",
        name=Saying("Secondary score", "a tie-break"),
        meaning=Saying("game points, or match points where game points come first"),
        criterion=_secondary,
        teams_only=True,
    ),
    *(
        Family(
            code=f"{SCORES[score]}TS",
            name=name,
            head=head,
            meaning=meaning,
            criterion=partial(_own_score, score),
            teams_only=True,
        )
        for score, name, head, meaning in (
            (
                Primary.MATCH_POINTS,
                Saying("Team's match points", "a tie-break"),
                Saying("MP", "column: match points"),
                Saying("the match points themselves"),
            ),
            (
                Primary.GAME_POINTS,
                Saying("Team's game points", "a tie-break"),
                Saying("GP", "column: game points"),
                Saying("the game points themselves"),
            ),
        )
    ),
    *(
        Family(
            code=f"E{SCORES[total][0]}{SCORES[taken][0]}SB",
            name=partial(
                Saying("Extended Sonneborn-Berger {codes}", "a tie-break"),
                codes=f"{SCORES[total]}×{SCORES[taken]}",
            ),
            head="SB",
            meaning=partial(
                Saying("opponents' {kind_of_points}, times the {kind_taken} taken from each"),
                kind_of_points=SCORE_NAMES[total],
                kind_taken=SCORE_NAMES[taken],
            ),
            criterion=partial(_extended, total, taken),
            modifiers=("C", "P"),
            teams_only=True,
        )
        for total in Primary
        for taken in Primary
    ),
    Family(
        code="SSSC",
        name=Saying("Scores plus schedule strength", "a tie-break"),
        meaning=Saying("the secondary score, plus a share of Buchholz"),
        criterion=_ScoresAndSchedule,
        modifiers=("P",),
        teams_only=True,
    ),
)
