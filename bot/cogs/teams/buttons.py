"""Looking at teams, joining one, and a captain's roster."""

from dataclasses import replace

from bot.cogs.teams import board_tables, cards, transfers
from bot.cogs.teams.transfers import Transfer
from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.proposals import proposed
from bot.interactions.router import button
from bot.render.message import Message
from bot.views.buttons import panel_button
from bot.views.people import name
from core.errors import Refusal
from core.league.rules.teams import rosters
from core.league.rules.teams.captains import require_leader, require_teams
from core.numbers import counted


@button("teams", Access.ANYONE, in_place=True)
async def teams(ctx: Context, page: int = 0) -> Message:
    require_teams(ctx.league)
    return cards.teams(ctx.league, page)


@button("team", Access.ANYONE, in_place=True)
async def team(ctx: Context, team: int, page: int = 0, lead: str = "") -> Message:
    if team not in ctx.league.teams:
        raise Refusal("There is no such team. /team show lists them.")
    return replace(await ctx.bot.turns.run(cards.team, ctx.league, team, ctx.member, page), content=lead)


@button("board_table", Access.ANYONE, in_place=True)
async def board_table(ctx: Context, board: int, page: int = 0) -> Message:
    return await ctx.bot.turns.run(board_tables.board_table, ctx.league, board, page)


@button("ask_to_join", Access.NEWCOMER)
async def ask_to_join(ctx: Context, team: int) -> Message:
    await ctx.apply(rosters.ask_to_join, team)
    return Message(f"The captain of {name(ctx.league, team)} is asked. You will be pinged with the answer.")


@button("answer_request", Access.CAPTAIN)
async def answer_request(ctx: Context, team_id: int, entry: int, accepted: bool) -> Message:
    await ctx.apply(rosters.answer, team_id, entry, accepted)
    return await team(
        ctx, team_id, lead=f"{name(ctx.league, entry)} is {'in' if accepted else 'turned down'}."
    )


@button("leave_team", Access.PLAYER)
async def leave_team(ctx: Context) -> Message:
    await ctx.apply(rosters.leave)
    role = ", as a substitute" if ctx.league.settings.has_boards else ""
    return Message(f"You are in no team, and still in the league{role}. `/drop` leaves that too.")


@button("member", Access.CAPTAIN, in_place=True)
async def member(ctx: Context, team: int, entry: int) -> Message:
    ctx.preview(require_leader, team)
    return cards.member(ctx.league, team, entry)


@button("move_member", Access.CAPTAIN, in_place=True)
async def move_member(ctx: Context, team_id: int, entry: int, place: int) -> Message:
    await ctx.apply(rosters.move, team_id, entry, place)
    return await team(ctx, team_id)


@button("appoint", Access.CAPTAIN, in_place=True)
async def appoint(ctx: Context, team_id: int, entry: int, as_captain: bool) -> Message:
    await ctx.apply(rosters.appoint, team_id, entry, as_captain)
    return await team(ctx, team_id)


@button("release", Access.CAPTAIN, in_place=True)
async def release(ctx: Context, team_id: int, entry: int) -> Message:
    ctx.preview(rosters.release, team_id, entry)
    if asked := await transfers.ask_first(ctx, Transfer(entry, out_of=team_id)):
        return asked
    await ctx.apply(rosters.release, team_id, entry)
    return await team(ctx, team_id, lead=f"{name(ctx.league, entry)} is out of the team, and is told.")


@button("dealt_teams", Access.MODERATOR, in_place=True)
async def dealt_teams(ctx: Context, proposal: int, page: int) -> Message:
    return cards.ask_to_make(ctx.league, await proposed(ctx, proposal, list[list[int]]), proposal, page)


@button("make_teams", Access.MODERATOR, in_place=True)
async def make_teams(ctx: Context, proposal: int) -> Message:
    dealt = await proposed(ctx, proposal, list[list[int]])
    await ctx.apply(rosters.make_all, dealt)
    said = f"{counted(len(dealt), 'team')} made, and their players are told. `/mod edit` renames one."
    listing = cards.teams(ctx.league, 0)
    return replace(listing, content=said, rows=[*listing.rows, [panel_button(ctx.league)]])
