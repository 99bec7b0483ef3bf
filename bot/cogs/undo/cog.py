"""/mod undo and /mod log."""

from discord import AppCommandOptionType, app_commands
from discord.ext import commands

from bot.cogs.undo import buttons
from bot.interactions.access import Access
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.interactions.options import Choices, Reason, Suggesting, containing, league_of
from bot.render.message import Message
from core.league.rules.steps import standing_entries
from core.league.text.log import describe, is_told
from storage import leagues


class _LogEntries(Suggesting):
    kind = AppCommandOptionType.integer

    async def suggest(self, ctx: Context, typed: str) -> Choices:
        await league_of(ctx)
        ctx.require_moderator()
        log = await leagues.read_log(ctx.service.reader, ctx.league.id, latest=200)
        league = await ctx.service.league(ctx.league.id)
        told = filter(is_told, reversed(standing_entries(log)))
        return containing(typed, ((f"{it.number}: {describe(league, it)}", it.number) for it in told))


LogEntryNumber = app_commands.Transform[int, _LogEntries]


class Undo(commands.Cog):
    """Part of /mod."""

    @command(Access.MODERATOR)
    async def undo(
        self, ctx: Context, entry: LogEntryNumber | None = None, reason: Reason | None = None
    ) -> Message:
        """Take back a ruling, a drop or a round just published

        Args:
            entry: Its number in /mod log; the latest such step if left out
        """
        if entry is None:
            return await buttons.ask_about_the_latest_ruling(ctx, reason)
        return await buttons.ask_to_undo(ctx, entry, reason)

    @command(Access.MODERATOR)
    async def log(self, ctx: Context) -> Message:
        """Show who did what, and why"""
        return await buttons.log(ctx, 0)
