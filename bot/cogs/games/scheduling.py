"""/schedule: offering a time, accepting it, and turning up."""

from collections.abc import Sequence

from discord.ext import commands

from bot.cogs.games import scheduling_cards, usual_times
from bot.cogs.games.match_controls import claim_row
from bot.interactions.access import Access
from bot.interactions.choosing import chosen_game
from bot.interactions.commands import command
from bot.interactions.context import REMEDIES, Answer, Context
from bot.interactions.options import OwnGame, Player, Zone
from bot.interactions.own_choices import zone_of
from bot.interactions.proposals import keeping
from bot.interactions.router import button
from bot.render.message import Button, Message, action
from bot.render.text import escape, when
from bot.service import now
from bot.views.buttons import calendar_button, match_button, panel_button, report_button, undo_button
from bot.writer import Batch
from core.errors import Refusal
from core.language import say
from core.league.change import Change
from core.league.model import Game
from core.league.rules import scheduling, set_times
from core.league.search import find_game, find_side, game_in_round
from core.league.state import League
from core.times import Span, ZoneNeeded, parse_moment, parse_times, parse_zone
from core.typed import folded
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


class SettingTimes(commands.Cog):
    """These commands are part of /mod."""

    @command(Access.MODERATOR)
    async def time(self, ctx: Context, player: Player, when: str, opponent: Player | None = None) -> Message:
        """Set the time of a game

        Args:
            player: One of its players
            when: In the league's time zone, like sat 19:00; off takes a set time away
            opponent: Which game, if they have several open
        """
        league, entry = ctx.league, find_side(ctx.league, player)
        game = find_game(league, entry, opponent) if opponent else game_in_round(league, entry)
        time = (
            None if folded(when) in ("off", "none") else parse_moment(when, league.settings.timezone, now())
        )
        game = await ctx.apply(set_times.set_time, game.id, time)
        undo = [undo_button(league, ctx.log_number)] if ctx.league.log_length > league.log_length else []
        return Message(_time_set(ctx.league, game), rows=[[panel_button(league), *undo]])


def _time_set(league: League, game: Game) -> str:
    players = escape(league.title(game))
    if not game.agreed:
        return say("{players} have no time now. They are told.", players=players)
    return say(
        "{players} play on {time}, unless both move it. They are told.",
        players=players,
        time=when(game.agreed.time),
    )


REMEDIES[scheduling.DeadlineGone] = lambda ctx, refusal: [match_button(ctx.league, refusal.game.id)]


@button("ask_time", Access.PLAYER, opens_form=True)
async def ask_time(ctx: Context, game_id: int | None, typed: str = "") -> Answer:
    """On a public card, which can propose nothing, it leads to the player's own proposals first."""
    game, entry = ctx.preview(scheduling.game_to_arrange, game_id)
    is_public = ctx.interaction.message and not ctx.interaction.message.flags.ephemeral
    if is_public and (proposal := await usual_times.proposal_for(ctx, game, entry)).buttons:
        another = Button(say("Another time"), action("ask_time", ctx.league.id, game.id))
        return Message(proposal.line, rows=[[*proposal.buttons, another]])
    return scheduling_cards.time_form(ctx.league, game.id, await zone_of(ctx, entry), typed)


@button("propose", Access.PLAYER, opened_by="ask_time")
async def propose(ctx: Context, game_id: int | None, when: str, timezone: str | None = None) -> Message:
    game, entry = ctx.preview(scheduling.game_to_arrange, game_id)
    zones = {side: await zone_of(ctx, side) for side in game.sides}
    if timezone and timezone != zones[entry]:
        zones[entry] = await _remember(ctx, parse_zone(timezone))
    return await _offer(ctx, game, entry, zones, parse_times(when, zones[entry], now()))


@button("offer_at", Access.PLAYER)
async def offer_at(ctx: Context, game_id: int, time: int) -> Message:
    game, entry = ctx.preview(scheduling.game_to_arrange, game_id)
    if time <= now():
        raise Refusal(say("That time has passed. /match proposes others."))
    zones = {side: await zone_of(ctx, side) for side in game.sides}
    return await _offer(ctx, game, entry, zones, [(time, time)])


async def _offer(
    ctx: Context, game: Game, entry: int, zones: dict[int, str | None], spans: Sequence[Span]
) -> Message:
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
    return Message(
        say("Agreed: {time}.", time=when(game.agreed.time)), rows=[[calendar_button(ctx.league, game)]]
    )


@button("arrive", Access.PLAYER)
async def arrive(ctx: Context, game_id: int) -> Message:
    game = await ctx.apply(scheduling.arrive, game_id)
    entry = ctx.member.side_in(ctx.league).id
    buttons = [report_button(ctx.league, game), *claim_row(ctx.league, game, [entry], now())]
    return Message(say("Noted, and your opponent is told."), rows=[buttons])
