"""/league create, list and end."""

from typing import Literal

import msgspec
from discord import app_commands
from discord.ext import commands

from bot.cogs.leagues import buttons, cards
from bot.interactions.access import Access
from bot.interactions.choosing import choose_league, known_leagues, new_home
from bot.interactions.commands import Scope, command
from bot.interactions.context import Context
from bot.interactions.options import LeagueName, RoundNumber
from bot.render.message import Message
from core import limits
from core.errors import Refusal
from core.league.settings import LeagueFormat, Settings, presets


class Leagues(commands.Cog):
    """Part of /league."""

    @command(Access.MODERATOR, Scope.NONE)
    async def create(
        self,
        ctx: Context,
        name: str,
        format: Literal["swiss", "round-robin", "double-round-robin", "knockout"] | None = None,
        preset: Literal["chess", "magic", "melee", "pokemon", "football"] | None = None,
        rounds: RoundNumber | None = None,
        like: LeagueName | None = None,
        invite: bool = False,
        boards: app_commands.Range[int, 1, limits.BOARDS] | None = None,
    ) -> Message:
        """Start a league in this channel and set it up by taps

        Args:
            name: What the league is called
            format: Swiss if left out
            preset: Sets points, colours, match length and tie-breaks for that game
            rounds: How many rounds; left out, it fits the size of the field
            like: An earlier league whose settings to start from
            invite: Ping that league's players to join this one
            boards: For teams: how many boards a match has; 1 if a team plays as one side
        """
        home = new_home(ctx, name)
        earlier = await ctx.service.league(await choose_league(ctx, like)) if like else None
        if invite and not earlier:
            raise Refusal("Pick the league whose players to invite in the like option.")
        start = earlier.settings if earlier else Settings()
        start = msgspec.structs.replace(start, boards=boards or start.boards)
        settings = presets.chosen(start, LeagueFormat(format) if format else None, preset, rounds)
        return await buttons.found(ctx, home, settings, earlier, invite)

    @command(Access.ANYONE, Scope.NONE)
    async def list_(self, ctx: Context) -> Message:
        """List this server's leagues"""
        return cards.listing(await known_leagues(ctx))

    @command(Access.MODERATOR)
    async def end(self, ctx: Context) -> Message:
        """End the league and post its final standings"""
        return await buttons.ask_end(ctx)
