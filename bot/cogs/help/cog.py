"""/help and /rules."""

from contextlib import suppress

from discord.ext import commands

from bot.cogs.help import cards, league_rules
from bot.interactions.access import Access
from bot.interactions.choosing import choose_league
from bot.interactions.commands import Scope, command
from bot.interactions.context import Context
from bot.render.message import Message
from core.errors import Refusal


class Help(commands.Cog):
    @command(Access.ANYONE)
    async def rules(self, ctx: Context) -> Message:
        """Read the league's rules"""
        return league_rules.rules(ctx.league)

    @command(Access.ANYONE, Scope.NONE)
    async def help_(self, ctx: Context) -> Message:
        """See what you can do"""
        moderator = ctx.member.manages_server
        with suppress(Refusal):
            await ctx.enter(await choose_league(ctx, None))
            moderator = ctx.member.moderates(ctx.league)
        return cards.help_for_players(ctx.league if ctx.league_id else None, moderator)
