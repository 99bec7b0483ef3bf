"""Changing who plays a board, taking one as a substitute, and settling a level match."""

from bot.cogs.teams import line_up_cards as cards
from bot.interactions.access import Access
from bot.interactions.asking_sites import look_first
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Message
from bot.service import now
from bot.views.people import name
from core.errors import Refusal
from core.language import say
from core.league.rules.teams import boards, locks
from core.league.rules.teams.captains import require_leader
from core.league.rules.teams.line_ups import Gap


@button("line_up", Access.CAPTAIN, in_place=True)
async def line_up(ctx: Context, team: int, number: int = 0) -> Message:
    ctx.preview(require_leader, team)
    if not ctx.league.settings.has_boards:
        raise Refusal(say("A team here plays as one side, so it has no line-up."))
    return cards.line_up(ctx.league, team, number, ctx.member.moderates(ctx.league), now())


@button("ask_board", Access.CAPTAIN, in_place=True)
async def ask_board(ctx: Context, team: int, number: int, board: int) -> Message:
    gap = Gap(team, number, board)
    ctx.preview(boards.require_changeable, gap)
    return cards.ask_who(ctx.league, gap, ctx.member.moderates(ctx.league))


@button("play_board", Access.CAPTAIN, in_place=True)
async def play_board(
    ctx: Context, team: int, number: int, board: int, entry: int, asked_of: int = 0, had_begun: bool = False
) -> Message:
    """The last two are the game that a question was about, and how it then stood."""
    gap = Gap(team, number, board)
    if game := boards.game_at(ctx.league, gap):
        await look_first(ctx, game)
    ctx.preview(boards.choose, gap, entry or None)
    game = boards.game_at(ctx.league, gap)
    if game and entry not in game.sides:
        begun = locks.has_begun(game, now())
        if (begun or game.time_to_keep) and (asked_of, had_begun) != (game.id, begun):
            return cards.ask_to_replace(ctx.league, gap, game, entry, now())
    await ctx.apply(boards.choose, gap, entry or None)
    return await line_up(ctx, team, number)


@button("as_the_roster", Access.CAPTAIN, in_place=True)
async def as_the_roster(ctx: Context, team: int) -> Message:
    await ctx.apply(boards.back_to_the_roster, team)
    return await line_up(ctx, team, ctx.league.round + 1)


@button("volunteer", Access.PLAYER)
async def volunteer(ctx: Context, team: int, number: int, board: int) -> Message:
    await ctx.apply(boards.volunteer, Gap(team, number, board))
    league = ctx.league
    then = (
        say("`/match` shows your game.")
        if number == league.round
        else say("You will be pinged when it is out.", "the round")
    )
    plays = say(
        "You play board {board} for {team} in {round}.",
        board=board,
        team=name(league, team),
        round=league.round_words(number),
    )
    return Message(f"{plays} {then}")


@button("level_match", Access.MODERATOR)
async def level_match(ctx: Context, match: int) -> Message:
    return cards.level_match(ctx.league, match)


@button("settle_match", Access.MODERATOR, in_place=True)
async def settle_match(ctx: Context, match: int, winner: int) -> Message:
    await ctx.apply(boards.settle, match, winner)
    return Message(say("{team} win the match. `/mod undo` takes that back.", team=name(ctx.league, winner)))
