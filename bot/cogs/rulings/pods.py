"""/mod placing, and the moderators' cards for tables of several players."""

from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from bot.cogs.games import pod_orders
from bot.cogs.games.pod_orders import Picking
from bot.cogs.rulings.queue import all_clear, with_those_to_rule
from bot.interactions.access import Access
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.interactions.options import PairedRound, Reason
from bot.interactions.proposals import propose, proposed
from bot.interactions.router import button
from bot.render.message import Button, Message, Style, action, card, more
from bot.render.notices import shows
from bot.render.text import escape, shorten, when
from bot.views.game import reason, thread_link
from bot.views.people import to_moderators
from bot.views.pods import names, pod_state
from core.errors import Refusal
from core.language import say
from core.league import notices
from core.league.model import Pod
from core.league.rules.pods import clock, results
from core.league.search import require_round
from core.league.state import League
from core.league.text.pods import order_words, pod_name
from core.numbers import say_n
from core.pods.placing import Order
from core.times import spell_short


class Placings(commands.Cog):
    """These commands are part of /mod."""

    @command(Access.MODERATOR)
    async def placing(
        self,
        ctx: Context,
        order: app_commands.Range[str, 1, 2000],
        round: PairedRound | None = None,
        reason: Reason | None = None,
    ) -> Message:
        """Give or correct the result of a table of several players

        Args:
            order: First to last, like Ana, Bo = Cy, Dee; whoever is left out did not finish
        """
        league = ctx.league
        if not league.settings.has_pods:
            raise Refusal(
                say("That is for tables of several players. Here a game has two sides: use /mod result.")
            )
        require_round(league, number := round or league.round)
        picking = Picking(0, True, results.parse_order(league, order), reason=reason)
        if not (named := results.named_in(picking.order)):
            raise Refusal(say("Name the players from first to last, like Ana, Bo = Cy, Dee."))
        theirs = [pod for pod in league.pods_of(named[0]) if pod.round == number]
        if league.stage_of(number).has_rounds:
            if not theirs:
                raise Refusal(
                    say(
                        "{player} has no table in {round}.",
                        player=league.name(named[0]),
                        round=league.round_words(number),
                    )
                )
            return await _rule(ctx, picking, theirs[0].id)
        fitting = [pod for pod in reversed(theirs) if {*named} <= {*pod.seats}]
        waiting = [pod for pod in fitting if pod.is_open]
        if len(waiting) == 1 or not fitting:
            return await _rule(ctx, picking, waiting[0].id if waiting else 0)
        return _which(league, fitting, await propose(ctx, picking))


def _which(league: League, pods: list[Pod], proposal: int) -> Message:
    zone = league.settings.timezone
    choices = [
        Button(
            f"{spell_short(pod.made, zone)}: "
            + (league.title(pod) if pod.order is None else order_words(league, pod.order)),
            action("pod_meant", league.id, proposal, pod.id, len(league.pods)),
        )
        for pod in pods
    ]
    new = Button(say("A new table"), action("pod_meant", league.id, proposal, 0, len(league.pods)))
    embed = card(say("Which table do you mean?"), footer=say("Nothing has changed yet."))
    return Message(embed=embed, rows=[more(say("Their tables"), choices), [new]])


@button("pod_meant", Access.MODERATOR, in_place=True)
async def meant(ctx: Context, proposal: int, pod_id: int, pods: int) -> Message:
    """`pods` is how many there were when it was asked, so that a double tap enters one."""
    if not pod_id and pods != len(ctx.league.pods):
        raise Refusal(say("A table has been made since you were asked. /pairings shows them."))
    return await _rule(ctx, await proposed(ctx, proposal, Picking), pod_id)


async def _rule(ctx: Context, picking: Picking, pod_id: int) -> Message:
    return await pod_orders.send(ctx, Picking(pod_id, True, picking.order, reason=picking.reason))


def queue_card(league: League, focus: int | None, lead: str = "") -> Message:
    troubled = clock.for_moderators(league)
    waiting = [
        *troubled,
        *(pod for pod in ([] if league.ended else league.pods_to_play()) if pod not in troubled),
    ]
    if not waiting:
        return Message(f"{lead}\n{all_clear(league)}".strip())
    shown = next((pod for pod in waiting if pod.id == focus), waiting[0])
    others = [
        Button(f"{pod_name(league, pod)}: {league.title(pod)}", action("queue", league.id, pod.id))
        for pod in waiting[:26]
        if pod is not shown
    ]
    count = say_n("**{count} table open**", "**{count} tables open**", len(waiting))
    own = ruling_card(league, shown)
    heading = f"{lead}\n{with_those_to_rule(count, len(troubled))}".strip()
    return replace(own, content=heading, rows=[*own.rows, more(say("Another table"), others)])


