"""/round extend and /league pause."""

from discord.ext import commands

from bot.cogs.deadlines import cards
from bot.interactions.access import Access
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.interactions.options import Player
from bot.render.message import Message
from bot.render.text import when
from bot.service import now
from bot.views.calendar import next_round
from core.errors import Refusal
from core.league.lookup import find_entry, game_in_round
from core.league.rules.deadlines import extensions
from core.league.settings import timings
from core.times import parse_duration, parse_until
from core.typed import folded


class Deadlines(commands.Cog):
    """Part of /round."""

    @command(Access.MODERATOR)
    async def extend(
        self, ctx: Context, by: str | None = None, player: Player | None = None, until: str | None = None
    ) -> Message:
        """Give the round, or one game, more time, or set its deadline

        Args:
            by: How much, like 2d or 30m; two days of a weekly round if left out
            player: Only this player's game
            until: The new deadline in the league's time zone, like sun 23:59; it may be earlier
        """
        league = ctx.league
        if by and until:
            raise Refusal("Give either by or until, not both.")
        game = game_in_round(league, find_entry(league, player).id) if player else None
        if until:
            moment = parse_until(until, league.settings.timezone, now(), end_of_day=True)
            if game:
                await ctx.apply(extensions.move_game, game.id, moment)
            else:
                await ctx.apply(extensions.move_round, moment)
        else:
            usual = timings.usual_extension(league.timings_of(game.round if game else league.round))
            more = parse_duration(by) if by else usual
            if game:
                await ctx.apply(extensions.extend_game, game.id, more)
            else:
                await ctx.apply(extensions.extend_round, more)
        return cards.moved(league, ctx.league, game, ctx.log_number, now())


class Pausing(commands.Cog):
    """Part of /league."""

    @command(Access.MODERATOR)
    async def pause(self, ctx: Context, until: str) -> Message:
        """Hold rounds and deadlines for a holiday

        Args:
            until: In the league's time zone, like 12 jan or 2 weeks; now ends a pause
        """
        typed = "now" if folded(until) in ("off", "end", "stop", "resume") else until
        moment = parse_until(typed, ctx.league.settings.timezone, now(), end_of_day=False)
        await ctx.apply(extensions.pause, moment)
        league = ctx.league
        paused = league.paused_until > now()
        lines = [f"Paused until {when(league.paused_until)}." if paused else "The pause is over."]
        if (deadline := league.rounds[league.round].deadline) and not league.round_complete:
            lines.append(
                f"Games in {league.round_words(league.round)} run until {when(deadline)}; "
                "`/round extend until:` changes that."
            )
        return Message("\n".join([*lines, next_round(league, now())]))
