"""Turning pages and trying results. Anyone may, and always gets a private copy."""

from collections.abc import Callable

from bot.cogs.ratings.buttons import profile_of
from bot.cogs.standings import cards
from bot.cogs.standings import crosstable as charts
from bot.cogs.standings import season as season_card
from bot.cogs.standings import whatif as whatif_card
from bot.cogs.standings import why as why_card
from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Form, Message
from bot.views.standings import NOW
from core.league.lookup import game_by_id, require_round
from core.league.results import Verdict, parse_score

NOBODY = 0


@button("standings", Access.ANYONE, in_place=True)
async def standings(ctx: Context, after_round: int, page: int) -> Message:
    return await _table(ctx, cards.standings, after_round, page)


@button("class_table", Access.ANYONE, in_place=True)
async def class_table(ctx: Context, after_round: int, under: int, page: int = 0) -> Message:
    return await _table(ctx, cards.class_table, after_round, under, page)


@button("find_me", Access.PLAYER, in_place=True)
async def find_me(ctx: Context, after_round: int) -> Message:
    return await _table(ctx, cards.standings, after_round, 0, ctx.member.entry_in(ctx.league).id)


@button("standings_picture", Access.ANYONE, in_place=True)
async def standings_picture(ctx: Context, after_round: int, page: int) -> Message:
    return await _table(ctx, cards.standings_picture, after_round, page)


@button("picture_me", Access.PLAYER, in_place=True)
async def picture_me(ctx: Context, after_round: int) -> Message:
    return await _table(ctx, cards.standings_picture, after_round, 0, ctx.member.entry_in(ctx.league).id)


@button("season", Access.ANYONE, in_place=True)
async def season(ctx: Context, entry: int, page: int) -> Message:
    profile = await profile_of(ctx, entry) if ctx.league.home.series else None
    return await ctx.bot.turns.run(season_card.season, ctx.league, entry, page, profile)


@button("crosstable", Access.ANYONE, in_place=True)
async def crosstable(ctx: Context, after_round: int, page: int, across: int) -> Message:
    return await _table(ctx, charts.crosstable, after_round, page, across)


@button("crosstable_me", Access.PLAYER, in_place=True)
async def crosstable_me(ctx: Context, after_round: int, across: int) -> Message:
    return await _table(ctx, charts.crosstable, after_round, 0, across, ctx.member.entry_in(ctx.league).id)


async def _table(ctx: Context, card: Callable[..., Message], after_round: int, *place: int) -> Message:
    if after_round != NOW:
        require_round(ctx.league, after_round)
    return await ctx.bot.turns.run(card, ctx.league, after_round, *place)


@button("why", Access.ANYONE, in_place=True)
async def why(ctx: Context, entry: int, versus: int, section: int) -> Message:
    return await ctx.bot.turns.run(why_card.why, ctx.league, entry, versus, section)


@button("why_me", Access.PLAYER)
async def why_me(ctx: Context) -> Message:
    return await why(ctx, ctx.member.entry_in(ctx.league).id, NOBODY, 0)


@button("whatif", Access.ANYONE, in_place=True)
async def whatif(ctx: Context, tried: str, focus: int) -> Message:
    own = ctx.league.entry_of(ctx.member.account)
    guesses = whatif_card.unpacked(ctx.league, tried)
    return await ctx.bot.turns.run(whatif_card.whatif, ctx.league, guesses, focus, own.id if own else None)


@button("guess", Access.ANYONE, in_place=True)
async def guess(ctx: Context, tried: str, game: int, verdict: Verdict, score: str | None = None) -> Message:
    return await whatif(ctx, tried + whatif_card.packed({game: verdict.result(score)}), 0)


@button("ask_guess", Access.ANYONE, opens_form=True)
async def ask_guess(ctx: Context, tried: str, game: int) -> Form:
    return whatif_card.score_form(ctx.league, tried, game_by_id(ctx.league, game))


@button("guess_score", Access.ANYONE, in_place=True, opened_by="ask_guess")
async def guess_score(ctx: Context, tried: str, game: int, score: str) -> Message:
    return await guess(ctx, tried, game, Verdict.of(parse_score(score)), score)