def _standing(pod: Pod, instead: bool = False) -> Order | None:
    if instead:
        return (pod.dispute and results.without(pod.instead, *pod.absent)) or None
    return results.without(pod.report.order, *pod.absent) if pod.order is None and pod.report else pod.order


def ruling_card(league: League, pod: Pod) -> Message:
    deadline = clock.deadline_of(league, pod)
    seats = (f"{seat} {escape(shorten(league.name(entry), 24))}" for seat, entry in enumerate(pod.seats, 1))
    embed = card(
        f"{pod_name(league, pod)} · {escape(league.home.name)}",
        say("Seats: {names}", names=", ".join(seats)),
        *pod_state(league, pod),
        reason(league, pod.dispute.note) if pod.dispute else "",
        say("Confirmed by {names}.", names=names(league, pod.confirmed, 4))
        if pod.confirmed and pod.is_open
        else "",
        say("Deadline: {time}.", time=when(deadline)) if deadline and pod.is_open else "",
        thread_link(league, pod, say("Table thread")),
    )
    seen = league.id, pod.id, _version(pod)
    buttons = [
        *[Button(say("Let it stand"), action("pod_uphold", *seen), Style.success)]
        * (_standing(pod) is not None),
        *[Button(say("Take the other report"), action("pod_uphold", *seen, 1))] * bool(_standing(pod, True)),
        Button(
            say("Give the order", "in which the players finished"), action("pod_order", league.id, pod.id)
        ),
        Button(say("Not played"), action("pod_unplayed", *seen)),
    ]
    absences = [
        Button(
            say("{player} did play", player=league.name(entry))
            if entry in pod.absent
            else say("{player} was absent", player=league.name(entry)),
            action("pod_absent", league.id, pod.id, entry, int(entry not in pod.absent)),
        )
        for entry in pod.seats
    ]
    menus = more(say("Mark somebody absent"), absences[:25]), more(say("Or one of the others"), absences[25:])
    return Message(embed=embed, rows=[buttons, *menus])


def _version(pod: Pod) -> int:
    return max(pod.decided_in, pod.report.id if pod.report else 0)


def _as_seen(ctx: Context, pod_id: int, version: int) -> Pod:
    pod = results.pod_by_id(ctx.league, pod_id)
    if _version(pod) != version:
        raise Refusal(say("That table has changed since this card was shown. /mod queue shows it."))
    return pod


@button("pod_uphold", Access.MODERATOR, in_place=True)
async def uphold(ctx: Context, pod_id: int, version: int, instead: bool = False) -> Message:
    if (order := _standing(_as_seen(ctx, pod_id, version), instead)) is None:
        raise Refusal(say("That table has no report any more. /mod queue shows it."))
    return pod_orders.ruled(ctx, await ctx.apply(results.rule, pod_id, order))


@button("pod_unplayed", Access.MODERATOR, in_place=True)
async def unplayed(ctx: Context, pod_id: int, version: int) -> Message:
    return await pod_orders.send(ctx, Picking(_as_seen(ctx, pod_id, version).id, ruling=True))


@button("pod_absent", Access.MODERATOR, in_place=True)
async def absent(ctx: Context, pod_id: int, entry: int, is_absent: bool) -> Message:
    was = results.pod_by_id(ctx.league, pod_id)
    pod = await ctx.apply(results.mark_absent, pod_id, entry, is_absent)
    answer = pod_orders.ruled(ctx, pod)
    if was.report and not pod.report:
        asked = say("The report named nobody else, so the table is asked for another.")
        return replace(answer, content=f"{answer.content}\n{asked}")
    return answer


@shows(notices.PodCase)
def case(league: League, notice: notices.PodCase, _now: int) -> Message:
    pod = league.pods.get(notice.game)
    if pod is None or pod.void or not pod.dispute:
        return Message(say("That table has been dealt with."), outdated=True)
    review = Message(rows=[[Button(say("Rule on it"), action("queue", league.id, pod.id), Style.primary)]])
    shown = ruling_card(league, pod) if league.home.moderator_channel else review
    which = escape(league.title(pod)) if pod.made else pod_name(league, pod)
    return to_moderators(league, say("{table}: a player asks for a moderator.", table=which), shown)


@shows(notices.PodsOverdue)
def overdue(league: League, notice: notices.PodsOverdue, _now: int) -> Message:
    late = [
        pod for pod in league.pods_to_play() if pod.round == notice.round and clock.is_overdue(league, pod)
    ]
    if not late or league.ended:
        return Message(say("Every table that was overdue has been dealt with."), outdated=True)
    text = f"**{escape(league.home.name)}**: " + say_n(
        "{count} table past the deadline, without a result.",
        "{count} tables past the deadline, without a result.",
        len(late),
    )
    rule = Button(say("Rule on them"), action("queue", league.id, 0), Style.primary)
    return to_moderators(league, text, Message(rows=[[rule]]))
