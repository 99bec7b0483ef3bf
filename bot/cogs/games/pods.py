"""A player's steps at a table of several: seeing it, finding one, confirming and disputing."""

from dataclasses import replace

from bot.cogs.games import match_card, pod_cards, pod_orders
from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Field, Form, Message, action
from bot.render.text import escape
from bot.service import now
from bot.views.pods import pod_button
from core import limits
from core.errors import Refusal
from core.language import say
from core.league.model import Pod
from core.league.results import Verdict
from core.league.rules.open_play import challenges
from core.league.rules.pods import open_play, results
from core.league.rules.qualifiers import Place


def _meant(ctx: Context, entry: int) -> Pod | None:
    """The one whose thread this is, or else their only open one, or else this round's."""
    league, own = ctx.league, ctx.league.pods_of(entry)
    if here := [pod for pod in own if league.threads.get(pod.id) == ctx.interaction.channel_id]:
        return here[0]
    has_more = sum(pod.is_open for pod in own) > 1 or challenges.between(league, entry, None)
    return None if has_more else results.pod_in_hand(league, entry)


def mine(ctx: Context, place: Place | None = None) -> Message:
    league, entry = ctx.league, ctx.member.entry_in(ctx.league)
    pod = _meant(ctx, entry.id)
    if pod and not place and (entry.active or pod.is_open):
        return pod_cards.own_card(league, pod, entry.id, now())
    if league.in_open_play and league.round and entry.active and not place:
        return pod_cards.my_tables(league, entry.id)
    shown = match_card.no_match(league, entry, place, now())
    return replace(shown, rows=[*shown.rows, [pod_button(league, pod)] if pod else []])


async def report(ctx: Context, verdict: Verdict) -> Message:
    """For /report, which says enough only where the winner takes all."""
    league, entry = ctx.league, ctx.member.entry_in(ctx.league).id
    if (pod := _meant(ctx, entry)) is None:
        is_new = league.in_open_play and not any(own.is_open for own in league.pods_of(entry))
        return await pod_orders.report(ctx, 0) if is_new else mine(ctx)
    if pod.is_open and league.settings.place_worth.winner_takes_all and verdict is not Verdict.LOSS:
        first = (entry,) if verdict is Verdict.WIN else pod.sides
        return await pod_orders.send(ctx, pod_orders.Picking(pod.id, order=(first,)))
    return await pod_orders.report(ctx, pod.id)


@button("pod", Access.PLAYER)
async def show(ctx: Context, pod_id: int) -> Message:
    league, entry = ctx.league, ctx.member.entry_in(ctx.league).id
    pod = results.pod_by_id(league, pod_id)
    if entry not in pod.seats:
        raise Refusal(say("You are not at that table. /match shows yours."))
    return pod_cards.own_card(league, pod, entry, now())


@button("find_pod", Access.PLAYER)
async def find(ctx: Context, however_short: bool = False) -> Message:
    found = await ctx.apply(open_play.find, however_short)
    league, entry = ctx.league, ctx.member.entry_in(ctx.league).id
    if isinstance(found, Pod):
        text = say(
            "Your table: **{names}**. You are all pinged, to agree a time.", names=escape(league.title(found))
        )
        return Message(text, rows=[[pod_button(league, found)]])
    return Message(pod_cards.waiting_line(league, entry), rows=[pod_cards.waiting_row(league, entry)])


@button("pod_confirm", Access.PLAYER)
async def confirm(ctx: Context, pod_id: int, report: int) -> Message:
    await ctx.apply(results.confirm, pod_id, report)
    return await show(ctx, pod_id)


@button("ask_pod_dispute", Access.PLAYER, opens_form=True)
async def ask_dispute(ctx: Context, pod_id: int) -> Form:
    ctx.preview(results.dispute, pod_id, "")
    field = Field("reason", say("What is wrong?"), say("Bo came second, not Cy"), length=limits.NOTE_LENGTH)
    return Form(say("Call a moderator"), action("pod_dispute", ctx.league.id, pod_id), [field])


@button("pod_dispute", Access.PLAYER, opened_by="ask_pod_dispute")
async def dispute(ctx: Context, pod_id: int, reason: str) -> Message:
    await ctx.apply(results.dispute, pod_id, reason)
    return await show(ctx, pod_id)
