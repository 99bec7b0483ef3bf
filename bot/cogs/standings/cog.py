"""Commands that show how the league stands, to anyone."""

from discord.ext import commands

from bot.cogs.standings import buttons
from bot.cogs.teams.teams import show_team
from bot.interactions.access import Access
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.interactions.options import Category, PairedRound, Player
from bot.render.message import Message
from bot.views.standings import NOW
from core.league.lookup import find_entry
from core.league.settings.kinds import parse_category


class Standings(commands.Cog):
    @command(Access.ANYONE)
    async def standings(
        self, ctx: Context, round: PairedRound | None = None, category: Category | None = None
    ) -> Message:
        """Show the standings with their tie-breaks

        Args:
            round: As they stood after this round
            category: Only a rating class, like U1600
        """
        if category:
            return await buttons.class_table(ctx, round or NOW, parse_category(category))
        if _has_a_group(ctx):
            return await buttons.find_me(ctx, round or NOW)
        return await buttons.standings(ctx, round or NOW, 0)

    @command(Access.ANYONE)
    async def player(self, ctx: Context, player: Player | None = None) -> Message:
        """Show someone's season round by round, and their career

        Args:
            player: Whose; yours if left out
        """
        entry = find_entry(ctx.league, player) if player else ctx.member.entry_in(ctx.league)
        if entry.id in ctx.league.teams:
            return await show_team(ctx, entry.id)
        return await buttons.season(ctx, entry.id, 0)

    @command(Access.ANYONE)
    async def why(self, ctx: Context, player: Player | None = None, versus: Player | None = None) -> Message:
        """Explain a rank, with the working of each tie-break

        Args:
            player: Whose; yours if left out
            versus: Compare with this player instead of the neighbours in the table
        """
        entry = find_entry(ctx.league, player) if player else ctx.member.entry_in(ctx.league)
        other = find_entry(ctx.league, versus).id if versus else buttons.NOBODY
        return await buttons.why(ctx, entry.id, other, 0)

    @command(Access.ANYONE)
    async def whatif(self, ctx: Context) -> Message:
        """Try results for open games and see how ranks move"""
        return await buttons.whatif(ctx, "", 0)

    @command(Access.ANYONE)
    async def crosstable(self, ctx: Context, round: PairedRound | None = None) -> Message:
        """Show every result and tie-break as a picture

        Args:
            round: As it stood after this round
        """
        if _has_a_group(ctx):
            return await buttons.crosstable_me(ctx, round or NOW, 0)
        return await buttons.crosstable(ctx, round or NOW, 0, 0)


def _has_a_group(ctx: Context) -> bool:
    return bool(ctx.league.settings.groups and ctx.league.entry_of(ctx.member.account))
