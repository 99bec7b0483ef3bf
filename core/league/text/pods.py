"""A pod and its order in words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from core.language import say
from core.league.model import Pod
from core.numbers import ordinal
from core.pods.placing import DID_NOT_FINISH, Finish, Order, finishes
from core.typed import listed

if TYPE_CHECKING:
    from core.league.state import League


def pod_name(league: League, pod: Pod) -> str:
    """“Round 2, table 3”. The only table of its round needs no number."""
    if pod.made:
        return say("Table", "at which several play")
    title = league.round_title(pod.round)
    is_alone = pod.number == 1 and getattr(league.pods.get(pod.id + 1), "round", None) != pod.round
    return title if is_alone else say("{round}, table {number}", round=title, number=pod.number)


def places(league: League, order: Order) -> list[str]:
    """“1 Cy”, “2 Ana = Bo”, “4 Dee”."""
    found, place = [], 1
    for level in order:
        found.append(f"{place} {' = '.join(map(league.name, level))}")
        place += len(level)
    return found


def order_words(league: League, order: Order, most: int = 6) -> str:
    if not order:
        return say("not played", "said of a table")
    if league.settings.place_worth.winner_takes_all:
        names = listed(map(league.name, order[0]), most=most)
        return say("{player} won", player=names) if len(order[0]) == 1 else say("{names} drew", names=names)
    return " · ".join(places(league, order)[:most] + ["…"] * (len(order) > most))


def finish_words(finish: Finish, winner_takes_all: bool) -> str:
    if winner_takes_all:
        if finish.place != 1:
            return say("lost", "a player's result")
        return say("drew", "a player's result") if finish.shared else say("won", "a player's result")
    if not finish.place:
        return say("did not finish", "said of a player")
    place = ordinal(finish.place)
    return say("joint {place}", "a shared place: joint 2nd", place=place) if finish.shared else place


def how_it_went(league: League, pod: Pod, entry: int) -> str:
    if entry in pod.absent:
        return say("absent", "said of a player")
    if not pod.order:
        return say("no result yet") if pod.is_open else say("not played", "said of a table")
    worth = league.settings.place_worth
    return finish_words(finishes(pod.order, worth).get(entry, DID_NOT_FINISH), worth.winner_takes_all)
