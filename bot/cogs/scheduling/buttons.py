"""Offering a time, accepting it, and turning up."""

from bot.cogs.results.cards import report_button
from bot.cogs.scheduling import cards
from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Form, Message
from bot.render.text import when
from bot.service import now
from bot.writer import Batch
from core.league.change import Change
from core.league.model import Game
from core.league.rules import scheduling
from core.league.rules.results import reports
from core.times import parse_times, parse_zone
from storage import accounts


async def zone_of(ctx: Context, entry: int) -> str | None:
    return await accounts.zone(ctx.service.reader, ctx.league.player(entry).account or 0)


@button("ask_time", Access.PLAYER, opens_form=True)
async def ask_time(ctx: Context, game_id: int | None, typed: str = "") -> Form:
    game, entry = ctx.preview(reports.open_game, game_id)
    return cards.time_form(ctx.league, game.id, await zone_of(ctx, entry), typed)


@button("propose", Access.PLAYER, opened_by="ask_time")
async def propose(ctx: Context, game_id: int | None, when: str, timezone: str | None = None) -> Message:
    game, entry = ctx.preview(reports.open_game, game_id)
    zones = {side: await zone_of(ctx, side) for side in game.sides}
    if timezone and timezone != zones[entry]:
        zones[entry] = await _remember(ctx, parse_zone(timezone))
    spans = parse_times(when, zones[entry], now())

    def offer(change: Change) -> Game:
        scheduling.note_zones(change, zones)
        return scheduling.offer(change, game.id, spans)

    offered = await ctx.apply(offer)
    return cards.offered(ctx.league, offered, entry, spans, zones[entry])


async def _remember(ctx: Context, zone: str) -> str:
    async def job(batch: Batch) -> None:
        accounts.set_zone(batch.transaction, ctx.member.account, zone)

    await ctx.defer()
    await ctx.service.writer.submit(job)
    return zone


@button("accept", Access.PLAYER)
async def accept(ctx: Context, game_id: int, offer: int, time: int | None = None) -> Message:
    game = await ctx.apply(scheduling.accept, game_id, offer, time)
    assert game.agreed
    return Message(f"Agreed: {when(game.agreed.time)}.")


@button("arrive", Access.PLAYER)
async def arrive(ctx: Context, game_id: int) -> Message:
    game = await ctx.apply(scheduling.arrive, game_id)
    buttons = [report_button(ctx.league, game), cards.claim_button(ctx.league, game)]
    return Message("Noted, and your opponent is told.", rows=[buttons])
