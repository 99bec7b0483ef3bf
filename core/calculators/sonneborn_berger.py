"""Sonneborn-Berger from opponents' scores and results, beside Buchholz and median Buchholz."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from operator import mul

from core import limits
from core.calculators.opponents import Record, read_records
from core.language import say
from core.numbers import Number, counted, rounded, say_n
from core.scoring import Explanation, Section, Table
from core.scoring.terms import HALVES, VOLUNTARY, StandIns, cut_rounds
from core.tournament import Outcome, Points, Policy, Unplayed
from core.typed import parse_whole

_KEYS = ("points", "Sonneborn-Berger", "Buchholz", "median Buchholz")
_ROUNDS = {
    Outcome.WIN: "win",
    Outcome.DRAW: "draw",
    Outcome.LOSS: "loss",
    Outcome.FORFEIT_WIN: "forfeit +",
    Outcome.FORFEIT_LOSS: "forfeit -",
    Outcome.PAIRING_BYE: "bye",
    Outcome.HALF_BYE: "half bye",
    Outcome.ZERO_BYE: "zero bye",
}
_POLICIES = {
    Policy.FIDE: "is a game against a stand-in on the player's own score, but no more than the scheduled "
    "opponent's for a forfeit, or a draw in every round for a bye (FIDE's rule)",
    Policy.EXCLUDE: "is left out",
    Policy.ZERO: "is a game against a stand-in on 0",
    Policy.AVERAGE: "is a game against a stand-in on the average of the opponents played",
    Policy.MANUAL: "is a game against a stand-in on {}",
}


class _Working:
    def __init__(self, record: Record, points: Points, unplayed: Unplayed, factors: bool, drop: int) -> None:
        self.name, self.outcomes = record.name, record.outcomes
        taken = [points.of(outcome) for outcome in self.outcomes]
        scores: list[Number] = list(record.scores)
        gaps = StandIns(unplayed, points.draw * len(taken)).fill(scores, self.outcomes, sum(taken))
        self.scores, self.blank = scores, gaps.blank
        self.weights = [Fraction(HALVES[outcome], 2) for outcome in self.outcomes] if factors else taken
        self.terms = list(map(mul, scores, self.weights))
        self.dropped = cut_rounds(scores, self.terms, gaps, drop)
        median = _without(scores, cut_rounds(scores, scores, gaps, 1, 1))
        self.values = (sum(taken), _without(self.terms, self.dropped), sum(scores), median)  # as _KEYS


def calculate(
    text: str,
    *,
    points: str | None = None,
    unplayed: str | None = None,
    drop: str | None = None,
    factors: bool = False,
) -> Explanation:
    system = Points.parse(points) if points else Points()
    rule = Unplayed.parse(unplayed) if unplayed else Unplayed()
    dropped = parse_whole(drop, 0, limits.ROUNDS) if drop else 0
    players = [_Working(record, system, rule, factors, dropped) for record in read_records(text)]
    players.sort(key=lambda player: player.values, reverse=True)
    order = [_order(players)] if len(players) > 1 else []
    notes = Section(say("Notes"), tuple(_notes(players, system, rule, factors, dropped)))
    return (*order, *map(_contributions, players), notes)


def _without(terms: Sequence[Number], cut: list[int]) -> Number:
    return sum(term for round_, term in enumerate(terms) if round_ not in cut)


def _order(players: list[_Working]) -> Section:
    values = [player.values for player in players]
    rows = tuple((str(values.index(own) + 1), *map(rounded, own)) for own in values)
    table = Table(("#", say("Pts"), "SB", "BH", say("Med")), rows, tuple(player.name for player in players))
    return Section(say("Order"), tuple(_between(*pair) for pair in pairwise(players)), table)


def _between(upper: _Working, lower: _Working) -> str:
    for key, more, less in zip(_KEYS, upper.values, lower.values, strict=True):
        if more != less:
            places = next(
                (places for places in range(2, 12) if rounded(more, places) != rounded(less, places)), 12
            )
            figures = f"{rounded(more, places)} to {rounded(less, places)}"
            return say(
                "{upper} is above {lower} on {key}, {figures}.",
                upper=upper.name,
                lower=lower.name,
                key=key,
                figures=figures,
            )
    return say("{upper} and {lower} are level on everything.", upper=upper.name, lower=lower.name)


def _contributions(player: _Working) -> Section:
    points, berger, buchholz, median = player.values
    rows, names = [], []
    for round_, outcome in enumerate(player.outcomes):
        term = rounded(player.terms[round_])
        score = "-" if round_ in player.blank else rounded(player.scores[round_])
        shown = f"({term})" if round_ in player.dropped else term
        rows.append((str(round_ + 1), score, rounded(player.weights[round_]), shown))
        names.append(_ROUNDS[outcome])
    return Section(
        f"{player.name}: SB {rounded(berger)}" if player.name else f"SB {rounded(berger)}",
        (f"{counted(points, 'point')}, Buchholz {rounded(buchholz)}, median Buchholz {rounded(median)}.",),
        Table(("R", say("Opp"), "×", "SB"), tuple(rows), tuple(names)),
    )


def _notes(
    players: list[_Working], points: Points, rule: Unplayed, factors: bool, drop: int
) -> Iterator[str]:
    if len({len(player.outcomes) for player in players}) > 1:
        yield say("The players have different numbers of rounds. Write a missed round as zero bye.")
    weight = "1/0.5/0" if factors else points
    yield say(
        "SB adds up each opponent's score (Opp) times {weight} for a win, a draw and a loss.", weight=weight
    )
    yield say("Buchholz adds up the scores alone; the median leaves out the lowest and the highest.")
    outcomes = {outcome for player in players for outcome in player.outcomes}
    if not all(outcome.played for outcome in outcomes):
        yield say("A bye or a forfeit {format}.", format=_POLICIES[rule.policy].format(rounded(rule.score)))
    if drop:
        yield say_n(
            "SB drops {count} round, shown in brackets: the lowest-scoring opponent goes first.",
            "SB drops {count} rounds, shown in brackets: the lowest-scoring opponent goes first.",
            drop,
        )
    if rule.policy is Policy.FIDE and outcomes & VOLUNTARY:
        yield (
            say(
                "As the lowest, FIDE leaves out a requested bye or a forfeit loss first, unless the "
                "usual choice is worth more."
            )
        )
