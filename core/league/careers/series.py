"""A series' ratings, replayed from its first game."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from msgspec import Struct

from core.league.careers.lineage import lineages, under_founders
from core.league.careers.summary import Played, Summary, Who, given_rating, who_is
from core.league.state import League
from core.ratings import Rating, after_a_period, idle

Season = Sequence[Summary]  # from the top division down
Period = list[tuple[Summary, Played]]


class Step(Struct, frozen=True, gc=False):
    """Somebody's rating after a period in which they played."""

    period: int
    league: int
    rating: Rating


class Series(NamedTuple):
    seasons: Sequence[Season]  # oldest first
    steps: dict[Who, list[Step]]
    period: int  # the latest
    founders: dict[Who, Who]  # by team, the one that began its career

    def who_is(self, league: League, entry: int) -> Who:
        own = who_is(league, entry)
        return self.founders.get(own, own)

    def rating(self, who: Who) -> Rating | None:
        steps = self.steps.get(who)
        return idle(steps[-1].rating, self.period - steps[-1].period) if steps else None


def replay(seasons: Sequence[Season]) -> Series:
    """Idle weeks are made up for when somebody next plays, so the cost follows the games alone."""
    founders = lineages([summary for season in seasons for summary in season])
    seasons = [[under_founders(summary, founders) for summary in season] for season in seasons]
    steps: dict[Who, list[Step]] = {}
    period = 0
    for period, games in _periods(seasons):
        leagues: dict[Who, Summary] = {}
        for summary, game in games:
            leagues.setdefault(game.first, summary)
            leagues.setdefault(game.second, summary)
        before = {
            who: _entering(period, steps.setdefault(who, []), own.given.get(who))
            for who, own in leagues.items()
        }
        played = ((game.first, game.second, game.first_score) for _, game in games)
        for who, rating in after_a_period(before, played).items():
            steps[who].append(Step(period, leagues[who].league, rating))
    return Series(seasons, steps, period, founders)


def _entering(period: int, past: Sequence[Step], given: int | None) -> Rating:
    if past:
        return idle(past[-1].rating, period - past[-1].period - 1)
    return Rating(given) if given else Rating()


def _periods(seasons: Sequence[Season]) -> Iterator[tuple[int, Period]]:
    """A week each. A season follows the one before whatever the calendar says, as imports need."""
    period, latest = 0, None
    for season in seasons:
        weeks: dict[int, Period] = defaultdict(list)
        for summary in season:
            for game in summary.games:
                weeks[game.week].append((summary, game))
        for week in sorted(weeks):
            period += 1 if latest is None else max(1, week - latest)
            latest = week
            yield period, weeks[week]


def by_rating(series: Series, league: League) -> tuple[int, ...]:
    """The league's entries, best first. Newcomers stand at the rating that they gave, or else last.

    A team with boards stands at the mean of its regulars.
    """

    def strength(entry: int) -> float | None:
        if league.settings.has_boards and entry in league.teams:
            rated = list(filter(None, map(strength, league.teams[entry].members[: league.settings.boards])))
            return fmean(rated) if rated else None
        own = series.rating(series.who_is(league, entry))
        return own.rating if own else given_rating(league, entry)

    ratings = {entry: strength(entry) for entry in league.entries}
    return tuple(sorted(ratings, key=lambda entry: (ratings[entry] is None, -(ratings[entry] or 0))))
