"""The leaderboard and the all-time table."""

from collections.abc import Callable, Container, Sequence
from enum import Enum
from fractions import Fraction
from typing import NamedTuple

from bot.render.message import Button, Message, action, card, more
from bot.render.paging import Page, arrows
from bot.render.table import table
from bot.render.text import escape
from core.league.careers.digest import Who
from core.league.careers.series import Series
from core.league.careers.tables import Career, Ranked, tables
from core.league.state import League
from core.numbers import figures
from core.ratings import Rating

PROVISIONAL = "?: provisional, after too few recent games"
_ROWS = 20


class Board(Enum):
    RATINGS = "ratings"
    ALL_TIME = "all-time"


class _Column(NamedTuple):
    head: str
    cell: Callable[[Career], str]
    meaning: str


_TITLES = {Board.RATINGS: "Ratings", Board.ALL_TIME: "All-time table"}
_GAMES = _Column("G", lambda it: str(it.tally.games), "G: games played")
_RATING = _Column("Rating", lambda it: figure(it.rating, " "), "")
_TOP = _Column("T", lambda it: str(it.titles), "T: titles")
_LOWER = _Column("LT", lambda it: str(it.lower_titles), "LT: titles in lower divisions")
_POINTS = _Column("Pts", lambda it: figures([Fraction(it.tally.half_points, 2)])[0], "Pts: 1 a win, ½ a draw")


def figure(rating: Rating | None, if_sure: str = "") -> str:
    return f"{round(rating.rating)}{'?' if rating.provisional else if_sure}" if rating else ""


def series_name(league: League) -> str:
    return escape(league.home.series or league.home.name)


def table_card(
    league: League, series: Series, known: Container[int], asker: Who, board: Board, page: int | None
) -> Message:
    """Without a page, the one that the asker is on."""
    both = tables(series, known)
    ranked = both.leaderboard if board is Board.RATINGS else both.all_time
    if not ranked:
        return Message(
            f"**{series_name(league)}** has no ratings yet. They start with the first game that is played: "
            "forfeits and byes do not count."
        )
    own = next((place for place, it in enumerate(ranked) if it.career.who == asker), None)
    shown = Page(ranked, (own or 0) // _ROWS if page is None else page, _ROWS)
    columns = _columns(board, ranked)
    rows = [[str(rank), *(it.cell(career) for it in columns)] for rank, career, _ in shown.items]
    careers = [it.career for it in shown.items]
    unsure = board is Board.RATINGS and any(it.rating and it.rating.provisional for it in careers)
    legend = [PROVISIONAL if unsure else "", *(it.meaning for it in columns)]
    embed = card(
        f"{_TITLES[board]} · {series_name(league)}",
        table(["#", *(it.head for it in columns)], rows, [it.name for it in careers]),
        footer=" · ".join(filter(None, [shown.label, *legend])),
    )
    other = Board.ALL_TIME if board is Board.RATINGS else Board.RATINGS
    buttons = [Button(_TITLES[other], action("ratings", league.id, other, 0))]
    if own is not None and shown.count > 1:
        buttons.append(Button("Find me", action("ratings_me", league.id, board)))
    turns = arrows(shown.buttons(lambda to: action("ratings", league.id, board, to)))
    return Message(
        "" if own is None else f"You are at rank **{ranked[own].rank}** of {ranked[own].among}.",
        embed,
        [buttons, turns, more("Somebody's career", list(map(_to_career, careers)))],
    )


def _columns(board: Board, ranked: Sequence[Ranked]) -> list[_Column]:
    if board is Board.RATINGS:
        return [_RATING, _GAMES]
    if any(it.career.lower_titles for it in ranked):
        return [_TOP, _LOWER, _POINTS, _GAMES]
    return [_TOP, _POINTS, _GAMES]


def _to_career(career: Career) -> Button:
    latest = career.spells[-1]
    return Button(career.name, action("career", latest.league.league, latest.finish.entry, 0))
