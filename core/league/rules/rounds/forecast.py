"""The dates of the rounds to come, if each runs to its deadline."""

from collections.abc import Iterator
from typing import NamedTuple

from core import limits
from core.league.rules.rounds import advancing
from core.league.settings import timings
from core.league.settings.rhythm import next_start
from core.league.state import League


class Dates(NamedTuple):
    round: int
    start: int
    deadline: int

    @property
    def length(self) -> int:
        return self.deadline - self.start


def coming_rounds(league: League, now: int) -> Iterator[Dates]:
    """There are none if rounds have no deadline.

    One that waits for a moderator is taken to come out when it can.
    """
    if league.without_rounds:
        return
    settings, start = league.settings, _first_start(league, now)
    last = league.planned_rounds if league.round else league.table_stage.settled_rounds or limits.ROUNDS
    for number in range(league.round + 1, last + 1):
        if league.ended or (deadline := timings.deadline(settings, start)) is None:
            return
        yield Dates(number, start, deadline)
        start = next_start(settings, start, deadline)


def _first_start(league: League, now: int) -> int:
    if not league.round:
        return max(advancing.start_time(league) or 0, now)
    automatic = advancing.advances_itself(league)
    if automatic and league.fresh_draft and league.fresh_draft.publish_at:
        return league.fresh_draft.publish_at
    if automatic and (slot := advancing.expected_slot(league, now)):
        return max(slot, now)
    deadline = league.rounds[league.round].deadline if advancing.holding_up(league) else None
    return max(now, deadline or 0, league.paused_until) + (league.settings.review_time if automatic else 0)
