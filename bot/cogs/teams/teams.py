"""/team, the moderators' commands for teams, a captain's roster, and transfers."""

from collections.abc import Iterator
from dataclasses import replace

import discord
from discord import app_commands
from discord.ext import commands
from msgspec import Struct

from bot.cogs.teams import line_ups, team_cards
from bot.interactions.access import Access
from bot.interactions.asking_sites import look_before_leaving
from bot.interactions.commands import command
from bot.interactions.context import Context, person_of
from bot.interactions.options import Player, TeamName
from bot.interactions.proposals import propose, proposed
from bot.interactions.router import button
from bot.render.message import Message, Style, action, card, question
from bot.views.buttons import panel_button
from bot.views.people import name
from core import limits
from core.errors import Refusal
from core.language import say
from core.league import consequences
from core.league.change import Change
from core.league.matches import team_in
from core.league.rules.teams import boards, rosters
from core.league.rules.teams import line_ups as line_up_rules
from core.league.rules.teams.captains import require_leader, require_teams
from core.league.search import find_entry, find_team
from core.league.state import League
from core.numbers import say_n


class Transfer(Struct, frozen=True):
    entry: int
    to: str = ""  # the team's name, which may be new
    out_of: int = 0  # instead: the team that they only leave

    def make(self, change: Change) -> None:
        if self.out_of:
            rosters.release(change, self.out_of, self.entry)
        else:
            rosters.assign(change, self.to, None, self.entry)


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
        return await show_team(
            ctx, team, lead=say("You are its captain. Others ask to join with `/team join`.")
        )

    @command(Access.NEWCOMER)
    async def join(self, ctx: Context, team: TeamName) -> Message:
        """Ask a team's captain to take you in

        Args:
            team: Which team
        """
        return await ask_to_join(ctx, _meant(ctx, team) or 0)

    @command(Access.PLAYER)
    async def leave(self, ctx: Context) -> Message:
        """Leave your team, and stay in the league"""
        return await leave_team(ctx)

    @command(Access.ANYONE)
    async def show(self, ctx: Context, team: TeamName | None = None) -> Message:
        """Show a team's roster and results

        Args:
            team: Which; yours if left out, or else a list of all
        """
        found = _meant(ctx, team)
        return await (show_team(ctx, found) if found else show_teams(ctx))

    @command(Access.CAPTAIN)
    async def lineup(self, ctx: Context, team: TeamName | None = None) -> Message:
        """See and change who plays which board

        Args:
            team: For moderators: which team
        """
        if not (found := _meant(ctx, team)):
            raise Refusal(say("Say which team, in the team option."))
        return await line_ups.line_up(ctx, found)


