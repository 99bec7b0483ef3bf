"""/league check."""

from discord.ext import commands

from bot.cogs.check import cards
from bot.cogs.check.trials import Trials
from bot.delivery import roll_call
from bot.interactions import throttle
from bot.interactions.access import Access
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.render.message import Message
from core.errors import Refusal
from core.league.notices import PlayerRole


class Check(commands.Cog):
    """Part of /league."""

    @command(Access.MODERATOR)
    async def check(self, ctx: Context) -> Message:
        """Try everything that this league needs of Discord, and say what fails"""
        ctx.spend(throttle.CHECK)
        try:
            ctx.league = await roll_call.take(ctx.guild, ctx.service, ctx.league, ctx.member)
        except TimeoutError:
            raise Refusal("Discord did not say what the players may do. Try again in a minute.") from None
        role_refusal = ctx.bot.courier.refusal((ctx.league.id, PlayerRole.lane))
        return cards.findings(await Trials(ctx.bot, ctx.guild, ctx.bot.painter).run(ctx.league, role_refusal))
