"""Tie-breaks from the opponents' results (articles 8 and 9)."""

from collections.abc import Sequence
from fractions import Fraction
from operator import mul

from msgspec.structs import replace

from core.language import Saying, say
from core.numbers import Number, exact, local
from core.scoring.column import Mean, Total
from core.scoring.season import counts_as
from core.scoring.sheet import DECIDED, FORFEITS, Sheet
from core.scoring.terms import HALVES, Gaps, cut_rounds
from core.scoring.tiebreak import Family, Tiebreak
from core.scoring.unplayed import Opposition
from core.scoring.wording import OPP, RESULT, result, rounds_named
from core.tournament import PENDING, Outcome, Primary


class Opposed(Total):
    """A sum with a term for each opponent or stand-in, less what the tie-break cuts."""

    def __init__(
        self, sheet: Sheet, tiebreak: Tiebreak, terms: Sequence[Sequence[Number]], how: str, scale: int
    ) -> None:
        self.faced = sheet.shared(Opposition, tiebreak.forfeits)
        self._lowest = tiebreak.cut or tiebreak.median
        super().__init__(sheet, tiebreak, terms, how, scale)

    def cut(self, player: int) -> list[int]:
        scores, gaps = self.faced.scores[player], self.faced.gaps.get(player)
        return cut_rounds(scores, self.terms[player], gaps, self._lowest, self.tiebreak.median)

    def amounts_cut(self) -> list[Number]:
        faced = self.faced
        if self.terms is not faced.scores or self.tiebreak.cut != 1 or not faced.by_round:
            return super().amounts_cut()
        # Buchholz cut 1 is by far the commonest cut, and what it takes can be found without sorting.
        amounts: list[Number] = list(map(min, self.terms))
        for player, gaps in faced.gaps.items():
            rounds = gaps.voluntary or self.cut(player)
            amounts[player] = min([faced.by_round[round_][player] for round_ in rounds] or [0])
        return amounts

    def notes(self, player: int) -> list[str]:
        notes, cut = list(self.faced.notes(player)), self.cut(player)
        lowest, highest = set(cut[: self._lowest]), set(cut[self._lowest :])
        voluntary = set(self.faced.gaps.get(player, Gaps()).voluntary)
        reasons = {
            Saying(
                "{rounds} cut: a round missed by choice or lost by forfeit goes first (FIDE 16.5)."
            ): lowest & voluntary,
            Saying("{rounds} cut: the lowest opponent's score is left out."): lowest - voluntary,
            Saying("{rounds} cut: the highest opponent's score is left out."): highest,
        }
        return notes + [why(rounds=rounds_named(rounds)) for why, rounds in reasons.items() if rounds]


def _buchholz(sheet: Sheet, tiebreak: Tiebreak, *remarks: str) -> Total:
    if sheet.teams:
        how = say(
            "It adds up the {kind_of_points} of everyone a team has met, so harder opposition ranks higher.",
            kind_of_points=sheet.kind_of_points,
        )
    else:
        how = say("It adds up the points of everyone a player has met, so harder opposition ranks higher.")
    scores = sheet.shared(Opposition, tiebreak.forfeits).scores
    return Opposed(sheet, tiebreak, scores, " ".join((how, *remarks)), sheet.scale)


def _fore_buchholz(sheet: Sheet, tiebreak: Tiebreak) -> Total:
    """Until the final round is paired it is Buchholz."""
    if sheet.rounds < (sheet.tournament.planned_rounds or 0):
        return _buchholz(sheet, tiebreak, say("The final round, once paired, will count as draws."))
    if sheet.teams:
        remark = say("Every match of the final round counts as a draw, here and in the scores below.")
    else:
        remark = say("Every game of the final round counts as a draw, here and in the scores below.")
    return _buchholz(sheet.shared(_final_round_drawn), tiebreak, remark)


def _final_round_drawn(sheet: Sheet) -> Sheet:
    level = None if sheet.teams else sheet.tournament.points.awarded_for(Outcome.HALF_BYE)
    games = tuple(
        replace(game, first_outcome=Outcome.DRAW, second_outcome=Outcome.DRAW, score=level, tallies=())
        if game.round == sheet.rounds and game.first_outcome in DECIDED | PENDING
        else game
        for game in sheet.tournament.games
    )
    return Sheet(replace(sheet.tournament, games=games), sheet.score)


def _average_buchholz(sheet: Sheet, tiebreak: Tiebreak) -> Mean:
    if tiebreak.fore:
        theirs, head = _fore_buchholz(sheet, tiebreak), "FB"
        how = say(
            "It averages the opponents' own Buchholz: the points of everyone they met, added up, with the "
            "final round's games as draws."
        )
    else:
        theirs, head = _buchholz(sheet, tiebreak), "BH"
        how = say("It averages the opponents' own Buchholz: the points of everyone they met, added up.")
    return Mean(sheet, tiebreak, theirs, head, how, whole=False)


class SonnebornBerger(Opposed):
    heads = (OPP, "×")

    def __init__(self, sheet: Sheet, tiebreak: Tiebreak, taken: Sheet | None = None) -> None:
        """For teams, the points taken may be those of their other score."""
        taken = taken or sheet
        self._weights, self._unit = taken.taken_by_round, taken.scale
        if fixed := sheet.house.sb_factors and taken.score is not Primary.GAME_POINTS:
            self._weights, self._unit = _fixed_factors(sheet), 2
        columns = zip(sheet.shared(Opposition, tiebreak.forfeits).by_round, self._weights, strict=True)
        terms = sheet.by_player([list(map(mul, scores, weights)) for scores, weights in columns])
        how = _how_it_weighs(sheet, taken, fixed)
        super().__init__(sheet, tiebreak, terms, how, sheet.scale * self._unit)

    def cells(self, player: int, round_: int) -> tuple[str, ...]:
        weight = Fraction(self._weights[round_][player], self._unit)
        nobody = round_ in self.faced.gaps.get(player, Gaps()).blank
        return "-" if nobody else self.sheet.show(self.faced.scores[player][round_]), local(exact(weight))


