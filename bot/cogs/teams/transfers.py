"""Asking a moderator before a player changes or leaves their team with a game to play."""

from collections.abc import Iterator

from msgspec import Struct

from bot.interactions.access import Access
from bot.interactions.asking_sites import look_before_leaving
from bot.interactions.context import Context
from bot.interactions.proposals import propose, proposed
from bot.interactions.router import button
from bot.render.message import Message, Style, action, card, question
from bot.views.people import name
from core.league import consequences
from core.league.change import Change
from core.league.matches import team_in
from core.league.rules.teams import boards, line_ups, rosters
from core.league.state import League


class Transfer(Struct, frozen=True):
    entry: int
    to: str = ""  # the team's name, which may be new
    out_of: int = 0  # instead: the team that they only leave

    def make(self, change: Change) -> None:
        if self.out_of:
            rosters.release(change, self.out_of, self.entry)
        else:
            rosters.assign(change, self.to, None, self.entry)


async def ask_first(ctx: Context, wanted: Transfer) -> Message | None:
    """Returns None if no game is touched, so that there is nothing to ask."""
    if not ctx.league.round:
        return None
    await look_before_leaving(ctx, wanted.entry)
    after = ctx.outcome_of(consequences.run, wanted.make)
    if not (effects := list(_effects(ctx.league, after, wanted.entry))):
        return None
    who, team = name(after, wanted.entry), after.team_of.get(wanted.entry)
    title = f"Move {who} to {name(after, team)}?" if team else f"Take {who} out of the team?"
    confirm = action("transfer", after.id, await propose(ctx, wanted), after.round)
    embed = card(title, *effects, footer="Nothing has changed yet.")
    return question(embed, "Move them now" if team else "Take them out now", confirm, Style.danger)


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
    done = f"{who} is now in **{name(league, team)}**." if team else f"{who} is out of the team."
    return Message("\n".join([done, *_effects(before, league, wanted.entry), "`/mod undo` takes that back."]))


def _effects(before: League, after: League, entry: int) -> Iterator[str]:
    who, old = name(after, entry), line_ups.team_of(before, entry)
    if old and after.entries[old].left:
        yield f"⚠️ **{name(after, old)}** has nobody left, so it is dropped and forfeits its games."
    elif (seat := boards.seat_of(before, entry)) and not boards.seat_of(after, entry):
        team, words = name(after, seat.team), after.round_words(seat.round)
        yield f"{who} no longer plays board {seat.board} for {team} in {words}."
        if reserve := line_ups.line_up(after, seat.team, seat.round)[seat.board - 1]:
            yield f"**{name(after, reserve)}** takes it over."
        else:
            yield f"⚠️ {team} has no reserve, so the board is a forfeit unless a substitute takes it."
    elif old:
        for game in after.open_games_of(old)[:1]:
            opponent = name(after, game.opponent_of(old))
            yield f"{who} no longer plays for {name(after, old)} in its open game against {opponent}."
    for game in after.open_games_of(entry):
        if old == (team_id := team_in(after, game, entry)):
            opponent = name(after, game.opponent_of(entry))
            yield f"The game of {who} against {opponent} stays, and counts for {name(after, team_id)}."
