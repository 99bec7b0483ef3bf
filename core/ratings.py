"""Glicko-2, after Glickman's "Example of the Glicko-2 system", whose letters these are."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import exp, log, pi, sqrt
from typing import NamedTuple, TypeVar

K = TypeVar("K")

MOST_DEVIATION = 350.0
PROVISIONAL_ABOVE = 110
_SCALE, _TAU, _TOLERANCE = 173.7178, 0.5, 0.000001
_LONGEST_STEP, _MOST_VOLATILITY = 700, 0.1
_LONGEST_ODDS = 30  # as a logarithm; much beyond it, an expected score rounds to 1 and leaves no variance


class Rating(NamedTuple):
    rating: float = 1500.0
    deviation: float = MOST_DEVIATION
    volatility: float = 0.06

    @property
    def provisional(self) -> bool:
        return self.deviation > PROVISIONAL_ABOVE


def glicko2(player: Rating, games: Sequence[tuple[Rating, float]]) -> Rating:
    """The rating after one period.

    A game is the opponent as the period began, and the player's score from 0 to 1.
    """
    if not games:
        return idle(player, 1)
    information = surprise = 0.0
    for opponent, score in games:
        g = 1 / sqrt(1 + 3 * (opponent.deviation / _SCALE / pi) ** 2)
        odds = g * (player.rating - opponent.rating) / _SCALE
        expected = 1 / (1 + exp(-max(-_LONGEST_ODDS, min(odds, _LONGEST_ODDS))))
        information += g * g * expected * (1 - expected)
        surprise += g * (score - expected)
    phi_squared = (player.deviation / _SCALE) ** 2
    sigma = _volatility(player.volatility, phi_squared + 1 / information, surprise / information)
    phi_squared = 1 / (1 / (phi_squared + sigma * sigma) + information)
    deviation = min(_SCALE * sqrt(phi_squared), MOST_DEVIATION)
    return Rating(player.rating + _SCALE * phi_squared * surprise, deviation, sigma)


def after_a_period(before: Mapping[K, Rating], games: Iterable[tuple[K, K, float]]) -> dict[K, Rating]:
    """The new rating of whoever played. Each game is two players, and the first one's score."""
    met: dict[K, list[tuple[Rating, float]]] = defaultdict(list)
    for first, second, score in games:
        met[first].append((before[second], score))
        met[second].append((before[first], 1 - score))
    return {player: bounded(before[player], glicko2(before[player], own)) for player, own in met.items()}


def bounded(before: Rating, after: Rating) -> Rating:
    """Several great upsets in one period make Glicko-2 overshoot, and its volatility can then run away."""
    rating = max(before.rating - _LONGEST_STEP, min(after.rating, before.rating + _LONGEST_STEP))
    return Rating(rating, after.deviation, min(after.volatility, _MOST_VOLATILITY))


def idle(player: Rating, periods: int) -> Rating:
    """The rating after that many periods without a game."""
    deviation = sqrt(player.deviation**2 + periods * (_SCALE * player.volatility) ** 2)
    return Rating(player.rating, min(deviation, MOST_DEVIATION), player.volatility)


def _volatility(sigma: float, spread: float, delta: float) -> float:
    """Step 5, by the Illinois method. `spread` is φ² + v."""
    start, excess = log(sigma * sigma), delta * delta - spread

    def f(x: float) -> float:
        power = exp(x)
        return power * (excess - power) / (2 * (spread + power) ** 2) - (x - start) / _TAU**2

    a, b = start, log(excess) if excess > 0 else start - _TAU
    while excess <= 0 and f(b) < 0:
        b -= _TAU
    f_a, f_b = f(a), f(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        a, f_a = (b, f_b) if f_c * f_b <= 0 else (a, f_a / 2)
        b, f_b = c, f_c
    return exp(a / 2)
