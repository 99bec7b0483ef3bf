"""Reporting, confirming and disputing. The slash commands that do the same call these."""

from bot.cogs.results import cards, match_card
from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Form, Message
from core.league.lookup import game_in_hand
from core.league.results import Verdict, parse_score
from core.league.rules import results as result_rules


@button("match", Access.PLAYER)
async def match(ctx: Context, game_id: int | None = None) -> Message:
    league = ctx.league
    entry = ctx.member.entry_in(league)
    game = ctx.preview(result_rules.own_game, game_id)[0] if game_id else game_in_hand(league, entry.id)
    return match_card.match(league, game, entry.id) if game else match_card.no_match(league, entry)


@button("report", Access.PLAYER)
async def report(
    ctx: Context, game_id: int | None, verdict: Verdict, score: str | None = None, evidence: str | None = None
) -> Message:
    game = await ctx.apply(result_rules.report, game_id, verdict, score, evidence)
    lines = [cards.state(ctx.league, game)]
    if game.dispute and not game.decision:
        own = game.report_by(ctx.member.entry_in(ctx.league).id)
        assert own
        lines.insert(0, f"You report that **{cards.sentence(ctx.league, game, own.result)}**.")
    return Message("\n".join(lines))


@button("ask_score", Access.PLAYER, opens_form=True)
async def ask_score(ctx: Context, game_id: int) -> Form:
    game, _ = ctx.preview(result_rules.own_game, game_id)
    result_rules.require_undecided(ctx.league, game)
    return cards.score_form(ctx.league, game_id)


@button("score", Access.PLAYER)
async def score(ctx: Context, game_id: int, score: str, evidence: str = "") -> Message:
    return await report(ctx, game_id, Verdict.of(parse_score(score)), score, evidence)


@button("confirm", Access.PLAYER)
async def confirm(ctx: Context, game_id: int, report_id: int) -> Message:
    game = await ctx.apply(result_rules.confirm, game_id, report_id)
    return Message(cards.state(ctx.league, game))


@button("ask_dispute", Access.PLAYER, opens_form=True)
async def ask_dispute(ctx: Context, game_id: int, report_id: int) -> Form:
    ctx.preview(result_rules.report_to_answer, game_id, report_id)
    return cards.dispute_form(ctx.league, game_id, report_id)


@button("dispute", Access.PLAYER)
async def dispute(ctx: Context, game_id: int, report_id: int, reason: str, evidence: str = "") -> Message:
    await ctx.apply(result_rules.dispute, game_id, report_id, reason, evidence)
    return Message(
        "Your dispute is with the moderators. If you and your opponent agree first, that settles it."
    )
