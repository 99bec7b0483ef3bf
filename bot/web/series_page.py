"""A series: those of its leagues whose page is on, and the ratings and titles of their people."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.web.templating import fill
from bot.web.words import public
from core.league.careers.series import Series
from core.league.careers.summary import Summary
from core.league.careers.tables import Ranked, tables
from core.ratings import Rating
from core.scoring.season import WonDrawnLost

MOST = 500  # lines in each table


class Division(NamedTuple):
    name: str
    key: str
    level: int | None
    ended: bool
    players: int
    of_teams: bool
    leaders: list[str]  # the winners, once it has ended


class Line(NamedTuple):
    """A career without its `who`, which may be a Discord ID."""

    rank: int
    name: str
    rating: Rating | None
    tally: WonDrawnLost
    leagues: int
    titles: int
    lower_titles: int


def as_html(name: str, series: Series, keys: Mapping[int, str]) -> bytes:
    """`keys` are the addresses of the leagues that may be shown."""
    seasons = [
        [_division(summary, keys[summary.league]) for summary in own if summary.league in keys]
        for own in series.seasons
    ]
    leaderboard, all_time = tables(series, keys)
    return fill(
        "series.html",
        name=public(name),
        seasons=[season for season in reversed(seasons) if season],
        leaderboard=list(map(_line, leaderboard[:MOST])),
        all_time=list(map(_line, all_time[:MOST])),
        people=leaderboard[0].among if leaderboard else 0,
        cut_short=len(leaderboard) > MOST,
    )


def _division(summary: Summary, key: str) -> Division:
    finishes = summary.table
    leaders = [
        public(finish.name) for finish in finishes if (finish.title if summary.ended else finish.rank == 1)
    ]
    return Division(
        public(summary.name),
        key,
        summary.division,
        summary.ended,
        len(finishes),
        bool(summary.teams),
        leaders,
    )


def _line(ranked: Ranked) -> Line:
    career = ranked.career
    return Line(
        ranked.rank,
        public(career.name),
        career.rating,
        career.tally,
        len(career.spells),
        career.titles,
        career.lower_titles,
    )
