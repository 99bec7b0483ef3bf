"""/schedule."""

from discord.ext import commands

from bot.cogs.scheduling import buttons
from bot.interactions.access import Access
from bot.interactions.choosing import chosen_game
from bot.interactions.commands import command
from bot.interactions.context import Answer, Context
from bot.interactions.options import OwnGame, Zone
from bot.interactions.retrying import keeping
from bot.render.message import action
from core.league.rules import scheduling
from core.times import ZoneNeeded


class Scheduling(commands.Cog):
    @command(Access.PLAYER, opens_form=True)
    async def schedule(
        self, ctx: Context, when: str, timezone: Zone | None = None, game: OwnGame | None = None
    ) -> Answer:
        """Offer your opponent a time, or several

        Args:
            when: Like "sat 7pm", "sat 7pm or sun 3pm" or "sat 14:00-18:00", in your own time
            timezone: Yours, to set or change it; it is remembered
        """
        meant, _ = ctx.preview(scheduling.game_to_arrange, await chosen_game(ctx, game))
        async with keeping(
            ctx, action("ask_time", ctx.league.id, meant.id), {"when": when, "timezone": timezone}
        ):
            try:
                return await buttons.propose(ctx, meant.id, when, timezone)
            except ZoneNeeded:
                return await buttons.ask_time(ctx, meant.id, when)
