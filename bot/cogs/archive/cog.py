"""/league import and /league export."""

from typing import Literal

import discord
from discord.ext import commands

from bot.cogs.archive import cards
from bot.cogs.archive.buttons import Source, ask_to_import
from bot.cogs.archive.files import export
from bot.interactions.access import Access
from bot.interactions.choosing import new_home
from bot.interactions.commands import Scope, command
from bot.interactions.context import Context
from bot.render.message import Message
from core.errors import Refusal


class Archive(commands.Cog):
    """Part of /league."""

    @command(Access.MODERATOR, Scope.CHANNEL)
    async def import_(self, ctx: Context, file: discord.Attachment, name: str | None = None) -> Message:
        """Bring in results or a roster, to this channel's league or a new one

        Args:
            file: A list of games, a crosstable, a roster, TRF, PGN, or a Roundkeeper export
            name: For a new league; the file's own if left out
        """
        home = ctx.league.home if ctx.league_id else new_home(ctx, "Imported league")
        return await ask_to_import(ctx, Source(dict(file.to_dict()), name, home))

    @command(Access.MODERATOR)
    async def export(self, ctx: Context, format: Literal["trf", "csv", "json", "html"]) -> Message:
        """Take the league out as a file

        Args:
            format: trf for chess programs, csv for spreadsheets, json for Roundkeeper, html for a browser
        """
        kinds: list[str] = ["csv", "games-csv"] if format == "csv" else [format]
        if format == "csv" and any(it.decklist for it in ctx.league.people.values()):
            kinds.append("decklists-csv")
        # Not in the worker: sending it the league costs the bot as much as writing the file.
        files = {kind: await ctx.bot.turns.run(export, ctx.league, kind) for kind in kinds}
        if max(len(written.data) for written in files.values()) > ctx.interaction.filesize_limit:
            raise Refusal("That is too big for Discord. Whoever hosts the bot can run roundkeeper export.")
        return cards.exported(ctx.league, files)
