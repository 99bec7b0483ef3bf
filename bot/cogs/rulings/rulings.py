"""/mod queue, and the commands and buttons that rule on games."""

from typing import Literal

import discord
from discord.ext import commands

from bot.cogs.rulings import pods, ruling_cards
from bot.cogs.rulings import queue as queue_card
from bot.cogs.sites.game_cards import seen_lines
from bot.delivery import threads
from bot.interactions.access import Access
from bot.interactions.asking_sites import look_before_forfeit, look_before_leaving
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.interactions.options import PairedRound, Player, Reason
from bot.interactions.proposals import propose, proposed
from bot.interactions.router import button
from bot.render.message import Button, Form, Message, Style, action, card, question
from bot.render.text import escape
from bot.views.buttons import panel_button, undo_button
from bot.views.people import name
from core.errors import Refusal
from core.language import say
from core.league.change import Change
from core.league.model import Game
from core.league.results import Result, Verdict
from core.league.rules.open_play import games as open_games
from core.league.rules.registration import leaving
from core.league.rules.results import amendments, reports
from core.league.rules.results.checks import typed_result
from core.league.rules.rulings import calls, decisions
from core.league.rules.rulings.decisions import Ruling
from core.league.rules.sites import sightings
from core.league.search import (
    find_entry,
    find_side,
    game_by_id,
    game_in_round,
    games_between,
    require_two_sides,
)
from core.numbers import local, parse_number, signed

Verdicts = Literal[
    "win",
    "loss",
    "draw",
    "forfeit-win",
    "forfeit-loss",
    "double-forfeit",
    "unplayed-draw",
    "half-point",
    "no-points",
]


async def _rule_against(ctx: Context, player: str, opponent: str, own: Result, reason: str | None) -> Message:
    """In open play, two who have no game between them get one."""
    league = ctx.league
    entry, other = find_side(league, player), find_side(league, opponent)
    games, asked = games_between(league, entry, other), Ruling(0, own, reason)
    is_new = league.in_open_play and not open_games.why_not(league, entry, other)
    if is_new and not games:
        return await _rule_a_new_game(ctx, entry, other, asked)
    if not games:
        why = league.in_open_play and open_games.why_not(league, entry, other)
        raise Refusal(
            why
            or say(
                "{player} has no game against {opponent}.",
                player=league.name(entry),
                opponent=league.name(other),
            )
        )
    if not is_new and (len(games) == 1 or (games[1].decision and not games[0].decision)):
        return await rule_or_correct(ctx, games[0], entry, own, reason)
    proposal = await propose(ctx, asked)
    return ruling_cards.which_of_many(league, entry, games, proposal, other if is_new else 0)


async def _rule_a_new_game(ctx: Context, entry: int, other: int, asked: Ruling) -> Message:
    def rule(change: Change) -> Game:
        game = open_games.add(change, entry, other)
        return decisions.rule(change, Ruling(game.id, game.turned(asked.result, entry), asked.reason))

    game = await ctx.apply(rule)
    return ruled(ctx, ruling_cards.decided(ctx.league, game))


@button("rule_new_game", Access.MODERATOR, in_place=True)
async def rule_new_game(ctx: Context, proposal: int, entry: int, other: int, games: int) -> Message:
    """`games` is how many the two had when it was asked, so that a double tap enters one."""
    if len(games_between(ctx.league, entry, other)) != games:
        raise Refusal(say("Their games have changed since you were asked. /player shows them."))
    return await _rule_a_new_game(ctx, entry, other, await proposed(ctx, proposal, Ruling))


@button("rule_in_game", Access.MODERATOR)
async def rule_in_game(ctx: Context, proposal: int, entry: int, game_id: int) -> Message:
    asked = await proposed(ctx, proposal, Ruling)
    return await rule_or_correct(ctx, game_by_id(ctx.league, game_id), entry, asked.result, asked.reason)


@button("call_off", Access.MODERATOR, in_place=True)
async def call_off(ctx: Context, game_id: int) -> Message:
    game = await ctx.apply(open_games.call_off, game_id)
    return ruled(ctx, say("{game} has lapsed, and counts for nothing.", game=escape(ctx.league.title(game))))


async def _rule(ctx: Context, player: str, own: Result, round: int | None, reason: str | None) -> Message:
    require_two_sides(ctx.league)
    entry = find_entry(ctx.league, player).id
    entry = entry if ctx.league.matches else ctx.league.competitor_for(entry)
    # The panel's form offers to “give or correct”, whereas the command says that it takes the current round.
    from_a_form = ctx.interaction.type is discord.InteractionType.modal_submit
    league = ctx.league
    games = (
        [game_in_round(league, entry, round)] if round else decisions.games_meant(league, entry, from_a_form)
    )
    if league.without_rounds and (len(games) > 1 or games[0].decision):
        return ruling_cards.which_of_many(league, entry, games, await propose(ctx, Ruling(0, own, reason)))
    if len(games) == 1:
        return await rule_or_correct(ctx, games[0], entry, own, reason)
    asked = decisions.Ruling(games[0].id, games[0].turned(own, entry), reason)
    return ruling_cards.which_game(league, entry, games, await propose(ctx, asked))


