"""/privacy and /league delete."""

import asyncio

from discord.ext import commands

from bot.cogs.privacy import cards
from bot.interactions.access import Access
from bot.interactions.commands import Scope, command
from bot.interactions.context import Context
from bot.render.message import Message
from core.league.traces import traces_of
from storage import accounts, leagues, links


class Privacy(commands.Cog):
    @command(Access.ANYONE, Scope.NONE)
    async def privacy(self, ctx: Context) -> Message:
        """See what is stored about you, and erase it"""
        service, account = ctx.service, ctx.member.account
        known = []
        for league_id in await leagues.known_to(service.reader, account):
            league, log = await service.league(league_id), await leagues.read_log(service.reader, league_id)
            if person := league.accounts.get(account):
                known.append((league, await asyncio.to_thread(traces_of, league, log, person)))
        zone = await accounts.zone(service.reader, account)
        linked = await links.names_of(service.reader, account)
        return cards.stored(account, known, zone, linked, ctx.bot.config)


class Deletion(commands.Cog):
    """Part of /league."""

    @command(Access.MODERATOR)
    async def delete(self, ctx: Context) -> Message:
        """Delete the league and all its results, for good"""
        return cards.ask_to_delete(ctx.league)
