"""Bringing back the timers that a clock which was ahead set in the future."""

from core.league import notices
from core.league.change import Change
from core.league.events import LastCall, SlotMissed, WindowOpened
from core.league.notices import Problem
from core.league.rules.deadlines.windows import open_window, window_from
from core.league.rules.rounds import advancing
from core.league.settings import timings


def mend(change: Change) -> None:
    """Every time to answer starts afresh. A deadline that players were given is for a moderator to move."""
    league = change.league
    if league.ended or not league.round:
        return
    _bring_back_windows(change)
    _bring_back_last_calls(change)
    _bring_back_the_next_round(change)
    if change.events or league.rounds[league.round].published > change.now:
        change.alert(Problem.CLOCK)


def _bring_back_windows(change: Change) -> None:
    for game in change.league.open_games():
        running, afresh = open_window(change.league, game), window_from(change.league, game, change.now)
        if running and afresh and afresh.until < running.until:
            change.record(WindowOpened(game.id, afresh))


def _bring_back_last_calls(change: Change) -> None:
    league = change.league
    for game in league.open_games():
        warning = timings.last_call(league.timings(game))
        latest = max(league.deadline_of(game) or 0, max(change.now, league.paused_until) + warning)
        if game.rule_at > latest:
            change.record(LastCall(game.id, latest))
            change.refresh(notices.LastCall, round=game.round)


def _bring_back_the_next_round(change: Change) -> None:
    league = change.league
    current = league.rounds[league.round]
    if current.put_off > max(change.now + 1, current.deadline or 0):
        change.record(SlotMissed(league.round, change.now))
    planned = league.draft.publish_at if league.draft else None
    if planned and planned > (advancing.publication_time(league, change.now) or planned):
        advancing.retime_draft(change)
