"""/league check."""

from discord.ext import commands

from bot.cogs.check import cards
from bot.cogs.check.trials import Trials
from bot.interactions import throttle
from bot.interactions.access import Access
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.render.message import Message


class Check(commands.Cog):
    """Part of /league."""

    @command(Access.MODERATOR)
    async def check(self, ctx: Context) -> Message:
        """Try everything that this league needs of Discord, and say what fails"""
        ctx.spend(throttle.CHECK)
        return cards.findings(await Trials(ctx.bot, ctx.guild, ctx.bot.painter).run(ctx.league))
