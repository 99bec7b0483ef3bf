"""When play without rounds ends. `closes` is the deadline of round 1, whichever of the two is moved."""

from core.errors import Refusal
from core.language import say
from core.league import events
from core.league.change import Change
from core.league.rules.settings import set_values
from core.league.settings import timings
from core.league.state import League


def deadline_for(league: League, now: int) -> int | None:
    """That of the next round, if it came out now. A round robin in any order is given its rounds' time."""
    settings = league.settings
    if not league.without_rounds:
        return timings.deadline(settings, now)
    if settings.closes or settings.is_open or not settings.round_length:
        return settings.closes
    return now + settings.round_length * league.table_stage.rounds_for(league.table_stage.field)


def why_too_late(league: League, now: int) -> str:
    """To start. It is empty if there is time to play."""
    if league.without_rounds and (league.settings.closes or now + 1) <= now:
        return say("The end that is set has passed. Give a later one with /league set closes.")
    return ""


def require_time_to_play(league: League, now: int) -> None:
    if why := why_too_late(league, now):
        raise Refusal(why)


def closes_at(league: League) -> int | None:
    """When open play has yet to be closed."""
    is_running = league.in_open_play and league.round and not (league.ended or league.field_closed)
    return league.rounds[1].deadline if is_running else None


def follow(change: Change) -> None:
    before, league = change.before, change.league
    if not (league.without_rounds and league.round) or league.rounds[1].deadline == league.settings.closes:
        return
    if before.settings.closes != league.settings.closes:
        change.record(events.RoundExtended(1, league.settings.closes))
    else:
        set_values(change, closes=league.rounds[1].deadline)
