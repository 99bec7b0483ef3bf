"""Sonneborn-Berger from opponents' scores and results, beside Buchholz and median Buchholz."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from operator import mul

from core import limits
from core.calculators.opponents import Record, read_records
from core.language import Saying, say
from core.numbers import Number, local, rounded, say_n
from core.scoring import Explanation, Section, Table
from core.scoring.sheet import POINTS
from core.scoring.terms import HALVES, VOLUNTARY, StandIns, cut_rounds
from core.scoring.wording import OPP, PTS, amount
from core.tournament import Outcome, Points, Policy, Unplayed
from core.typed import parse_whole

_KEYS = (
    POINTS,
    Saying("Sonneborn-Berger", "a tie-break"),
    Saying("Buchholz", "a tie-break"),
    Saying("median Buchholz", "a tie-break"),
)
_ROUNDS = {
    Outcome.WIN: Saying("win", "a result"),
    Outcome.DRAW: Saying("draw", "a result"),
    Outcome.LOSS: Saying("loss", "a result"),
    Outcome.FORFEIT_WIN: Saying("forfeit +", "a win by forfeit"),
    Outcome.FORFEIT_LOSS: Saying("forfeit -", "a loss by forfeit"),
    Outcome.PAIRING_BYE: Saying("bye", "a round without an opponent"),
    Outcome.HALF_BYE: Saying("half bye", "a half-point bye"),
    Outcome.ZERO_BYE: Saying("zero bye", "a zero-point bye"),
}
_POLICIES = {
    Policy.FIDE: Saying(
        "A bye or a forfeit is a game against a stand-in on the player's own score, but no more than the "
        "scheduled opponent's for a forfeit, or a draw in every round for a bye (FIDE's rule)."
    ),
    Policy.EXCLUDE: Saying("A bye or a forfeit is left out."),
    Policy.ZERO: Saying("A bye or a forfeit is a game against a stand-in on 0."),
    Policy.AVERAGE: Saying(
        "A bye or a forfeit is a game against a stand-in on the average of the opponents played."
    ),
    Policy.MANUAL: Saying("A bye or a forfeit is a game against a stand-in on {score}."),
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
    heads = "#", PTS(), "SB", "BH", say("Med", "column: median Buchholz")
    table = Table(heads, rows, tuple(player.name for player in players))
    return Section(say("Order", "a ranking"), tuple(_between(*pair) for pair in pairwise(players)), table)


def _between(upper: _Working, lower: _Working) -> str:
    for key, more, less in zip(_KEYS, upper.values, lower.values, strict=True):
        if more != less:
            places = next(
                (places for places in range(2, 12) if rounded(more, places) != rounded(less, places)), 12
            )
            return say(
                "{player} is above {opponent} on {criterion}, {own} to {theirs}.",
                player=upper.name,
                opponent=lower.name,
                criterion=key,
                own=rounded(more, places),
                theirs=rounded(less, places),
            )
    return say("{player} and {opponent} are level on everything.", player=upper.name, opponent=lower.name)


def _contributions(player: _Working) -> Section:
    points, berger, buchholz, median = player.values
    rows, names = [], []
    for round_, outcome in enumerate(player.outcomes):
        term = rounded(player.terms[round_])
        score = "-" if round_ in player.blank else rounded(player.scores[round_])
        shown = f"({term})" if round_ in player.dropped else term
        rows.append((str(round_ + 1), score, rounded(player.weights[round_]), shown))
        names.append(_ROUNDS[outcome]())
    return Section(
        f"{player.name}: SB {rounded(berger)}" if player.name else f"SB {rounded(berger)}",
        (
            say(
                "{amount}, Buchholz {buchholz}, median Buchholz {median}.",
                amount=amount(points),
                buchholz=rounded(buchholz),
                median=rounded(median),
            ),
        ),
        Table((say("R", "column: round"), OPP(), "×", "SB"), tuple(rows), tuple(names)),
    )


def _notes(
    players: list[_Working], points: Points, rule: Unplayed, factors: bool, drop: int
) -> Iterator[str]:
    if len({len(player.outcomes) for player in players}) > 1:
        yield say(
            "The players have different numbers of rounds. Write a missed round as {example}.",
            example="zero bye",
        )
    weight = local("1/0.5/0" if factors else str(points))
    yield say(
        "SB adds up each opponent's score ({column}) times {points} for a win, a draw and a loss.",
        column=OPP,
        points=weight,
    )
    yield say("Buchholz adds up the scores alone; the median leaves out the lowest and the highest.")
    outcomes = {outcome for player in players for outcome in player.outcomes}
    if not all(outcome.played for outcome in outcomes):
        yield _POLICIES[rule.policy](score=rounded(rule.score))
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
