"""/schedule: offering a time, accepting it, and turning up."""

from discord.ext import commands

from bot.cogs.games import scheduling_cards
from bot.cogs.games.match_controls import claim_row
from bot.interactions.access import Access
from bot.interactions.choosing import chosen_game
from bot.interactions.commands import command
from bot.interactions.context import REMEDIES, Answer, Context
from bot.interactions.options import OwnGame, Zone
from bot.interactions.proposals import keeping
from bot.interactions.router import button
from bot.render.message import Form, Message, action
from bot.render.text import when
from bot.service import now
from bot.views.buttons import match_button, report_button
from bot.writer import Batch
from core.league.change import Change
from core.league.model import Game
from core.league.rules import scheduling
from core.times import ZoneNeeded, parse_times, parse_zone
from storage import accounts


class Scheduling(commands.Cog):
    @command(Access.PLAYER, opens_form=True)
    async def schedule(
        self, ctx: Context, when: str, timezone: Zone | None = None, game: OwnGame | None = None
    ) -> Answer:
        """Offer your opponent a time, or several

        Args:
            when: Like "sat 7pm", "sat 7pm or sun 3pm" or "sat 14:00-18:00", in your own time
            timezone: Yours, to set or change it; it is remembered
        """
        meant, _ = ctx.preview(scheduling.game_to_arrange, await chosen_game(ctx, game))
        async with keeping(
            ctx, action("ask_time", ctx.league.id, meant.id), {"when": when, "timezone": timezone}
        ):
            try:
                return await propose(ctx, meant.id, when, timezone)
            except ZoneNeeded:
                return await ask_time(ctx, meant.id, when)


REMEDIES[scheduling.DeadlineGone] = lambda ctx, refusal: [match_button(ctx.league, refusal.game.id)]


async def zone_of(ctx: Context, entry: int) -> str | None:
    """Somebody else's only if they have taken part in this server."""
    reader, account = ctx.service.reader, ctx.league.player(entry).account or 0
    if account != ctx.member.account and not await accounts.has_taken_part(reader, account, ctx.guild.id):
        return None
    return await accounts.zone(reader, account)


@button("ask_time", Access.PLAYER, opens_form=True)
async def ask_time(ctx: Context, game_id: int | None, typed: str = "") -> Form:
    game, entry = ctx.preview(scheduling.game_to_arrange, game_id)
    return scheduling_cards.time_form(ctx.league, game.id, await zone_of(ctx, entry), typed)


@button("propose", Access.PLAYER, opened_by="ask_time")
async def propose(ctx: Context, game_id: int | None, when: str, timezone: str | None = None) -> Message:
    game, entry = ctx.preview(scheduling.game_to_arrange, game_id)
    zones = {side: await zone_of(ctx, side) for side in game.sides}
    if timezone and timezone != zones[entry]:
        zones[entry] = await _remember(ctx, parse_zone(timezone))
    spans = parse_times(when, zones[entry], now())

    def offer(change: Change) -> Game:
        scheduling.note_zones(change, zones)
        return scheduling.offer(change, game.id, spans)

    if asked := _about_the_room(ctx, ctx.preview(offer)):
        return asked
    offered = await ctx.apply(offer)
    return scheduling_cards.offered(ctx.league, offered, entry, spans, zones[entry])


async def _remember(ctx: Context, zone: str) -> str:
    async def job(batch: Batch) -> None:
        accounts.set_zone(batch.transaction, ctx.member.account, zone)

    await ctx.defer()
    await ctx.service.writer.submit(job)
    return zone


def _about_the_room(ctx: Context, after: Game) -> Message | None:
    """The question to ask first, if a step would agree a time that leaves no room to play."""
    agreed = after.agreed
    is_new = agreed != ctx.league.games[after.id].agreed
    if agreed and is_new and scheduling.leaves_no_room(ctx.league, after, agreed.time):
        return scheduling_cards.ask_about_the_room(ctx.league, after, agreed)
    return None


@button("accept", Access.PLAYER)
async def accept(ctx: Context, game_id: int, offer: int, time: int | None = None) -> Message:
    asked = _about_the_room(ctx, ctx.preview(scheduling.accept, game_id, offer, time))
    return asked or await agree(ctx, game_id, offer, time)


@button("agree", Access.PLAYER, in_place=True)
async def agree(ctx: Context, game_id: int, offer: int, time: int | None) -> Message:
    game = await ctx.apply(scheduling.accept, game_id, offer, time)
    assert game.agreed
    return Message(f"Agreed: {when(game.agreed.time)}.")


@button("arrive", Access.PLAYER)
async def arrive(ctx: Context, game_id: int) -> Message:
    game = await ctx.apply(scheduling.arrive, game_id)
    entry = ctx.member.side_in(ctx.league).id
    buttons = [report_button(ctx.league, game), *claim_row(ctx.league, game, [entry], now())]
    return Message("Noted, and your opponent is told.", rows=[buttons])
