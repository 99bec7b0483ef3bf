"""Reporting a pod's order, confirming and disputing it, and ruling on it."""

import re
from contextlib import suppress

from msgspec.structs import replace

from core.errors import Refusal
from core.language import say
from core.league import notices
from core.league.change import Change, moderators_only, require_running
from core.league.events import PodChanged, PodStep
from core.league.model import Basis, Dispute, Pod, PodReport
from core.league.search import find_entry
from core.league.state import League
from core.pods.placing import Order
from core.typed import listed

_RULINGS = (Basis.RULING, Basis.OWN_RULING)


def pod_by_id(league: League, pod_id: int) -> Pod:
    pod = league.pods.get(pod_id)
    if pod is None or pod.void:
        raise Refusal(say("That table is no longer part of the league. /match shows yours."))
    return pod


def own_pod(change: Change, pod_id: int) -> tuple[Pod, int]:
    require_running(change.league)
    pod, entry = pod_by_id(change.league, pod_id), change.own_entry.id
    if entry not in pod.seats:
        raise Refusal(say("You are not at that table. /match shows yours."))
    return pod, entry


def pod_in_hand(league: League, entry: int) -> Pod | None:
    """One that is open, or else this round's."""
    own = league.pods_of(entry)
    current = (pod for pod in own if pod.round == league.round and not pod.made)
    return next((pod for pod in own if pod.is_open), None) or next(current, None)


def parse_order(league: League, text: str) -> Order:
    """“Ana, Bo = Cy, Dee”. Places may be numbered, and mentions need no commas."""
    spaced = re.sub(r">\s*<@", ">,<@", re.sub(r"(?<=\s)(?=[0-9]{1,2}(?:[.)]|st|nd|rd|th)\s)", ",", text))
    places = (place.strip() for place in re.split(r"[,;·\n]", spaced) if place.strip())
    try:
        return tuple(level for place in places for level in _levels(league, place))
    except Refusal as refusal:
        advice = say("Put commas between the names, like Ana, Bo = Cy, Dee.")
        raise Refusal(f"{refusal} {advice}") from None


def _levels(league: League, place: str) -> Order:
    """A name goes before a number, an “and” or a “>” that is in it."""
    with suppress(Refusal):
        return ((find_entry(league, place).id,),)
    levels = re.split(
        r"\s(?:>|and|then)\s", re.sub(r"^(?:and|[0-9]{1,2}(?:[.)]|st|nd|rd|th)?)\s+", "", place)
    )
    return tuple(tuple(find_entry(league, name.strip()).id for name in level.split("=")) for level in levels)


def named_in(order: Order) -> list[int]:
    return [entry for level in order for entry in level]


def checked(league: League, pod: Pod, order: Order) -> Order:
    """In the one form in which two reports of it can be compared."""
    named = named_in(order)
    if twice := [entry for entry in dict.fromkeys(named) if named.count(entry) > 1]:
        raise Refusal(
            say("{player} is in that order twice. Name each player once.", player=league.name(twice[0]))
        )
    if absent := [league.name(entry) for entry in named if entry in pod.absent]:
        raise Refusal(say("Marked absent from that table: {names}.", names=listed(absent)))
    if strangers := [league.name(entry) for entry in named if entry not in pod.sides]:
        raise Refusal(
            say(
                "Not playing at that table: {names}. It has {game}.",
                names=listed(strangers),
                game=league.title(pod),
            )
        )
    if order and len(order[0]) > 1 and league.stage_of(pod.round).has_bracket:
        raise Refusal(say("After the cut, a table needs one winner."))
    kept = order[:1] if league.settings.place_worth.winner_takes_all else order
    return tuple(tuple(sorted(level)) for level in kept)


def decided(change: Change, pod: Pod, order: Order, basis: Basis) -> Pod:
    order = without(order, *pod.absent)
    return replace(
        pod, order=order, basis=basis, dispute=None, decided_in=change.number, decided_at=change.now
    )


def awaited(league: League, pod: Pod) -> list[int]:
    """Who is asked to confirm its report."""
    if not (pod.is_open and pod.report) or pod.dispute:
        return []
    return [entry for entry in pod.sides if entry != pod.report.by and entry not in pod.confirmed]


def report(change: Change, pod_id: int, order: Order) -> Pod:
    """The same order from somebody else confirms the report, and another disputes it."""
    league, (pod, entry) = change.league, own_pod(change, pod_id)
    if entry in pod.absent:
        raise Refusal(say("You are marked absent from that table. If that is wrong, ask a moderator."))
    if not (order := checked(league, pod, order)):
        raise Refusal(say("Name at least the winner. If it was not played, dispute it, or ask a moderator."))
    if pod.order is not None:
        if pod.order != order:
            raise Refusal(say("That table has its result. If it is wrong, dispute it from /match."))
    elif pod.report and pod.report.by != entry:
        if without(pod.report.order, *pod.absent) == order:
            return confirm(change, pod.id, pod.report.id)
        if not pod.dispute:
            return dispute(change, pod.id, None, order)
        if pod.dispute.by != entry:
            raise Refusal(say("That table is with the moderators, so your report is not entered. Tell them."))
        if pod.instead != order:
            change.record(PodChanged(PodStep.DISPUTED, replace(pod, instead=order)))
    elif not (pod.report and pod.report.order == order):
        made = PodReport(change.number, entry, order, change.now)
        after = replace(pod, report=made, confirmed=(), stands_at=0)
        now_agree = without(pod.instead, *pod.absent) == order
        if pod.dispute and pod.dispute.by != entry and now_agree:
            after = _if_confirmed(change, replace(after, confirmed=(pod.dispute.by,), dispute=None))
        change.record(PodChanged(PodStep.REPORTED, after))
    return league.pods[pod.id]


