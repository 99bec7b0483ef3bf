"""When the next round goes out by itself, and what it waits for."""

from msgspec.structs import replace

from core.league.change import Change, moderators_only
from core.league.events import CarriedOver, Drafted, SlotMissed
from core.league.model import Game
from core.league.notices import LateRound
from core.league.results import Result
from core.league.rules.deadlines.windows import awaited
from core.league.rules.registration.byes import unclaimed
from core.league.rules.rulings import cases
from core.league.rules.teams.line_ups import empty_boards, is_on_offer
from core.league.settings import timings
from core.league.state import League
from core.times import Slot


def advances_itself(league: League) -> bool:
    """Whether rounds after the first come out by themselves."""
    stopped = league.held or league.restored_in or league.ended or league.played_out
    return bool(league.settings.auto_advance) and 0 < league.round < league.planned_rounds and not stopped


def start_time(league: League) -> int | None:
    """When round 1 comes out by itself."""
    stopped = league.held or league.restored_in or league.ended
    return None if league.round or stopped else league.settings.starts


def could_have_advanced(league: League, now: int) -> bool:
    """Whether its next round may have come out by itself since a backup."""
    if start := start_time(league):
        return start <= now
    if not advances_itself(league):
        return False
    slot = next_slot(league)
    return slot is None or slot <= now


def open_until(league: League) -> int:
    """The end of a fair time to claim the round's bye or take its empty board. 0 if nobody could."""
    current = league.rounds[league.round]
    asked = max(current.published, current.told_at)
    if any(is_on_offer(league, gap) for gap in empty_boards(league)):
        asked = max(asked, current.called_at)
    elif not unclaimed(league):
        return 0
    fair_time = timings.seconds(league.timings_of(league.round).claim_hours)
    if league.paused_since < asked + fair_time:
        asked = max(asked, league.paused_until)
    return min(asked + fair_time, current.deadline or asked + fair_time)


def next_slot(league: League, not_before: int = 0) -> int | None:
    """The weekly slot that the next round is for."""
    settings, current = league.settings, league.rounds[league.round]
    if not isinstance(settings.auto_advance, Slot):
        return None
    as_published = replace(settings, round_length=league.timings_of(league.round).round_length)
    usual = timings.slot_after(as_published, current.published) or 0
    in_step = league.home.division  # with the others, which one that finishes early would get ahead of
    held_until = current.deadline if current.deadline and (current.holds_next or in_step) else 0
    earliest = max(usual, held_until, current.put_off, league.paused_until, open_until(league), not_before)
    return settings.auto_advance.after(earliest - 1, settings.timezone)


def expected_slot(league: League, now: int) -> int | None:
    """As it looks now: not one that has been missed, nor one that the round's open games will outlast."""
    deadline = league.rounds[league.round].deadline if holding_up(league) else None
    return next_slot(league, max(now - timings.LATENESS, deadline or 0))


def holding_up(league: League) -> list[Game]:
    """The bot advances over a dispute only where it may leave games to the moderators."""
    return [
        game
        for game in league.open_games()
        if league.blocks(game) or (game.dispute and not (game.carried and waits_for_nobody(league)))
    ]


def waits_for_nobody(league: League) -> bool:
    """A round robin's next games rest on no result, so it never waits."""
    stage = league.stage
    return stage.everyone_meets or (league.settings.auto_rule and not stage.has_fixtures)


def can_go_on(league: League) -> bool:
    """Whether a moderator can bring a round robin's next round out over the games that are open."""
    games = [game for game in league.open_games() if league.blocks(game)]
    has_more = bool(games) and league.stage.everyone_meets and league.round < league.planned_rounds
    return has_more and all(game.expired or game.reports or game.dispute for game in games)


def as_reported(league: League, game: Game) -> Result | None:
    """The result that only waits for the opponent's time to answer."""
    return game.reports[-1].result if game.reports and not game.claim and awaited(league, game) else None


def can_be_carried(league: League, game: Game) -> bool:
    if not (league.stage.has_postponements and league.rounds[league.round].announced):
        return False
    overdue_by_then = league.deadline_of(game) or cases.trouble(league, game)
    return bool(as_reported(league, game) or (waits_for_nobody(league) and overdue_by_then))


@moderators_only
def carry_over(change: Change) -> None:
    """All that hold the next round up, or none."""
    games = holding_up(change.league)
    if all(can_be_carried(change.league, game) for game in games):
        change.record(*(CarriedOver(game.id) for game in games))


def miss_slot(change: Change) -> None:
    league = change.league
    deadline = league.rounds[league.round].deadline if holding_up(league) else None
    change.record(SlotMissed(league.round, max(change.now + 1, deadline or 0)))
    retime_draft(change)
    if not deadline or deadline <= change.now:  # otherwise the round is simply still running
        change.notify(LateRound(league.round + 1, change.number))


def publication_time(league: League, now: int) -> int | None:
    """When a draft that is made now would go out.

    A redraft gets a shorter review, so that changes cannot put it off for good.
    """
    if start := start_time(league):
        return max(start, now)
    if not advances_itself(league):
        return None
    after_slips = league.slipped_at + timings.SLIP
    if slot := next_slot(league, now - timings.LATENESS):
        return max(slot, now, after_slips)
    review, earlier = league.settings.review_time, league.draft.publish_at if league.draft else None
    reviewed = max(now + review // 4, min(earlier or now + review, now + review))
    return max(reviewed, league.paused_until, after_slips, open_until(league))


def retime_draft(change: Change) -> None:
    """The calendar has changed under a draft that was to go out by itself."""
    draft = change.league.draft
    if draft and draft.publish_at:
        change.record(Drafted(replace(draft, publish_at=publication_time(change.league, change.now))))
