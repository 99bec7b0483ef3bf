"""/schedule."""

from discord.ext import commands

from bot.cogs.scheduling import buttons
from bot.interactions.access import Access
from bot.interactions.choosing import chosen_game
from bot.interactions.commands import command
from bot.interactions.context import Answer, Context
from bot.interactions.options import OwnGame, Zone
from core.times import ZoneNeeded


class Scheduling(commands.Cog):
    @command(Access.PLAYER, opens_form=True)
    async def schedule(
        self, ctx: Context, when: str, timezone: Zone | None = None, game: OwnGame | None = None
    ) -> Answer:
        """Offer your opponent a time

        Args:
            when: Like "sat 7pm" or "tomorrow 19:30", in your own time
            timezone: Yours, to set or change it; it is remembered
        """
        game_id = await chosen_game(ctx, game)
        try:
            return await buttons.propose(ctx, game_id, when, timezone)
        except ZoneNeeded:
            return await buttons.ask_time(ctx, game_id, when)
