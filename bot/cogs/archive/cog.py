"""/league import and /league export."""

from typing import Literal

import discord
from discord.ext import commands

from bot.cogs.archive import cards
from bot.cogs.archive.buttons import ask_to_import
from bot.interactions.access import Access
from bot.interactions.choosing import new_home
from bot.interactions.commands import Scope, command
from bot.interactions.context import Context
from bot.render.message import Message
from core.errors import Refusal
from core.league import archive
from core.league.state import League


class Archive(commands.Cog):
    """Part of /league."""

    @command(Access.MODERATOR, Scope.CHANNEL)
    async def import_(self, ctx: Context, file: discord.Attachment, name: str | None = None) -> Message:
        """Bring in results or a roster, to this channel's league or a new one

        Args:
            file: TRF, a results grid, a list of games, a roster, or a Roundkeeper export
            name: For a new league; the file's own if left out
        """
        if not ctx.league_id:
            ctx.league = League(id=0, home=new_home(ctx, "Imported league"))
        return await ask_to_import(ctx, await ctx.download(file), name)

    @command(Access.MODERATOR)
    async def export(self, ctx: Context, format: Literal["trf", "csv", "json"]) -> Message:
        """Take the league out as a file

        Args:
            format: trf for chess programs, csv for spreadsheets, json for another Roundkeeper
        """
        kinds = ("csv", "games-csv") if format == "csv" else (format,)
        # Not in the worker: sending it the league costs the bot as much as writing the file.
        files = {kind: await ctx.bot.turns.run(archive.export, ctx.league, kind) for kind in kinds}
        if max(len(written.data) for written in files.values()) > ctx.interaction.filesize_limit:
            raise Refusal("That is too big for Discord. Whoever hosts the bot can run roundkeeper export.")
        return cards.exported(ctx.league, files)
