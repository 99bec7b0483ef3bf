"""Turning the pages of the tables and of a career, which show only the leagues that the asker may know."""

from bot.cogs.ratings import cards
from bot.cogs.ratings.cards import Board
from bot.cogs.ratings.career import Profile, career_card, profile
from bot.interactions.access import Access
from bot.interactions.choosing import known_leagues
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Message
from bot.series_ratings import series_of
from core.league.careers.digest import Who, rated_as
from core.league.careers.series import Series


@button("ratings", Access.ANYONE, in_place=True)
async def ratings(ctx: Context, board: Board, page: int | None) -> Message:
    series, known = await _series(ctx)
    return await ctx.bot.turns.run(
        cards.table_card, ctx.league, series, known, _asker(ctx, series), board, page
    )


@button("ratings_me", Access.ANYONE, in_place=True)
async def ratings_me(ctx: Context, board: Board) -> Message:
    return await ratings(ctx, board, None)


@button("career", Access.ANYONE, in_place=True)
async def career(ctx: Context, entry: int, page: int) -> Message:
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
    known = {it.id for it in await known_leagues(ctx)}
    return await series_of(ctx.service, ctx.league), known
