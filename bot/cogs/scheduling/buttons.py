"""Offering a time, accepting it, and turning up."""

from bot.cogs.scheduling import cards
from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Form, Message
from bot.render.text import when
from bot.service import now
from bot.writer import Batch
from core.league.rules import results as result_rules
from core.league.rules import scheduling
from core.times import parse_when, parse_zone
from storage import accounts


async def zone_of(ctx: Context) -> str | None:
    return await accounts.zone(ctx.service.reader, ctx.member.account)


@button("ask_time", Access.PLAYER, opens_form=True)
async def ask_time(ctx: Context, game_id: int | None, typed: str = "") -> Form:
    game, _ = ctx.preview(result_rules.open_game, game_id)
    return cards.time_form(ctx.league, game.id, await zone_of(ctx) is None, typed)


@button("propose", Access.PLAYER)
async def propose(ctx: Context, game_id: int | None, when: str, timezone: str | None = None) -> Message:
    zone = await _remember(ctx, parse_zone(timezone)) if timezone else await zone_of(ctx)
    time = parse_when(when, zone, now())
    game = await ctx.apply(scheduling.offer, game_id, time)
    return cards.offered(ctx.league, game, time, zone)


async def _remember(ctx: Context, zone: str) -> str:
    async def job(batch: Batch) -> None:
        accounts.set_zone(batch.transaction, ctx.member.account, zone)

    await ctx.defer()
    await ctx.service.writer.submit(job)
    return zone


@button("accept", Access.PLAYER)
async def accept(ctx: Context, game_id: int, offer: int) -> Message:
    game = await ctx.apply(scheduling.accept, game_id, offer)
    assert game.agreed
    return Message(f"Agreed: {when(game.agreed.time)}.")


@button("arrive", Access.PLAYER)
async def arrive(ctx: Context, game_id: int) -> Message:
    await ctx.apply(scheduling.arrive, game_id)
    return Message("Noted, and your opponent is told. If they do not come, use `/noshow`.")