class Teams(commands.Cog):
    """These commands are part of /mod."""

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
        if mover and mover.active and (asked := await ask_first(ctx, Transfer(mover.id, team))):
            return asked
        return await show_team(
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
        return team_cards.ask_to_make(ctx.league, dealt, await propose(ctx, dealt), 0)


@button("teams", Access.ANYONE, in_place=True)
async def show_teams(ctx: Context, page: int = 0) -> Message:
    require_teams(ctx.league)
    return team_cards.teams(ctx.league, page)


@button("team", Access.ANYONE, in_place=True)
async def show_team(ctx: Context, team: int, page: int = 0, lead: str = "") -> Message:
    if team not in ctx.league.teams:
        raise Refusal(say("There is no such team. /team show lists them."))
    return replace(await ctx.bot.turns.run(team_cards.team, ctx.league, team, ctx.member, page), content=lead)


@button("board_table", Access.ANYONE, in_place=True)
async def board_table(ctx: Context, board: int, page: int = 0) -> Message:
    return await ctx.bot.turns.run(team_cards.board_table, ctx.league, board, page)


@button("ask_to_join", Access.NEWCOMER)
async def ask_to_join(ctx: Context, team: int) -> Message:
    await ctx.apply(rosters.ask_to_join, team)
    return Message(
        say(
            "The captain of {team} is asked. You will be pinged with the answer.", team=name(ctx.league, team)
        )
    )


@button("answer_request", Access.CAPTAIN)
async def answer_request(ctx: Context, team_id: int, entry: int, accepted: bool) -> Message:
    await ctx.apply(rosters.answer, team_id, entry, accepted)
    player = name(ctx.league, entry)
    lead = (
        say("{player} is in.", "a team", player=player)
        if accepted
        else say("{player} is turned down.", player=player)
    )
    return await show_team(ctx, team_id, lead=lead)


@button("leave_team", Access.PLAYER)
async def leave_team(ctx: Context) -> Message:
    await ctx.apply(rosters.leave)
    if ctx.league.settings.has_boards:
        return Message(
            say("You are in no team, and still in the league, as a substitute. `/drop` leaves that too.")
        )
    return Message(say("You are in no team, and still in the league. `/drop` leaves that too."))


@button("member", Access.CAPTAIN, in_place=True)
async def member(ctx: Context, team: int, entry: int) -> Message:
    ctx.preview(require_leader, team)
    return team_cards.member(ctx.league, team, entry)


@button("move_member", Access.CAPTAIN, in_place=True)
async def move_member(ctx: Context, team_id: int, entry: int, place: int) -> Message:
    await ctx.apply(rosters.move, team_id, entry, place)
    return await show_team(ctx, team_id)


@button("appoint", Access.CAPTAIN, in_place=True)
async def appoint(ctx: Context, team_id: int, entry: int, as_captain: bool) -> Message:
    await ctx.apply(rosters.appoint, team_id, entry, as_captain)
    return await show_team(ctx, team_id)


@button("release", Access.CAPTAIN, in_place=True)
async def release(ctx: Context, team_id: int, entry: int) -> Message:
    ctx.preview(rosters.release, team_id, entry)
    if asked := await ask_first(ctx, Transfer(entry, out_of=team_id)):
        return asked
    await ctx.apply(rosters.release, team_id, entry)
    return await show_team(
        ctx, team_id, lead=say("{player} is out of the team, and is told.", player=name(ctx.league, entry))
    )


@button("dealt_teams", Access.MODERATOR, in_place=True)
async def dealt_teams(ctx: Context, proposal: int, page: int) -> Message:
    return team_cards.ask_to_make(ctx.league, await proposed(ctx, proposal, list[list[int]]), proposal, page)


@button("make_teams", Access.MODERATOR, in_place=True)
async def make_teams(ctx: Context, proposal: int) -> Message:
    dealt = await proposed(ctx, proposal, list[list[int]])
    await ctx.apply(rosters.make_all, dealt)
    said = say_n(
        "{count} team made, and their players are told. `/mod edit` renames one.",
        "{count} teams made, and their players are told. `/mod edit` renames one.",
        len(dealt),
    )
    listing = team_cards.teams(ctx.league, 0)
    return replace(listing, content=said, rows=[*listing.rows, [panel_button(ctx.league)]])


async def ask_first(ctx: Context, wanted: Transfer) -> Message | None:
    """Returns None if no game is touched, so that there is nothing to ask."""
    if not ctx.league.round:
        return None
    await look_before_leaving(ctx, wanted.entry)
    after = ctx.outcome_of(consequences.run, wanted.make)
    if not (effects := list(_effects(ctx.league, after, wanted.entry))):
        return None
    who, team = name(after, wanted.entry), after.team_of.get(wanted.entry)
    title = (
        say("Move {player} to {team}?", player=who, team=name(after, team))
        if team
        else say("Take {player} out of the team?", player=who)
    )
    confirm = action("transfer", after.id, await propose(ctx, wanted), after.round)
    embed = card(title, *effects, footer=say("Nothing has changed yet."))
    return question(
        embed,
        say("Move them now", "one player") if team else say("Take them out now", "one player"),
        confirm,
        Style.danger,
    )


@button("transfer", Access.MODERATOR, in_place=True)
async def transfer(ctx: Context, proposal: int, asked_in: int) -> Message:
    wanted = await proposed(ctx, proposal, Transfer)
    if asked_in != ctx.league.round and (asked := await ask_first(ctx, wanted)):
        return asked
    await look_before_leaving(ctx, wanted.entry)
    before = ctx.league
    await ctx.apply(wanted.make)
    league = ctx.league
    who, team = name(league, wanted.entry), league.team_of.get(wanted.entry)
    done = (
        say("{player} is now in **{team}**.", player=who, team=name(league, team))
        if team
        else say("{player} is out of the team.", player=who)
    )
    return Message(
        "\n".join([done, *_effects(before, league, wanted.entry), say("`/mod undo` takes that back.")])
    )


def _effects(before: League, after: League, entry: int) -> Iterator[str]:
    who, old = name(after, entry), line_up_rules.team_of(before, entry)
    if old and after.entries[old].left:
        yield "⚠️ " + say(
            "**{team}** has nobody left, so it is dropped and forfeits its games.", team=name(after, old)
        )
    elif (seat := boards.seat_of(before, entry)) and not boards.seat_of(after, entry):
        team, words = name(after, seat.team), after.round_words(seat.round)
        yield say(
            "{player} no longer plays board {board} for {team} in {round}.",
            player=who,
            board=seat.board,
            team=team,
            round=words,
        )
        if reserve := line_up_rules.line_up(after, seat.team, seat.round)[seat.board - 1]:
            yield say("**{player}** takes it over.", "a board", player=name(after, reserve))
        else:
            yield "⚠️ " + say(
                "{team} has no reserve, so the board is a forfeit unless a substitute takes it.", team=team
            )
    elif old:
        for game in after.open_games_of(old)[:1]:
            opponent = name(after, game.opponent_of(old))
            yield say(
                "{player} no longer plays for {team} in its open game against {opponent}.",
                player=who,
                team=name(after, old),
                opponent=opponent,
            )
    for game in after.open_games_of(entry):
        if old == (team_id := team_in(after, game, entry)):
            opponent = name(after, game.opponent_of(entry))
            yield say(
                "The game of {player} against {opponent} stays, and counts for {team}.",
                player=who,
                opponent=opponent,
                team=name(after, team_id),
            )
