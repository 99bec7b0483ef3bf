"""Reporting, confirming and disputing. The slash commands that do the same call these."""

from typing import NamedTuple

from bot.cogs.results import cards, match_card
from bot.cogs.scheduling.buttons import zone_of
from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.proposals import proposed
from bot.interactions.retrying import keeping
from bot.interactions.router import button
from bot.render.message import Form, Message, action
from bot.render.text import evidence_for
from bot.service import now
from core.league.lookup import game_in_hand
from core.league.results import Verdict, parse_score
from core.league.rules.results import reports
from core.typed import is_link, tidy_evidence


@button("match", Access.PLAYER)
async def match(ctx: Context, game_id: int | None = None) -> Message:
    league = ctx.league
    entry = ctx.member.entry_in(league)
    game = ctx.preview(reports.own_game, game_id)[0] if game_id else game_in_hand(league, entry.id)
    if game is None:
        return match_card.no_match(league, entry)
    opponent = game.opponent_of(entry.id)
    return match_card.match(league, game, entry.id, now(), await zone_of(ctx, opponent))


@button("report", Access.PLAYER, opened_by="ask_report")
async def report(
    ctx: Context, game_id: int | None, verdict: Verdict, score: str | None = None, evidence: str | None = None
) -> Message:
    game = await ctx.apply(reports.report, game_id, verdict, score, evidence)
    lines = [f"Round {game.round}. {cards.state(ctx.league, game)}"]
    if game.dispute and not game.decision:
        own = game.report_by(ctx.member.entry_in(ctx.league).id)
        assert own
        lines.insert(0, f"You report that **{cards.sentence(ctx.league, game, own.result)}**.")
    if not game.decision:
        lines.append(evidence_for(ctx.league, game))
    if (given := tidy_evidence(evidence)) and not any(map(is_link, given.split())):
        lines.append("Your evidence has no web address in it, so it is kept as a note.")
    return Message("\n".join(lines).strip(), rows=[cards.amend_row(ctx.league, game)])


class TypedReport(NamedTuple):
    verdict: Verdict
    score: str | None
    evidence: str | None


async def report_as_typed(ctx: Context, game_id: int, typed: TypedReport) -> Message:
    opener = action("ask_report", ctx.league.id, game_id, typed.verdict)
    async with keeping(ctx, opener, {"score": typed.score, "evidence": typed.evidence}):
        return await report(ctx, game_id, *typed)


@button("report_for", Access.PLAYER, in_place=True)
async def report_for(ctx: Context, proposal: int, game_id: int) -> Message:
    return await report_as_typed(ctx, game_id, await proposed(ctx, proposal, TypedReport))


@button("ask_report", Access.PLAYER, opens_form=True)
async def ask_report(ctx: Context, game_id: int, verdict: Verdict) -> Form:
    return cards.verdict_form(ctx.league, ctx.preview(reports.own_game, game_id)[0], verdict)


@button("ask_score", Access.PLAYER, opens_form=True)
async def ask_score(ctx: Context, game_id: int) -> Form:
    game, _ = ctx.preview(reports.own_game, game_id)
    reports.require_undecided(ctx.league, game)
    return cards.score_form(ctx.league, game_id)


@button("score", Access.PLAYER, opened_by="ask_score")
async def score(ctx: Context, game_id: int, score: str, evidence: str = "") -> Message:
    return await report(ctx, game_id, Verdict.of(parse_score(score)), score, evidence)


@button("confirm", Access.PLAYER)
async def confirm(ctx: Context, game_id: int, report_id: int) -> Message:
    game = await ctx.apply(reports.confirm, game_id, report_id)
    return Message(cards.state(ctx.league, game), rows=[cards.amend_row(ctx.league, game)])


@button("ask_dispute", Access.PLAYER, opens_form=True)
async def ask_dispute(ctx: Context, game_id: int, report_id: int) -> Form:
    ctx.preview(reports.report_to_answer, game_id, report_id)
    return cards.dispute_form(ctx.league, game_id, report_id)


@button("dispute", Access.PLAYER, opened_by="ask_dispute")
async def dispute(ctx: Context, game_id: int, report_id: int, reason: str, evidence: str = "") -> Message:
    game = await ctx.apply(reports.dispute, game_id, report_id, reason, evidence)
    return Message(
        "Your dispute is with the moderators. If you and your opponent agree first, that settles it.\n"
        "What was the result? They will see your version beside your opponent's.",
        rows=[cards.report_row(ctx.league, game)],
    )


@button("ask_evidence", Access.PLAYER, opens_form=True)
async def ask_evidence(ctx: Context, game_id: int) -> Form:
    ctx.preview(reports.own_game, game_id)
    return cards.evidence_form(ctx.league, game_id)


@button("evidence", Access.PLAYER, opened_by="ask_evidence")
async def evidence(ctx: Context, game_id: int, evidence: str) -> Message:
    game = await ctx.apply(reports.add_evidence, game_id, evidence)
    return Message(f"It is kept with the game, for the moderators to see.\n{evidence_for(ctx.league, game)}")
