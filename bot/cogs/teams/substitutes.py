"""Naming a substitute, and their answer."""

from bot.interactions.access import Access
from bot.interactions.asking_sites import look_first
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Button, Menu, Message, Style, action
from bot.render.notices import shows
from bot.render.text import clip
from bot.views.people import accounts, mention, name
from core.errors import Refusal
from core.language import Saying, say
from core.league import notices
from core.league.rules.teams import boards, locks, substitutes
from core.league.rules.teams.line_ups import Gap, line_up
from core.league.state import League

_PLAYS = Saying("{player} plays board {board} for **{team}** in {round}.")
_DOES_NOT_PLAY = Saying("{player} does not play board {board} for **{team}** in {round}.")


def name_row(league: League, entry: int, number: int, now: int) -> list[Button]:
    """For a player who cannot play that round, if there is anybody to ask."""
    gap = substitutes.board_to_give(league, entry, number)
    if gap is None or not substitutes.may_be_named(league, gap):
        return []
    match = league.match_of(gap.team, number)
    board = match.boards[gap.board - 1] if match and match.boards else None
    return [] if locks.obstacle(league, board, False, now) else [name_button(league, gap)]


def name_button(league: League, gap: Gap) -> Button:
    return Button(say("Name a substitute"), action("ask_substitute", league.id, *gap))


@button("ask_substitute", Access.ANYONE)
async def ask_substitute(ctx: Context, team: int, number: int, board: int) -> Message:
    league, gap = ctx.league, Gap(team, number, board)
    ctx.preview(substitutes.require_a_say, gap)
    free = sorted(substitutes.may_be_named(league, gap), key=lambda entry: -(league.rating(entry) or 0))
    if not free:
        raise Refusal(
            say("Nobody is free for that board. A substitute joins with /register, and takes no team.")
        )
    menus = [
        [
            Menu(
                say("Who to ask") if not start else say("Who to ask, from number {number}", number=start + 1),
                action("name_substitute", league.id, *gap, start),
                [(str(entry), clip(league.name(entry), 100)) for entry in free[start : start + 25]],
            )
        ]
        for start in range(0, min(len(free), 125), 25)
    ]
    return Message(
        say(
            "Who should play board {board} for **{team}** in {round}? They are asked first.",
            board=gap.board,
            team=name(league, gap.team),
            round=league.round_words(gap.round),
        ),
        rows=menus,
    )


@button("name_substitute", Access.ANYONE, in_place=True)
async def name_substitute(
    ctx: Context, team: int, number: int, board: int, _menu: int, entry: int
) -> Message:
    await ctx.apply(substitutes.name, Gap(team, number, board), entry)
    return Message(
        say("{player} is asked. Until they accept, the board stays as it is.", player=name(ctx.league, entry))
    )


@button("substitute", Access.PLAYER)
async def answer(ctx: Context, team: int, number: int, board: int, plays: bool) -> Message:
    gap = Gap(team, number, board)
    if plays and (game := boards.game_at(ctx.league, gap)):
        await look_first(ctx, game)
    await ctx.apply(substitutes.answer, gap, plays)
    return Message(
        say(
            "You play board {board} for **{team}** in {round}.",
            board=gap.board,
            team=name(ctx.league, gap.team),
            round=ctx.league.round_words(gap.round),
        )
        if plays
        else say("Whoever asked you is told.")
    )


@shows(notices.SubstituteAsked)
def asked(league: League, notice: notices.SubstituteAsked, _now: int) -> Message:
    gap, entry = Gap(notice.team, notice.round, notice.board), notice.entry
    board, team, words = gap.board, name(league, gap.team), league.round_words(gap.round)
    if substitutes.asked(league, gap) != entry:
        outcome = _PLAYS if entry in line_up(league, gap.team, gap.round) else _DOES_NOT_PLAY
        return Message(
            outcome(player=name(league, entry), board=board, team=team, round=words), outdated=True
        )
    answers = [
        Button(say("I'll play"), action("substitute", league.id, *gap, 1), Style.success),
        Button(say("I can't", "play as a substitute"), action("substitute", league.id, *gap, 0)),
    ]
    text = say(
        "{player}, will you play board {board} for **{team}** in {round}?",
        player=mention(league, entry),
        board=board,
        team=team,
        round=words,
    )
    return Message(text, rows=[answers], pings=accounts(league, [entry]))


@shows(notices.SubstituteDeclined)
def declined(league: League, notice: notices.SubstituteDeclined, _now: int) -> Message:
    gap = Gap(notice.team, notice.round, notice.board)
    told = [account for person in notice.people if (account := league.people[person].account)]
    who = "".join(f"<@{account}>, " for account in told)
    text = who + say(
        "{player} cannot play board {board} for **{team}** in {round}.",
        player=name(league, notice.entry),
        board=gap.board,
        team=name(league, gap.team),
        round=league.round_words(gap.round),
    )
    return Message(text, rows=[[name_button(league, gap)]], pings=told)
