"""/pairings, and the commands that draft, seed and publish rounds."""

from discord import app_commands
from discord.ext import commands

from bot.cogs.rounds import buttons
from bot.interactions.access import Access
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.interactions.options import PairedRound, Player, PlayerOrBye
from bot.render.message import Message
from bot.render.paging import fitted
from bot.views.people import name
from core import limits
from core.league.lookup import find_entry, find_entry_or_bye
from core.league.rules.rounds import seeding


class Rounds(commands.Cog):
    @command(Access.ANYONE)
    async def pairings(self, ctx: Context, round: PairedRound | None = None) -> Message:
        """Show who plays whom, with the results so far"""
        return await buttons.pairings(ctx, round or ctx.league.round, 0)


class Drafts(commands.Cog):
    """Part of /round."""

    @command(Access.MODERATOR)
    async def pair(self, ctx: Context) -> Message:
        """Draft the next round, for your eyes only"""
        return await buttons.pair(ctx)

    @command(Access.MODERATOR)
    async def set_(self, ctx: Context, first: Player, second: PlayerOrBye) -> Message:
        """Fix a pair by hand; the rest of the draft is paired around it

        Args:
            first: The first player, who has White if colours are on
            second: Their opponent, or "bye"
        """
        opponent = find_entry_or_bye(ctx.league, second)
        return await buttons.pair(ctx, (find_entry(ctx.league, first).id, opponent))

    @command(Access.MODERATOR)
    async def publish(self, ctx: Context) -> Message:
        """Announce the draft and ping the players"""
        return await buttons.publish(ctx, None)

    @command(Access.MODERATOR)
    async def discard(self, ctx: Context) -> Message:
        """Throw the draft away, with any pairs set by hand"""
        return await buttons.discard(ctx, None)

    @command(Access.MODERATOR)
    async def apart(self, ctx: Context, first: Player, second: Player, allow: bool = False) -> Message:
        """Keep two players from being paired with each other

        Args:
            first: One of them
            second: The other
            allow: Let them meet again
        """
        one, other = (find_entry(ctx.league, it).id for it in (first, second))
        await ctx.apply(seeding.keep_apart, one, other, not allow)
        league = ctx.league
        lines = [f"- {name(league, one)} and {name(league, other)}" for one, other in sorted(league.apart)]
        return Message(f"Kept apart:\n{fitted(lines, 1500)}" if lines else "Anyone can meet anyone.")


class Seeding(commands.Cog):
    """Part of /mod."""

    @command(Access.MODERATOR)
    async def seed(
        self, ctx: Context, player: Player, number: app_commands.Range[int, 1, limits.PLAYERS]
    ) -> Message:
        """Seed a player by hand

        Args:
            number: Their start number; 1 is the top seed
        """
        entry = find_entry(ctx.league, player).id
        await ctx.apply(seeding.seed, entry, number)
        return Message(
            f"{name(ctx.league, entry)} is seed {number}. Seeding is now by hand: newcomers go last."
        )