def _how_it_weighs(sheet: Sheet, taken: Sheet, fixed: bool) -> str:
    if sheet.teams and fixed:
        return say(
            "It multiplies each opponent's {kind_of_points} ({column}) by 1 for a win, 0.5 for a draw or 0 "
            "for a loss (×) and adds that up, so good results against strong teams rank higher.",
            kind_of_points=sheet.kind_of_points,
            column=OPP,
        )
    if sheet.teams:
        return say(
            "It multiplies each opponent's {kind_of_points} ({column}) by the {kind_taken} taken from them "
            "(×) and adds that up, so good results against strong teams rank higher.",
            kind_of_points=sheet.kind_of_points,
            kind_taken=taken.kind_of_points,
            column=OPP,
        )
    if fixed:
        return say(
            "It multiplies each opponent's points ({column}) by 1 for a win, 0.5 for a draw or 0 for a loss "
            "(×) and adds that up, so good results against strong players rank higher.",
            column=OPP,
        )
    return say(
        "It multiplies each opponent's points ({column}) by the points taken from them (×) and adds that up, "
        "so good results against strong players rank higher.",
        column=OPP,
    )


def _fixed_factors(sheet: Sheet) -> list[list[int]]:
    """The factors are by round, in halves.

    A pairing bye that is worth less than a win weighs as a draw, or as a loss.
    """
    points = sheet.tournament.points
    halves = HALVES | {Outcome.PAIRING_BYE: HALVES[counts_as(points, Outcome.PAIRING_BYE)]}
    return [[halves[outcome] for outcome in column] for column in sheet.outcomes_by_round]


class _Koya(Total):
    heads = (RESULT, OPP)

    def __init__(self, sheet: Sheet, tiebreak: Tiebreak) -> None:
        # The free round of an odd field, and fixtures still to come, are no part of the maximum.
        decided = (sum(outcome in DECIDED for outcome in row) for row in sheet.outcomes)
        most = sheet.win * (sheet.rounds if sheet.swiss else max(decided, default=0))
        bar = Fraction(most + tiebreak.limit * sheet.scale, 2)
        strong = [score >= bar for score in sheet.scores]
        terms = [
            [points if how in DECIDED and strong[met] else 0 for met, how, points in zip(*rows, strict=True)]
            for rows in zip(sheet.opponents, sheet.outcomes, sheet.taken, strict=True)
        ]
        how = say(
            "It adds up the {kind_of_points} taken from opponents whose own score ({column}) is {bar} or "
            "more.",
            kind_of_points=sheet.kind_of_points,
            column=OPP,
            bar=sheet.show(bar),
        )
        if tiebreak.limit:
            shift = local(exact(Fraction(tiebreak.limit, 2)))
            why = say(
                "That bar is half of the {most} possible, moved by {shift}.",
                most=sheet.show(most),
                shift=shift,
            )
        else:
            why = say("That bar is half of the {most} possible.", most=sheet.show(most))
        super().__init__(sheet, tiebreak, terms, f"{how} {why}", sheet.scale)

    def cells(self, player: int, round_: int) -> tuple[str, ...]:
        sheet = self.sheet
        met = sheet.outcomes[player][round_] in DECIDED
        score = sheet.show(sheet.scores[sheet.opponents[player][round_]]) if met else "-"
        return result(sheet, player, round_), score

    def notes(self, player: int) -> list[str]:
        forfeited = not FORFEITS.isdisjoint(self.sheet.outcomes[player])
        return [say("A forfeit counts like a played game.")] if forfeited else []


def _swiss_only(sheet: Sheet) -> str | None:
    if sheet.swiss or sheet.tournament.open_play:
        return None
    return say("Buchholz cannot split a tie in a full round robin, where everyone has the same opponents.")


FAMILIES = (
    Family(
        code="BH",
        name=Saying("Buchholz", "a tie-break"),
        meaning=Saying("opponents' points added up"),
        criterion=_buchholz,
        aliases=("Solkoff",),
        modifiers=("C", "M", "P"),
        either_score=True,
        caveat=_swiss_only,
    ),
    Family(
        code="FB",
        name=Saying("Fore Buchholz", "a tie-break"),
        meaning=Saying("opponents' points added up, with the final round as draws"),
        criterion=_fore_buchholz,
        modifiers=("C", "M", "P"),
        either_score=True,
        caveat=_swiss_only,
    ),
    Family(
        code="AOB",
        name=Saying("Average of opponents' Buchholz", "a tie-break"),
        meaning=Saying("how strong the opponents' own opponents were"),
        criterion=_average_buchholz,
        aliases=("average Buchholz",),
        modifiers=("F",),
        either_score=True,
        caveat=_swiss_only,
    ),
    Family(
        code="SB",
        name=Saying("Sonneborn-Berger", "a tie-break"),
        meaning=Saying("opponents' points, weighted by the result against each"),
        criterion=SonnebornBerger,
        aliases=("Sonneborn", "Berger"),
        modifiers=("C", "M", "P"),
        either_score=True,
    ),
    Family(
        code="KS",
        name=Saying("Koya", "a tie-break"),
        meaning=Saying("points taken from opponents on half the maximum or more"),
        criterion=_Koya,
        aliases=("Koya system",),
        modifiers=("L",),
        either_score=True,
    ),
)
