"""Ratings go by weeks. Without rounds, a game belongs to the week of its result."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from core.league.model import Game
from core.league.settings import DAY
from core.ratings import Rating, after_a_period, idle
from core.tournament import Outcome, RatedWeek

SCORES = {Outcome.WIN: 1.0, Outcome.DRAW: 0.5, Outcome.LOSS: 0.0}


def week_of(moment: int) -> int:
    return (moment // DAY + 3) // 7  # from Monday, as 1970 began on a Thursday


def rated_weeks(games: Iterable[Game], numbers: Mapping[int, int]) -> Iterator[RatedWeek]:
    """From these games alone. Everybody starts at 1500, so that a rating that they declare buys no rank."""
    weeks = defaultdict(list)
    for game in games:
        if game.decision and game.decision.result.played:
            score = SCORES[game.decision.result.first]
            weeks[week_of(game.result_at)].append((numbers[game.first], numbers[game.second], score))
    latest: dict[int, tuple[int, Rating]] = {}
    for week, played in sorted(weeks.items()):
        counts = Counter(side for first, second, _ in played for side in (first, second))
        before = {
            player: idle(latest[player][1], week - latest[player][0] - 1) if player in latest else Rating()
            for player in counts
        }
        for player, rating in after_a_period(before, played).items():
            latest[player] = week, rating
            yield RatedWeek(player, counts[player], round(rating.rating))
