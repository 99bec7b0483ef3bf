"""/league create, list and end."""

from typing import Literal

from discord.ext import commands
from msgspec.structs import replace

from bot.cogs.leagues import buttons, cards
from bot.cogs.settings import places
from bot.interactions.access import Access
from bot.interactions.choosing import choose_league, known_leagues, new_home
from bot.interactions.commands import Scope, command
from bot.interactions.context import Context
from bot.interactions.options import LeagueName, RoundNumber
from bot.render.message import Button, Message, Style, action
from bot.render.text import escape, prose
from core.errors import Refusal
from core.league.change import Change
from core.league.rules import leagues as league_rules
from core.league.settings import LeagueFormat, Settings, presets
from core.numbers import counted
from core.pairing import crowding


class Leagues(commands.Cog):
    """Part of /league."""

    @command(Access.MODERATOR, Scope.NONE)
    async def create(
        self,
        ctx: Context,
        name: str,
        format: Literal["swiss", "round-robin", "double-round-robin"] | None = None,
        preset: Literal["chess", "magic", "pokemon", "football"] | None = None,
        rounds: RoundNumber | None = None,
        like: LeagueName | None = None,
        invite: bool = False,
    ) -> Message:
        """Start a league in this channel and post its sign-up card

        Args:
            name: What the league is called
            format: Swiss if left out
            preset: Sets points, colours, match length and tie-breaks for that game
            rounds: How many rounds; left out, it fits the size of the field
            like: An earlier league whose settings to start from
            invite: Ping that league's players to join this one
        """
        home, settings = new_home(ctx, name), Settings()
        earlier = await ctx.service.league(await choose_league(ctx, like)) if like else None
        left_out: list[str] = []
        if earlier:
            home, left_out = await places.copied(ctx, earlier.home, home)
            settings = replace(earlier.settings, sign_ups=True, check_in=False)
        elif invite:
            raise Refusal("Pick the league whose players to invite in the like option.")
        settings = presets.chosen(settings, LeagueFormat(format) if format else None, preset, rounds)

        def found(change: Change) -> None:
            league_rules.create(change, settings)
            if earlier and invite:
                league_rules.invite(change, earlier)

        ctx.league = await ctx.service.create(home, ctx.member, found)
        ctx.require_moderator()
        warnings = [*left_out, crowding(None, rounds) if rounds else None]
        return Message(
            f"**{escape(home.name)}** is open for sign-ups in <#{home.channel}>.\n"
            "`/league set` changes its rules, and `/round pair` drafts round 1 when everyone is in."
            + "".join(f"\n⚠️ {prose(it)}" for it in warnings if it)
        )

    @command(Access.ANYONE, Scope.NONE)
    async def list_(self, ctx: Context) -> Message:
        """List this server's leagues"""
        return cards.listing(await known_leagues(ctx))

    @command(Access.MODERATOR)
    async def end(self, ctx: Context) -> Message:
        """End the league and post its final standings"""
        waiting = ctx.league.open_games()
        if not waiting or ctx.league.ended:
            return await buttons.end(ctx)
        return Message(
            f"{counted(len(waiting), 'game')} would stay without a result. `/mod queue` lets you rule first.",
            rows=[[Button("End it anyway", action("end", ctx.league.id), Style.danger)]],
        )