def confirm(change: Change, pod_id: int, report_id: int) -> Pod:
    """One other player is enough where the bot seated the table."""
    league, (pod, entry) = change.league, own_pod(change, pod_id)
    if not pod.report or pod.report.id != report_id:
        raise Refusal(say("That report has been replaced. /match shows the latest."))
    if entry == pod.report.by:
        raise Refusal(say("That is your own report, so it is for the others to confirm."))
    withdraws = pod.dispute and pod.dispute.by == entry
    if pod.is_open and entry in pod.sides and (entry not in pod.confirmed or withdraws):
        after = replace(
            pod, confirmed=tuple({*pod.confirmed, entry}), dispute=None if withdraws else pod.dispute
        )
        change.record(PodChanged(PodStep.CONFIRMED, _if_confirmed(change, after)))
    return league.pods[pod.id]


def _if_confirmed(change: Change, pod: Pod) -> Pod:
    """With its report as the result, once enough have confirmed it."""
    if not pod.report or pod.dispute or (pod.told and awaited(change.league, pod)):
        return pod
    return decided(change, pod, pod.report.order, Basis.AGREED)


def can_be_disputed(pod: Pod) -> bool:
    return not pod.dispute and (pod.order is None or pod.basis not in _RULINGS)


def dispute(change: Change, pod_id: int, reason: str | None, instead: Order = ()) -> Pod:
    """It calls a moderator. A result that stands goes on standing until they rule."""
    pod, entry = own_pod(change, pod_id)
    if not can_be_disputed(pod):
        raise Refusal(
            say("A moderator has been asked already.")
            if pod.dispute
            else say("A moderator has ruled on that table. Ask them.")
        )
    note = change.note(reason)
    change.record(
        PodChanged(PodStep.DISPUTED, replace(pod, dispute=Dispute(entry, note), instead=instead), note)
    )
    change.notify(notices.PodCase(pod.id, change.number))
    return change.league.pods[pod.id]


@moderators_only
def rule(change: Change, pod_id: int, order: Order, reason: str | None = None) -> Pod:
    """It gives or corrects a result. An empty order says that the table was not played."""
    league = change.league
    pod = pod_by_id(league, pod_id)
    order = checked(league, pod, order)
    if not order and pod.sides and pod.round == league.stage.last_round and league.stage.has_bracket:
        raise Refusal(say("The final needs a winner. Give the order, or close the league with /league end."))
    if order == pod.order and not pod.dispute:
        raise Refusal(say("That is its result already."))
    own = league.entry_of(change.member.account)
    after = decided(change, pod, order, Basis.OWN_RULING if own and own.id in pod.seats else Basis.RULING)
    _change(change, PodStep.RULED, replace(after, void=bool(pod.made) and not order), reason)
    return league.pods[pod.id]


@moderators_only
def mark_absent(change: Change, pod_id: int, entry: int, absent: bool) -> Pod:
    """They score nothing, and were nobody's opponent. Those behind them move up.

    A report that names nobody else goes, and the table is asked for another.
    """
    pod = pod_by_id(change.league, pod_id)
    if entry not in pod.seats or (entry in pod.absent) == absent:
        raise Refusal(say("That has been done already. /mod queue shows the table."))
    away = tuple(own for own in pod.seats if (absent if own == entry else own in pod.absent))
    after = replace(pod, absent=away)
    if pod.order:
        as_reported = pod.report and without(pod.report.order, *pod.absent) == pod.order
        whole = pod.report.order if pod.report and as_reported else pod.order
        after = replace(after, order=without(whole, *away))
        if not after.order:
            raise Refusal(
                say(
                    "The result names only {player}. Give the right order first.",
                    player=change.league.name(entry),
                )
            )
    elif pod.report and not without(pod.report.order, *away):
        after = replace(after, report=None, confirmed=(), stands_at=0)
    _change(change, PodStep.ABSENCE, after, None)
    return change.league.pods[pod.id]


def without(order: Order, *entries: int) -> Order:
    return tuple(filter(None, (tuple(own for own in level if own not in entries) for level in order)))


def _change(change: Change, step: PodStep, pod: Pod, reason: str | None) -> None:
    league = change.league
    is_built_on = league.stage_of(pod.round).has_bracket and pod.round < league.round
    if is_built_on and pod.winner != league.pods[pod.id].winner:
        raise Refusal(
            say("The final was seated from that table's winner. Take it back with /mod undo first.")
        )
    change.record(PodChanged(step, pod, change.note(reason)))


def shorten(change: Change, leaver: int) -> None:
    """A table that is still to be played goes on without them. Somebody who is left alone has won it."""
    league = change.league
    for pod in league.pods_to_play():
        if leaver in pod.sides and not pod.report:
            seats = tuple(entry for entry in pod.seats if entry != leaver)
            change.record(PodChanged(PodStep.SHORTENED, walked_over(change, replace(pod, seats=seats))))


def walked_over(change: Change, pod: Pod) -> Pod:
    if len(pod.sides) > 1:
        return pod
    if pod.made:
        return replace(pod, void=True, decided_at=change.now)
    return decided(change, pod, (pod.sides,) if pod.sides else (), Basis.DROP)
