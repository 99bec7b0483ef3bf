"""/privacy and /league delete."""

from discord.ext import commands

from bot.cogs.privacy import cards
from bot.interactions.access import Access
from bot.interactions.commands import Scope, command
from bot.interactions.context import Context
from bot.render.message import Message
from storage import accounts, leagues


class Privacy(commands.Cog):
    @command(Access.ANYONE, Scope.NONE)
    async def privacy(self, ctx: Context) -> Message:
        """See what is stored about you, and erase it"""
        service, account = ctx.service, ctx.member.account
        known = [await service.league(league) for league in await leagues.known_to(service.reader, account)]
        zone = await accounts.zone(service.reader, account)
        return cards.stored(
            account, [league for league in known if account in league.accounts], zone, ctx.bot.config
        )


class Deletion(commands.Cog):
    """Part of /league."""

    @command(Access.MODERATOR)
    async def delete(self, ctx: Context) -> Message:
        """Delete the league and all its results, for good"""
        return cards.ask_to_delete(ctx.league)
