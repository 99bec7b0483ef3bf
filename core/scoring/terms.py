"""One player's Buchholz or Sonneborn-Berger, from lists with an item for each round.

Nothing here needs a tournament. Scores may be fractions of a point or whole units, `scale` to a point.
"""

from collections.abc import Collection, Sequence
from fractions import Fraction

from msgspec import Struct

from core.numbers import Number
from core.scoring.sheet import FORFEITS, PLAYED
from core.tournament import PENDING, Outcome, Policy, Unplayed

REQUESTED_BYES = frozenset({Outcome.HALF_BYE, Outcome.ZERO_BYE})
VOLUNTARY = REQUESTED_BYES | {Outcome.FORFEIT_LOSS}
_FIDE = Policy.FIDE  # looking up an enum's member is slow in Python 3.11

# Sonneborn-Berger's fixed factors, in halves.
HALVES = dict.fromkeys(Outcome, 0) | {Outcome.DRAW: 1, Outcome.HALF_BYE: 1}
HALVES |= dict.fromkeys((Outcome.WIN, Outcome.FORFEIT_WIN, Outcome.FULL_BYE, Outcome.PAIRING_BYE), 2)


class Gaps(Struct, gc=False):
    """The rounds that a cut treats differently."""

    blank: tuple[int, ...] = ()  # neither opponent nor stand-in: worth 0, and not there to be cut
    voluntary: tuple[int, ...] = ()  # missed by choice, so cut first


class StandIns(Struct, frozen=True):
    """The rule for who a player is taken to have met in an unplayed round."""

    unplayed: Unplayed
    bye_cap: Number  # the points for a draw, times the rounds
    meetings: frozenset[Outcome] = PLAYED  # what counts as played
    scale: int = 1

    def score(self, outcome: Outcome, own: Number, scheduled: Number, average: Number) -> Number | None:
        """The stand-in's score, or None if there is no stand-in. Only a forfeit reads `scheduled`."""
        if outcome in PENDING:
            return None
        if self.unplayed.policy is _FIDE:
            cap = scheduled if outcome in FORFEITS else self.bye_cap
            return own if own < cap else cap  # 16.4
        manual = self.unplayed.score * self.scale
        return {Policy.ZERO: 0, Policy.AVERAGE: average, Policy.MANUAL: manual}.get(self.unplayed.policy)

    def average(self, scores: Sequence[Number], outcomes: Sequence[Outcome]) -> Fraction:
        met = [score for score, outcome in zip(scores, outcomes, strict=True) if outcome in self.meetings]
        return Fraction(sum(met), len(met) or 1)

    def fill(self, scores: list[Number], outcomes: Sequence[Outcome], own: Number) -> Gaps:
        """Put stand-ins into `scores`, where a forfeit holds the scheduled opponent's and a bye anything."""
        gaps, average = Gaps(), self.average(scores, outcomes)
        for round_, outcome in enumerate(outcomes):
            if outcome not in self.meetings:
                score = self.score(outcome, own, scores[round_], average)
                scores[round_] = score or 0
                if score is None:
                    gaps.blank += (round_,)
                elif outcome in VOLUNTARY and self.unplayed.policy is _FIDE:
                    gaps.voluntary += (round_,)
        return gaps


def cut_rounds(
    scores: Sequence[Number], terms: Sequence[Number], gaps: Gaps | None, lowest: int, highest: int = 0
) -> list[int]:
    """The rounds that a sum leaves out (14). For Buchholz the terms are the opponents' scores themselves."""
    # Least significant first: the weakest opponent, and among equals the smallest term.
    rounds = sorted(range(len(terms)), key=terms.__getitem__)
    rounds.sort(key=scores.__getitem__)
    if gaps:
        for round_ in gaps.blank:
            rounds.remove(round_)
        if gaps.voluntary:
            rounds = _voluntary_first(rounds, gaps.voluntary, terms, lowest)
    cut = rounds[:lowest]
    if highest:
        cut += rounds[lowest:][-highest:]
    return cut


def _voluntary_first(
    rounds: list[int], voluntary: Collection[int], terms: Sequence[Number], count: int
) -> list[int]:
    """Each cut takes the lowest voluntary unplayed round, unless the usual cut would take more (16.5)."""
    missed = sorted((round_ for round_ in rounds if round_ in voluntary), key=terms.__getitem__)
    cut: list[int] = []
    while missed and len(cut) < count:
        choice = max(missed[0], rounds[0], key=terms.__getitem__)
        cut.append(choice)
        rounds.remove(choice)
        if choice in missed:
            missed.remove(choice)
    return cut + rounds
