"""What falls due, and when. It is derived from the state, so a restart fires what was missed, once."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from core.league.model import Game
from core.league.rules.deadlines.windows import open_window
from core.league.rules.rulings import cases
from core.league.settings import timings
from core.league.state import League


class Due(Enum):
    REMINDER = auto()
    DEADLINE = auto()
    GAME_TIME = auto()
    SILENCE = auto()
    RULING = auto()
    WAITING = auto()
    DRAFT = auto()
    PUBLICATION = auto()


class Timer(NamedTuple):
    at: int
    due: Due
    game: int = 0


def next_due(league: League) -> int | None:
    return min((timer.at for timer in (*_all_game_timers(league), *round_timers(league))), default=None)


def due_now(league: League, now: int) -> list[Timer]:
    """Games come first, as they may be all that the round is waiting for."""
    found = [timer for timer in _all_game_timers(league) if timer.at <= now]
    return found or [timer for timer in round_timers(league) if timer.at <= now]


def _all_game_timers(league: League) -> Iterator[Timer]:
    for game in league.undecided:
        yield from game_timers(league, league.games[game])


def game_timers(league: League, game: Game) -> Iterator[Timer]:
    if league.ended or game.id not in league.undecided:
        return
    if window := open_window(league, game):
        yield Timer(window.until, Due.SILENCE, game.id)
    if game.offers and (agreed := game.agreed) and agreed.id != game.reminded_of_offer and not game.reports:
        yield Timer(agreed.time - timings.game_lead(league.settings), Due.GAME_TIME, game.id)
    deadline = league.deadline_of(game)
    if deadline is None or not league.rounds[game.round].announced:
        return
    if game.expired != deadline:
        yield Timer(deadline, Due.DEADLINE, game.id)
        if game.reminded_of != deadline:
            yield Timer(deadline - timings.reminder_lead(league.settings), Due.REMINDER, game.id)
    elif game.rule_at and cases.rules_itself(league, game):
        yield Timer(game.rule_at, Due.RULING, game.id)


def advances_itself(league: League) -> bool:
    """Round 1 is always a moderator's to start."""
    stopped = league.held or league.ended or league.played_out
    return bool(league.settings.auto_advance) and 0 < league.round < league.planned_rounds and not stopped


def holding_up(league: League) -> list[Game]:
    """The bot never advances over a dispute, even in a game that does not block a moderator."""
    return [game for game in league.open_games() if league.blocks(game) or game.dispute]


def round_timers(league: League) -> Iterator[Timer]:
    if not advances_itself(league):
        return
    current, draft = league.rounds[league.round], league.draft
    slot = timings.slot_after(league.settings, current.published)
    if blockers := holding_up(league):
        if not current.said_waiting:
            only_moderators = slot is None and all(cases.trouble(league, game) for game in blockers)
            at = current.published if only_moderators else max(slot or 0, current.deadline or 0)
            if at:
                yield Timer(at, Due.WAITING)
    elif draft and draft.revision == league.revision and draft.publish_at:
        yield Timer(draft.publish_at, Due.PUBLICATION)
    else:
        yield Timer(slot - league.settings.review_time if slot else current.published, Due.DRAFT)


def publication_time(league: League, now: int) -> int | None:
    """For a draft made now. A redraft gets a shorter review, so that changes cannot put it off for good."""
    if not advances_itself(league):
        return None
    review, earlier = league.settings.review_time, league.draft.publish_at if league.draft else None
    slot = timings.slot_after(league.settings, league.rounds[league.round].published) or 0
    return max(slot, now + review // 4, min(earlier or now + review, now + review))
