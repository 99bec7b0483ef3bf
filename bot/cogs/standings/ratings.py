"""/ratings: the leaderboard, the all-time table and careers, of the leagues that the asker may know."""

from collections.abc import Callable, Container, Sequence
from enum import Enum
from fractions import Fraction
from typing import NamedTuple

from discord.ext import commands

from bot.interactions.access import Access
from bot.interactions.choosing import known_leagues
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.pictures.values import Curve, Name, Picture, Reading
from bot.render.message import Button, Message, action, card, more
from bot.render.paging import Page, arrows, height, screenfuls
from bot.render.table import table
from bot.render.text import escape
from bot.series_ratings import series_of
from bot.views.people import name
from bot.views.standings import GAMES_HEAD
from core.errors import Refusal
from core.language import Saying, say
from core.league.careers.series import Series, Step
from core.league.careers.summary import Who, rated_as
from core.league.careers.tables import Career, Ranked, Spell, career_of, head_to_head, tables
from core.league.state import League
from core.numbers import figures, say_n
from core.ratings import Rating
from core.scoring.season import WonDrawnLost

PROVISIONAL = Saying("?: provisional, after too few recent games")
_ROWS = 20


class Listing(Enum):
    RATINGS = "ratings"
    ALL_TIME = "all-time"


class _Column(NamedTuple):
    head: Saying
    cell: Callable[[Career], str]
    meaning: Saying | None = None


_TITLES = {Listing.RATINGS: Saying("Ratings"), Listing.ALL_TIME: Saying("All-time table")}
_GAMES = _Column(GAMES_HEAD, lambda career: str(career.tally.games), Saying("games played"))
_RATING = _Column(
    Saying("Rating", "a column's head for a player's strength, up to 7 letters"),
    lambda career: figure(career.rating, " "),
)
_TOP = _Column(
    Saying("T", "a column's head for titles won, 1 letter"),
    lambda career: str(career.titles),
    Saying("titles", "championships won"),
)
_LOWER = _Column(
    Saying("LT", "a column's head for titles in lower divisions, 2 letters"),
    lambda career: str(career.lower_titles),
    Saying("titles in lower divisions"),
)
_POINTS = _Column(
    Saying("Pts", "a column's head for points, up to 3 letters"),
    lambda career: figures([Fraction(career.tally.half_points, 2)])[0],
    Saying("1 a win, ½ a draw"),
)

_UNDER_THE_CHART = 18  # lines of a phone's screen


class Profile(NamedTuple):
    career: Career
    steps: list[Step]
    against: (
        WonDrawnLost | None
    )  # the asker's results against them, if the asker is another player of the series


class Ratings(commands.Cog):
    @command(Access.ANYONE)
    async def ratings(self, ctx: Context) -> Message:
        """Show the ratings and the all-time table, over every season"""
        return await ratings(ctx, Listing.RATINGS, 0)


@button("ratings", Access.ANYONE, in_place=True)
async def ratings(ctx: Context, board: Listing, page: int | None) -> Message:
    if ctx.league.settings.has_pods and board is Listing.RATINGS:
        raise Refusal(
            say("Ratings are worked out from games of two, and this league plays at tables of several.")
        )
    series, known = await _series(ctx)
    return await ctx.bot.turns.run(table_card, ctx.league, series, known, _asker(ctx, series), board, page)


@button("ratings_me", Access.ANYONE, in_place=True)
async def ratings_me(ctx: Context, board: Listing) -> Message:
    return await ratings(ctx, board, None)


@button("career", Access.ANYONE, in_place=True)
async def show_career(ctx: Context, entry: int, page: int) -> Message:
    return career_card(ctx.league, rated_as(ctx.league, entry), await profile_of(ctx, entry), page)


async def profile_of(ctx: Context, entry: int) -> Profile | None:
    series, known = await _series(ctx)
    return await ctx.bot.turns.run(
        profile, series, known, series.who_is(ctx.league, rated_as(ctx.league, entry)), _asker(ctx, series)
    )


