"""The commands that show how the league stands. Anyone may turn a page, and gets a private copy."""

from collections.abc import Callable

from discord.ext import commands

from bot.cogs.standings import crosstable as charts
from bot.cogs.standings import standings_cards, whatif, why
from bot.cogs.standings.player import show_season
from bot.cogs.teams.teams import show_team
from bot.interactions.access import Access
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.interactions.options import Category, PairedRound, Player
from bot.interactions.router import button
from bot.render.message import Message
from bot.views.standings import NOW
from core.errors import Refusal
from core.language import say
from core.league.search import find_entry, require_round, require_two_sides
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
            return await class_table(ctx, round or NOW, parse_category(category))
        if _has_a_group(ctx):
            return await find_me(ctx, round or NOW)
        return await standings(ctx, round or NOW, 0)

    @command(Access.ANYONE)
    async def player(self, ctx: Context, player: Player | None = None) -> Message:
        """Show someone's season round by round, and their career

        Args:
            player: Whose; yours if left out
        """
        entry = find_entry(ctx.league, player) if player else ctx.member.entry_in(ctx.league)
        if entry.id in ctx.league.teams:
            return await show_team(ctx, entry.id)
        return await show_season(ctx, entry.id, 0)

    @command(Access.ANYONE)
    async def why(self, ctx: Context, player: Player | None = None, versus: Player | None = None) -> Message:
        """Explain a rank, with the working of each tie-break

        Args:
            player: Whose; yours if left out
            versus: Compare with this player instead of the neighbours in the table
        """
        entry = find_entry(ctx.league, player) if player else ctx.member.entry_in(ctx.league)
        other = find_entry(ctx.league, versus).id if versus else why.NOBODY
        return await why.explain_rank(ctx, entry.id, other, 0)

    @command(Access.ANYONE)
    async def whatif(self, ctx: Context) -> Message:
        """Try results for open games and see how ranks move"""
        require_two_sides(ctx.league)
        return await whatif.try_results(ctx, "", 0)

    @command(Access.ANYONE)
    async def crosstable(self, ctx: Context, round: PairedRound | None = None) -> Message:
        """Show every result and tie-break as a picture

        Args:
            round: As it stood after this round
        """
        if ctx.league.settings.has_pods:
            raise Refusal(say("A crosstable is of games with two sides. /pairings has each round's tables."))
        if _has_a_group(ctx):
            return await crosstable_me(ctx, round or NOW, 0)
        return await show_crosstable(ctx, round or NOW, 0, 0)


def _has_a_group(ctx: Context) -> bool:
    return bool(ctx.league.settings.groups and ctx.league.entry_of(ctx.member.account))


@button("standings", Access.ANYONE, in_place=True)
async def standings(ctx: Context, after_round: int, page: int) -> Message:
    return await _table(ctx, standings_cards.standings, after_round, page)


@button("class_table", Access.ANYONE, in_place=True)
async def class_table(ctx: Context, after_round: int, under: int, page: int = 0) -> Message:
    return await _table(ctx, standings_cards.class_table, after_round, under, page)


@button("find_me", Access.PLAYER, in_place=True)
async def find_me(ctx: Context, after_round: int) -> Message:
    return await _table(ctx, standings_cards.standings, after_round, 0, ctx.member.entry_in(ctx.league).id)


@button("standings_picture", Access.ANYONE, in_place=True)
async def standings_picture(ctx: Context, after_round: int, page: int) -> Message:
    return await _table(ctx, standings_cards.standings_picture, after_round, page)


@button("picture_me", Access.PLAYER, in_place=True)
async def picture_me(ctx: Context, after_round: int) -> Message:
    return await _table(
        ctx, standings_cards.standings_picture, after_round, 0, ctx.member.entry_in(ctx.league).id
    )


@button("crosstable", Access.ANYONE, in_place=True)
async def show_crosstable(ctx: Context, after_round: int, page: int, across: int) -> Message:
    return await _table(ctx, charts.crosstable_card, after_round, page, across)


@button("crosstable_me", Access.PLAYER, in_place=True)
async def crosstable_me(ctx: Context, after_round: int, across: int) -> Message:
    return await _table(
        ctx, charts.crosstable_card, after_round, 0, across, ctx.member.entry_in(ctx.league).id
    )


async def _table(ctx: Context, card: Callable[..., Message], after_round: int, *place: int) -> Message:
    if after_round != NOW:
        require_round(ctx.league, after_round)
    return await ctx.bot.turns.run(card, ctx.league, after_round, *place)
