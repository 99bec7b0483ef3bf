"""/team, and the moderators' commands for teams."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.teams import buttons, cards, line_up_buttons, transfers
from bot.cogs.teams.transfers import Transfer
from bot.interactions.access import Access
from bot.interactions.commands import command
from bot.interactions.context import Context, person_of
from bot.interactions.options import Player, TeamName
from bot.interactions.proposals import propose
from bot.render.message import Message
from core import limits
from core.errors import Refusal
from core.league.lookup import find_entry, find_team
from core.league.rules.teams import rosters
from core.league.rules.teams.captains import require_teams


def _meant(ctx: Context, team: str | None) -> int | None:
    """The one named, or else their own."""
    require_teams(ctx.league)
    own = ctx.league.entry_of(ctx.member.account)
    return find_team(ctx.league, team) if team else ctx.league.team_of.get(own.id if own else 0)


class Team(commands.GroupCog, group_name="team"):
    """Make, join and run a team"""

    @command(Access.NEWCOMER)
    async def create(self, ctx: Context, name: str) -> Message:
        """Start a team, with you as its captain

        Args:
            name: What the team is called
        """
        team = await ctx.apply(rosters.create, name)
        return await buttons.team(
            ctx, team, lead="You are its captain. Others ask to join with `/team join`."
        )

    @command(Access.NEWCOMER)
    async def join(self, ctx: Context, team: TeamName) -> Message:
        """Ask a team's captain to take you in

        Args:
            team: Which team
        """
        return await buttons.ask_to_join(ctx, _meant(ctx, team) or 0)

    @command(Access.PLAYER)
    async def leave(self, ctx: Context) -> Message:
        """Leave your team, and stay in the league"""
        return await buttons.leave_team(ctx)

    @command(Access.ANYONE)
    async def show(self, ctx: Context, team: TeamName | None = None) -> Message:
        """Show a team's roster and results

        Args:
            team: Which; yours if left out, or else a list of all
        """
        found = _meant(ctx, team)
        return await (buttons.team(ctx, found) if found else buttons.teams(ctx))

    @command(Access.CAPTAIN)
    async def lineup(self, ctx: Context, team: TeamName | None = None) -> Message:
        """See and change who plays which board

        Args:
            team: For moderators: which team
        """
        if not (found := _meant(ctx, team)):
            raise Refusal("Say which team, in the team option.")
        return await line_up_buttons.line_up(ctx, found)


class Teams(commands.Cog):
    """Part of /mod."""

    @command(Access.MODERATOR)
    async def team(
        self, ctx: Context, team: str, member: discord.Member | None = None, player: Player | None = None
    ) -> Message:
        """Put somebody in a team, or transfer them

        Args:
            team: Its name; a new name makes a team, with them as captain
            member: Who; they are added to the league if need be
            player: Instead of a member: somebody already in the league, such as a guest
        """
        entry = find_entry(ctx.league, player).id if player else None
        mover = ctx.league.entry_of(member.id) if member else ctx.league.entries.get(entry or 0)
        if mover and mover.active and (asked := await transfers.ask_first(ctx, Transfer(mover.id, team))):
            return asked
        return await buttons.team(
            ctx, await ctx.apply(rosters.assign, team, person_of(member) if member else None, entry)
        )

    @command(Access.MODERATOR)
    async def balance(
        self,
        ctx: Context,
        teams: app_commands.Range[int, 1, limits.TEAMS] | None = None,
        size: app_commands.Range[int, 1, limits.MEMBERS] | None = None,
    ) -> Message:
        """Deal those without a team into teams of even strength

        Args:
            teams: How many; as many as can be filled if left out
            size: Players in each; one for each board if left out
        """
        dealt = await ctx.bot.turns.run(rosters.balanced, ctx.league, size, teams)
        return cards.ask_to_make(ctx.league, dealt, await propose(ctx, dealt), 0)
