"""A table of several players in words, and the buttons that lead to one."""

from collections.abc import Iterator, Sequence

from bot.render.message import Button, Style, action
from bot.render.text import clip, escape, shorten, when
from bot.views.people import name
from core.language import Saying, say
from core.league.model import Basis, Pod
from core.league.rules.pods import clock, results
from core.league.state import League
from core.league.text.pods import order_words, places
from core.pods.placing import Order
from core.typed import listed

_BASES = {
    Basis.AGREED: Saying("Confirmed", "how a result came about"),
    Basis.UNOPPOSED: Saying("Recorded", "how a result came about"),
    Basis.DROP: Saying("Unplayed, as the others have left"),
    Basis.IMPORTED: Saying("Imported", "how a result came about"),
    Basis.OWN_RULING: Saying("Ruled by a moderator at their own table"),
}
_RULED = Saying("Ruled by a moderator", "how a result came about")


def pod_button(league: League, pod: Pod) -> Button:
    return Button(say("My table"), action("pod", league.id, pod.id), Style.primary)


def order_button(league: League, pod: Pod, label: str) -> Button:
    return Button(label, action("pod_report", league.id, pod.id), Style.primary)


def names(league: League, entries: Sequence[int], most: int = 8) -> str:
    return listed((name(league, entry) for entry in entries), most=most)


def order_so_far(league: League, order: Order) -> str:
    cut = (shorten(place, 24 * (place.count("=") + 1)) for place in places(league, order))
    return clip(escape(" · ".join(cut)), 900)


def whole_order(league: League, pod: Pod, order: Order) -> str:
    """With everybody at the table, as it is for them to check."""
    if league.settings.place_worth.winner_takes_all or not order:
        return f"**{escape(order_words(league, order, 4))}**"
    rest = [entry for entry in pod.sides if entry not in results.named_in(order)]
    finished = f"**{order_so_far(league, order)}**"
    return (
        f"{finished} · " + say("did not finish: {names}", names=names(league, rest, 3)) if rest else finished
    )


def pod_state(league: League, pod: Pod) -> Iterator[str]:
    if pod.order is not None:
        yield f"{_BASES.get(pod.basis, _RULED)}: {whole_order(league, pod, pod.order)}."
    elif pod.report:
        yield say(
            "{player} reports: {result}.",
            player=name(league, pod.report.by),
            result=whole_order(league, pod, pod.report.order),
        )
        yield "" if league.ended else _waiting(league, pod)
    else:
        yield say("The league ended before it had a result.") if league.ended else say("No result yet.")
    yield say("Absent: {names}.", names=names(league, pod.absent, 3)) if pod.absent else ""
    if pod.dispute and pod.instead:
        yield say(
            "{player} reports otherwise: {result}.",
            player=name(league, pod.dispute.by),
            result=whole_order(league, pod, pod.instead),
        )
    elif pod.dispute:
        yield say("{player} has called a moderator.", player=name(league, pod.dispute.by))


def _waiting(league: League, pod: Pod) -> str:
    if not (awaited := results.awaited(league, pod)):
        return ""
    if pod.told:
        lapses = when(clock.deadline_of(league, pod) or 0, "R")
        return say(
            "It counts once everybody confirms, and lapses {in_time}. To answer: {names}.",
            in_time=lapses,
            names=names(league, awaited, 3),
        )
    if at := clock.stands_at(league, pod):
        return say("It counts when one other player confirms, or else {in_time}.", in_time=when(at, "R"))
    return say("It counts when one other player confirms.")
