"""/mod queue, and the commands that rule on games."""

from typing import Literal

from discord.ext import commands

from bot.cogs.accounts.asking import look_before_forfeit, look_before_leaving
from bot.cogs.results import cards as result_cards
from bot.cogs.rulings import buttons
from bot.interactions.access import Access
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.interactions.options import PairedRound, Player, Reason
from bot.render.message import Message
from bot.render.text import escape, name
from core.errors import Refusal
from core.league.lookup import find_entry, game_in_round
from core.league.results import Result, Verdict
from core.league.rules.registration import leaving
from core.league.rules.rulings import decisions
from core.numbers import parse_number, signed

Verdicts = Literal[
    "win", "loss", "draw", "forfeit-win", "forfeit-loss", "double-forfeit", "unplayed-draw", "half-point"
]


async def _rule(ctx: Context, player: str, own: Result, round: int | None, reason: str | None) -> Message:
    entry = find_entry(ctx.league, player).id
    entry = entry if ctx.league.matches else ctx.league.competitor_for(entry)
    game = game_in_round(ctx.league, entry, round)
    if round is None and game.round < ctx.league.round and ctx.league.game_of(entry, ctx.league.round):
        raise Refusal(
            f"Their round {ctx.league.round} game is decided, and their round {game.round} game is open. "
            "Say which you mean in the round option."
        )
    unchecked = await look_before_forfeit(ctx, game, own)
    game = ctx.league.games[game.id]
    ruling = decisions.Ruling(
        game.id, game.turned(own, entry), reason, game.decision.result if game.decision else None
    )
    if ruling.replaces:
        return await buttons.ask_to_correct(ctx, ruling)
    if asked := await buttons.ask_if_they_have_met(ctx, ruling):
        return asked
    game = await ctx.apply(decisions.rule, ruling)
    return Message(result_cards.state(ctx.league, game) + unchecked)


class Rulings(commands.Cog):
    """Part of /mod."""

    @command(Access.MODERATOR)
    async def queue(self, ctx: Context) -> Message:
        """List what blocks the round, with a button for each ruling"""
        return await buttons.queue(ctx, None)

    @command(Access.MODERATOR)
    async def result(
        self,
        ctx: Context,
        player: Player,
        result: Verdicts,
        score: str | None = None,
        round: PairedRound | None = None,
        reason: Reason | None = None,
    ) -> Message:
        """Give or correct a game's result

        Args:
            result: How it went for that player; half-point gives their opponent nothing
            score: That player's number first, like 2-1
        """
        return await _rule(ctx, player, Verdict(result).result(score), round, reason)

    @command(Access.MODERATOR)
    async def forfeit(
        self,
        ctx: Context,
        player: Player,
        both: bool = False,
        round: PairedRound | None = None,
        reason: Reason | None = None,
    ) -> Message:
        """Rule a game forfeited

        Args:
            player: Who loses by forfeit; a team loses every board not yet played
            both: Their opponent forfeits too
        """
        if (entry := find_entry(ctx.league, player).id) in ctx.league.teams and ctx.league.matches:
            await look_before_leaving(ctx, entry)
            await ctx.apply(leaving.forfeit_match, entry, round or ctx.league.round, both, reason)
            return Message(
                f"{name(ctx.league, entry)} forfeit every board that was not played. "
                "`/mod undo` takes that back."
            )
        verdict = Verdict.DOUBLE_FORFEIT if both else Verdict.FORFEIT_LOSS
        return await _rule(ctx, player, verdict.result(), round, reason)

    @command(Access.MODERATOR)
    async def postpone(self, ctx: Context, player: Player, reason: Reason | None = None) -> Message:
        """Let a game run on without holding up the league"""
        game = game_in_round(ctx.league, find_entry(ctx.league, player).id)
        await ctx.apply(decisions.postpone, game.id, reason)
        return Message(f"{escape(ctx.league.title(game))} is postponed, and no longer holds up the league.")

    @command(Access.MODERATOR)
    async def adjust(self, ctx: Context, player: Player, points: str, reason: Reason) -> Message:
        """Add or take points

        Args:
            points: Like 1, or -0.5
            reason: Shown with the standings
        """
        entry, amount = find_entry(ctx.league, player).id, parse_number(points)
        await ctx.apply(decisions.adjust, entry, amount, reason)
        return Message(f"{name(ctx.league, entry)}: {signed(amount)}. `/mod undo` takes that back.")
