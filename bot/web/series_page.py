"""A series: those of its leagues whose page is on, and the ratings and titles of their people."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.web.templating import fill
from bot.web.words import public
from core.league.careers.series import Series
from core.league.careers.summary import Summary, Tally
from core.league.careers.tables import Ranked, tables
from core.ratings import Rating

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
    tally: Tally
    leagues: int
    titles: int
    lower_titles: int


def as_html(name: str, series: Series, keys: Mapping[int, str]) -> bytes:
    """`keys` are the addresses of the leagues that may be shown."""
    seasons = [[_division(it, keys[it.league]) for it in own if it.league in keys] for own in series.seasons]
    leaderboard, all_time = tables(series, keys)
    return fill(
        "series.html",
        name=public(name),
        seasons=[it for it in reversed(seasons) if it],
        leaderboard=list(map(_line, leaderboard[:MOST])),
        all_time=list(map(_line, all_time[:MOST])),
        people=leaderboard[0].among if leaderboard else 0,
        cut_short=len(leaderboard) > MOST,
    )


def _division(summary: Summary, key: str) -> Division:
    finishes = summary.table
    leaders = [public(it.name) for it in finishes if (it.title if summary.ended else it.rank == 1)]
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
    it = ranked.career
    return Line(ranked.rank, public(it.name), it.rating, it.tally, len(it.spells), it.titles, it.lower_titles)
