"""/link."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.accounts import buttons
from bot.interactions.access import Access
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.render.message import Message


class Accounts(commands.Cog):
    @command(Access.NEWCOMER)
    async def link(
        self,
        ctx: Context,
        site: Literal["lichess"],
        username: app_commands.Range[str, 1, 100],
        member: discord.Member | None = None,
    ) -> Message:
        """Link your account on the league's game site, so that your results report themselves

        Args:
            site: Where the account is
            username: Its name there
            member: For moderators: whose it is, on your word
        """
        if member and (member.id != ctx.member.account or ctx.member.moderates(ctx.league)):
            return await buttons.vouch(ctx, username, member)
        return await buttons.link(ctx, username)