class Rulings(commands.Cog):
    """These commands are part of /mod."""

    @command(Access.MODERATOR)
    async def queue(self, ctx: Context) -> Message:
        """List what blocks the round, with a button for each ruling"""
        return await queue(ctx, None)

    @command(Access.MODERATOR)
    async def result(
        self,
        ctx: Context,
        player: Player,
        result: Verdicts,
        score: str | None = None,
        tallies: str | None = None,
        round: PairedRound | None = None,
        reason: Reason | None = None,
        opponent: Player | None = None,
    ) -> Message:
        """Give or correct a game's result

        Args:
            result: How it went for that player; half-point gives their opponent nothing
            score: That player's number first, like 2-1
            tallies: If the league counts more, such as tries: that player's number first, like 3-0, 12-9
            opponent: Which game, by opponent; in open play, also one that was never entered
        """
        require_two_sides(ctx.league)
        own = typed_result(ctx.league, Verdict(result), score, tallies)
        if opponent and not round:
            return await _rule_against(ctx, player, opponent, own, reason)
        return await _rule(ctx, player, own, round, reason)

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
            return ruled(ctx, ruling_cards.match_forfeited(ctx.league, entry, number, both))
        verdict = Verdict.DOUBLE_FORFEIT if both else Verdict.FORFEIT_LOSS
        return await _rule(ctx, player, verdict.result(), round, reason)

    @command(Access.MODERATOR)
    async def postpone(self, ctx: Context, player: Player, reason: Reason | None = None) -> Message:
        """Let a game run on without holding up the league"""
        game = game_in_round(ctx.league, find_entry(ctx.league, player).id)
        await ctx.apply(decisions.postpone, game.id, reason)
        return ruled(ctx, ruling_cards.postponed(ctx.league, game))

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
        return Message(f"{name(ctx.league, entry)}: {local(signed(amount))}.", rows=rows)


async def show_queue(ctx: Context, focus: int | None = None, lead: str = "") -> Message:
    """The queue at that game, or else at its first. The game's thread is read first, to show who wrote."""
    if ctx.league.settings.has_pods:
        return pods.queue_card(ctx.league, focus, lead)
    waiting = [game.id for game in queue_card.queued(ctx.league)]
    game = focus if focus in waiting else next(iter(waiting), None)
    if game and game in ctx.league.threads and not ctx.league.ended:
        ctx.league = await threads.read(ctx.bot, ctx.service, ctx.league, [game])
    return queue_card.queue_card(ctx.league, game, lead)


@button("queue", Access.MODERATOR, in_place=True)
async def queue(ctx: Context, focus: int | None) -> Message:
    return await show_queue(ctx, focus)


@button("cases", Access.MODERATOR)
async def cases(ctx: Context) -> Message:
    """It answers as `queue` does, but beside the card that it was pressed on."""
    return await show_queue(ctx)


def ruled(ctx: Context, text: str) -> Message:
    """It only links to the next game's card, as a double tap would rule on that one too."""
    league = ctx.league
    troubled, waiting = len(queue_card.needing_a_ruling(league)), len(queue_card.queued(league))
    buttons = [panel_button(league), undo_button(league, ctx.log_number)]
    if waiting and not league.ended:
        label = (
            say("Next game ({count} to rule)", count=troubled)
            if troubled
            else say("Open games ({count})", "games without a result", count=waiting)
        )
        buttons.insert(0, Button(label, action("queue", league.id, 0), Style.primary))
    if league.round_complete and not troubled and not league.ended:
        text += f"\n{queue_card.all_clear(league)}"
    return Message(text, rows=[buttons])


@button("rule", Access.MODERATOR, in_place=True)
async def rule(ctx: Context, game_id: int, entry: int, verdict: Verdict) -> Message:
    game = game_by_id(ctx.league, game_id)
    result = game.turned(verdict.result(), entry)
    unchecked = await look_before_forfeit(ctx, game, result)
    if asked := await ask_if_they_have_met(ctx, Ruling(game_id, result)):
        return asked
    game = await ctx.apply(decisions.rule, Ruling(game_id, result))
    return ruled(ctx, ruling_cards.decided(ctx.league, game) + unchecked)


@button("ask_numbers", Access.MODERATOR, opens_form=True)
async def ask_numbers(ctx: Context, game_id: int, entry: int, verdict: Verdict) -> Form:
    return ruling_cards.numbers_form(ctx.league, game_by_id(ctx.league, game_id), entry, verdict)