def _asker(ctx: Context, series: Series) -> Who:
    own = ctx.league.side_of(ctx.member.account)
    return series.who_is(ctx.league, own.id) if own else ctx.member.account


async def _series(ctx: Context) -> tuple[Series, set[int]]:
    known = {listing.id for listing in await known_leagues(ctx)}
    return await series_of(ctx.service, ctx.league), known


def figure(rating: Rating | None, if_sure: str = "") -> str:
    return f"{round(rating.rating)}{'?' if rating.provisional else if_sure}" if rating else ""


def series_name(league: League) -> str:
    return escape(league.home.series or league.home.name)


def table_card(
    league: League, series: Series, known: Container[int], asker: Who, board: Listing, page: int | None
) -> Message:
    """Without a page, it shows the one that the asker is on."""
    both = tables(series, known)
    ranked = both.leaderboard if board is Listing.RATINGS else both.all_time
    if not ranked:
        return Message(
            say(
                "**{series}** has no ratings yet. "
                "They start with the first game that is played: forfeits and byes do not count.",
                series=series_name(league),
            )
        )
    own = next((place for place, placed in enumerate(ranked) if placed.career.who == asker), None)
    shown = Page(ranked, (own or 0) // _ROWS if page is None else page, _ROWS)
    columns = _columns(board, ranked)
    rows = [[str(rank), *(column.cell(career) for column in columns)] for rank, career, _ in shown.items]
    careers = [placed.career for placed in shown.items]
    unsure = board is Listing.RATINGS and any(
        career.rating and career.rating.provisional for career in careers
    )
    legend = [
        PROVISIONAL() if unsure else "",
        *(f"{column.head}: {column.meaning}" for column in columns if column.meaning),
    ]
    embed = card(
        f"{_TITLES[board]} · {series_name(league)}",
        table(["#", *(column.head() for column in columns)], rows, [career.name for career in careers]),
        footer=" · ".join(filter(None, [shown.label, *legend])),
    )
    other = Listing.ALL_TIME if board is Listing.RATINGS else Listing.RATINGS
    buttons = [Button(_TITLES[other](), action("ratings", league.id, other, 0))]
    if own is not None and shown.count > 1:
        buttons.append(Button(say("Find me"), action("ratings_me", league.id, board)))
    turns = arrows(shown.buttons(lambda to: action("ratings", league.id, board, to)))
    return Message(
        ""
        if own is None
        else say("You are at rank **{rank}** of {count}.", rank=ranked[own].rank, count=ranked[own].among),
        embed,
        [buttons, turns, more(say("Somebody's career"), list(map(_to_career, careers)))],
    )


def _columns(board: Listing, ranked: Sequence[Ranked]) -> list[_Column]:
    if board is Listing.RATINGS:
        return [_RATING, _GAMES]
    if any(placed.career.lower_titles for placed in ranked):
        return [_TOP, _LOWER, _POINTS, _GAMES]
    return [_TOP, _POINTS, _GAMES]


def _to_career(career: Career) -> Button:
    latest = career.spells[-1]
    return Button(career.name, action("career", latest.league.league, latest.finish.entry, 0))


def profile(series: Series, known: Container[int], who: Who, asker: Who) -> Profile | None:
    if not (career := career_of(series, known, who)):
        return None
    own = career_of(series, known, asker) if asker != who else None
    steps = [step for step in series.steps.get(who, ()) if step.league in known]
    return Profile(career, steps, head_to_head(own, who) if own else None)


def summary(shown: Profile) -> list[str]:
    career, against = shown.career, shown.against
    facts = [
        say("Series rating **{rating}**", rating=figure(career.rating)) if career.rating else "",
        say_n("{count} season", "{count} seasons", len(career.spells)),
        say_n("{count} title", "{count} titles", career.titles) if career.titles else "",
        say_n("{count} lower-division title", "{count} lower-division titles", career.lower_titles)
        if career.lower_titles
        else "",
    ]
    lines = [" · ".join(filter(None, facts))]
    if against:
        lines.append(
            say("You against them: {record}", record=_record(against))
            if against.games
            else say("You have not played them.")
        )
    return lines


def career_card(league: League, entry: int, shown: Profile | None, page: int) -> Message:
    ways = [
        Button(say("Round by round"), action("season", league.id, entry, 0)),
        *[Button(say("Ratings"), action("ratings", league.id, Listing.RATINGS, 0))]
        * (not league.settings.has_pods),
    ]
    if not shown:
        return Message(
            say(
                "{player} has no career in **{series}** to show.",
                player=name(league, entry),
                series=series_name(league),
            ),
            rows=[ways],
        )
    career = shown.career
    top = "\n".join([*summary(shown), say("In all: {record}", record=_record(career.tally)), ""])
    spells = [_spell(*numbered) for numbered in enumerate(career.spells, 1)][::-1]
    pages = Page(screenfuls(spells, _UNDER_THE_CHART - height(top)), page, 1)
    unsure = PROVISIONAL() if career.rating and career.rating.provisional else ""
    embed = card(
        f"{name(league, entry)} · {series_name(league)}",
        top,
        *pages.items[0],
        footer=" · ".join(filter(None, (pages.label, unsure))),
    )
    turns = pages.buttons(lambda to: action("career", league.id, entry, to))
    return Message(embed=embed, rows=[ways, turns], picture=rating_chart(shown))


def _record(tally: WonDrawnLost) -> str:
    won = say_n("{count} won", "{count} won", tally.wins)
    drawn = say_n("{count} drawn", "{count} drawn", tally.draws) if tally.draws else ""
    lost = say_n("{count} lost", "{count} lost", tally.losses)
    return ", ".join(filter(None, (won, drawn, lost)))


def _spell(number: int, spell: Spell) -> str:
    league, finish = spell.league, spell.finish
    division = say("division {number}", number=league.division) if league.division else ""
    team = (
        say("with {team}", "the team that they played for", team=escape(finish.team)) if finish.team else ""
    )
    heading = " · ".join(filter(None, (f"`{number}` **{escape(league.name)}**", division)))
    return f"{heading}\n" + " · ".join(filter(None, (_place(spell), team, _record(finish.tally))))


def _place(spell: Spell) -> str:
    league, finish = spell.league, spell.finish
    if not (finish.rank or finish.team):
        return say("a substitute") if league.teams else say("gave up the seat")
    if finish.title:
        return "🏆 " + say("champion") if spell.top else "🏅 " + say("division winner")
    if league.ended:
        shared, own = Saying("shared rank {rank} of {count}"), Saying("rank {rank} of {count}")
    else:
        shared, own = Saying("shared rank {rank} of {count} so far"), Saying("rank {rank} of {count} so far")
    return (shared if finish.shared else own)(rank=finish.rank, count=finish.among)


def rating_chart(shown: Profile) -> Picture | None:
    career = shown.career
    if not shown.steps:
        return None
    numbers = {spell.league.league: number for number, spell in enumerate(career.spells, 1)}
    readings = [
        Reading(numbers[step.league], round(step.rating.rating), round(step.rating.deviation))
        for step in shown.steps
    ]
    last_ratings = {reading.season: reading.rating for reading in readings}
    ends = [f"{season}: {rating}" for season, rating in last_ratings.items()]
    return Picture(
        "rating.png",
        Name(career.name, career.spells[-1].finish.number),
        say("Rating after each week played, by season"),
        Curve(readings),
        [say("The band is how unsure it is: one deviation either way.")],
        say(
            "{player}. Rating after season {ratings}.",
            "ratings is like 1: 1500; 2: 1620",
            player=career.name,
            ratings="; ".join(ends[-20:]),
        ),
    )
