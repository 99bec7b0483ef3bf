"""/mod queue, and the commands that rule on games."""

from typing import Literal

import discord
from discord.ext import commands

from bot.cogs.rulings import buttons, cards
from bot.interactions.access import Access
from bot.interactions.asking_sites import look_before_leaving
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.interactions.options import PairedRound, Player, Reason
from bot.interactions.proposals import propose
from bot.render.message import Message
from bot.views.buttons import panel_button, undo_button
from bot.views.people import name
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
    # The panel's form offers to “give or correct”, whereas the command says that it takes the current round.
    from_a_form = ctx.interaction.type is discord.InteractionType.modal_submit
    league = ctx.league
    games = (
        [game_in_round(league, entry, round)] if round else decisions.games_meant(league, entry, from_a_form)
    )
    if len(games) == 1:
        return await buttons.rule_or_correct(ctx, games[0], entry, own, reason)
    asked = decisions.Ruling(games[0].id, games[0].turned(own, entry), reason)
    return cards.which_game(league, entry, games, await propose(ctx, asked))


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
            number = round or ctx.league.round
            await ctx.apply(leaving.forfeit_match, entry, number, both, reason)
            return buttons.ruled(ctx, cards.match_forfeited(ctx.league, entry, number, both))
        verdict = Verdict.DOUBLE_FORFEIT if both else Verdict.FORFEIT_LOSS
        return await _rule(ctx, player, verdict.result(), round, reason)

    @command(Access.MODERATOR)
    async def postpone(self, ctx: Context, player: Player, reason: Reason | None = None) -> Message:
        """Let a game run on without holding up the league"""
        game = game_in_round(ctx.league, find_entry(ctx.league, player).id)
        await ctx.apply(decisions.postpone, game.id, reason)
        return buttons.ruled(ctx, cards.postponed(ctx.league, game))

    @command(Access.MODERATOR)
    async def adjust(self, ctx: Context, player: Player, points: str, reason: Reason) -> Message:
        """Add or take points

        Args:
            points: Like 1, or -0.5
            reason: Shown with the standings
        """
        entry, amount = find_entry(ctx.league, player).id, parse_number(points)
        await ctx.apply(decisions.adjust, entry, amount, reason)
        rows = [[panel_button(ctx.league), undo_button(ctx.league, ctx.log_number)]]
        return Message(f"{name(ctx.league, entry)}: {signed(amount)}.", rows=rows)