@button("rule_numbers", Access.MODERATOR, in_place=True, opened_by="ask_numbers")
async def rule_numbers(
    ctx: Context, game_id: int, entry: int, verdict: Verdict, score: str = "", tallies: str = ""
) -> Message:
    result = game_by_id(ctx.league, game_id).turned(typed_result(ctx.league, verdict, score, tallies), entry)
    game = await ctx.apply(decisions.rule, Ruling(game_id, result))
    return ruled(ctx, ruling_cards.decided(ctx.league, game))


async def ask_if_they_have_met(ctx: Context, ruling: Ruling) -> Message | None:
    """Ask before a game is ruled unplayed that the league's site may have witnessed."""
    game = game_by_id(ctx.league, ruling.game)
    if ruling.result.played or game.decision or not sightings.have_met(ctx.league, game):
        return None
    seen = card(say("Rule it unplayed all the same?"), *seen_lines(ctx.league, game))
    return question(
        seen, say("Rule it"), action("correct", ctx.league.id, await propose(ctx, ruling)), Style.danger
    )


@button("uphold", Access.MODERATOR, in_place=True)
async def uphold(ctx: Context, game_id: int, report_id: int) -> Message:
    report = game_by_id(ctx.league, game_id).report(report_id)
    if report is None:
        raise Refusal(say("That report was taken back. /mod queue shows how things are."))
    game = await ctx.apply(decisions.rule, Ruling(game_id, report.result))
    return ruled(ctx, ruling_cards.decided(ctx.league, game))


@button("want_evidence", Access.MODERATOR, in_place=True)
async def want_evidence(ctx: Context, game_id: int) -> Message:
    await ctx.apply(decisions.ask_for_evidence, game_id)
    return await show_queue(
        ctx, game_id, say("Both players are asked. What they send will show on this card.")
    )


@button("settle", Access.MODERATOR, in_place=True)
async def settle(ctx: Context, game_id: int, amendment: int, upheld: bool, rival: bool = False) -> Message:
    game = await ctx.apply(amendments.settle, game_id, amendment, upheld, rival)
    return ruled(ctx, f"{ruling_cards.decided(ctx.league, game)}\n" + say("Both players are told."))


@button("postpone", Access.MODERATOR, in_place=True)
async def postpone(ctx: Context, game_id: int) -> Message:
    game = await ctx.apply(decisions.postpone, game_id)
    return ruled(ctx, ruling_cards.postponed(ctx.league, game))


@button("dismiss", Access.MODERATOR, in_place=True)
async def dismiss(ctx: Context, game_id: int) -> Message:
    await ctx.apply(calls.dismiss_call, game_id)
    return ruled(ctx, say("The call is dismissed."))


async def rule_or_correct(ctx: Context, game: Game, entry: int, own: Result, reason: str | None) -> Message:
    """`own` is the result from that entry's side."""
    result = game.turned(own, entry)
    unchecked = await look_before_forfeit(ctx, game, result)
    game = ctx.league.games[game.id]
    ruling = Ruling(game.id, result, reason, game.decision.result if game.decision else None)
    if ruling.replaces:
        return await _ask_to_correct(ctx, ruling)
    if asked := await ask_if_they_have_met(ctx, ruling):
        return asked
    game = await ctx.apply(decisions.rule, ruling)
    return ruled(ctx, ruling_cards.decided(ctx.league, game) + unchecked)


@button("rule_in_round", Access.MODERATOR)
async def rule_in_round(ctx: Context, proposal: int, entry: int, round_number: int) -> Message:
    """It answers beside the question, so that a double tap cannot confirm a correction."""
    asked = await proposed(ctx, proposal, Ruling)
    own = game_by_id(ctx.league, asked.game).turned(asked.result, entry)
    return await rule_or_correct(
        ctx, game_in_round(ctx.league, entry, round_number), entry, own, asked.reason
    )


async def _ask_to_correct(ctx: Context, ruling: Ruling) -> Message:
    after = ctx.outcome_of(decisions.rule, ruling)
    proposal = await propose(ctx, ruling)
    return await ctx.bot.turns.run(ruling_cards.correction, ctx.league, after, ruling.game, proposal)


@button("correct", Access.MODERATOR, in_place=True)
async def correct(ctx: Context, proposal: int) -> Message:
    game = await ctx.apply(decisions.rule, await proposed(ctx, proposal, Ruling))
    return ruled(ctx, f"{ruling_cards.decided(ctx.league, game)}\n" + say("Both players are told."))


@button("ask_call", Access.PLAYER, opens_form=True)
async def ask_call(ctx: Context, game_id: int) -> Form:
    ctx.preview(reports.open_game, game_id)
    return ruling_cards.call_form(ctx.league, game_id)


@button("call", Access.PLAYER, opened_by="ask_call")
async def call(ctx: Context, game_id: int, reason: str) -> Message:
    await ctx.apply(calls.call_moderator, game_id, reason)
    return Message(say("The moderators are told."))
