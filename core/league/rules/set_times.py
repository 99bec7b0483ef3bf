"""Times that the league or a moderator sets. Each counts as agreed, until both players move it."""

from core.errors import Refusal
from core.language import say
from core.league import events
from core.league.change import Change, moderators_only, require_running
from core.league.model import Game
from core.league.notices import TimeAgreed
from core.league.rules.results.reports import require_undecided
from core.league.rules.scheduling import is_too_late
from core.league.search import game_by_id
from core.league.settings import WEEK, Settings, timings
from core.league.state import League
from core.times import Slot


def default_for(league: League, game: Game, now: int) -> int | None:
    """The last before its deadline, which leaves the most time to move it. None that comes too soon."""
    settings = league.timings(game)
    if not settings.default_time or league.is_in_no_round(game) or game.postponed:
        return None
    soonest = max(now + timings.notice_of_a_set_time(settings), league.paused_until)
    if deadline := league.deadline_of(game):
        latest = settings.default_time.before(deadline + 1, settings.timezone)
        return latest if latest >= soonest else None
    return settings.default_time.after(soonest - 1, settings.timezone)


def follow(change: Change) -> None:
    """A game gets the league's time when it comes out, and again if a pause or a deadline upsets that."""
    before, league = change.before, change.league
    is_undo = isinstance(change.events[0], events.Undone)
    if not league.round or not league.timings_of(league.round).default_time or is_undo:
        return
    comes_out = any(isinstance(event, events.Published) for event in change.events)
    moves = events.GameAdded | events.HandedOver | events.Paused | events.RoundExtended
    if not (comes_out or any(isinstance(event, moves) for event in change.events)):
        return
    for game in league.games_in(league.round):
        was = before.games.get(game.id)
        is_new = not game.agreed and (comes_out or game.id not in before.undecided or (was and was.agreed))
        if game.decision or game.reports or not (is_new or _is_upset(league, game, change.now)):
            continue
        if (time := default_for(league, game, change.now)) or not is_new:
            change.record(events.TimeSet(game.id, time or 0, usual=True))
        if time and not comes_out:  # the round's announcement names it
            change.notify(TimeAgreed(game.id, change.number))


def _is_upset(league: League, game: Game, now: int) -> bool:
    """A moderator's own time is left to them."""
    if not (game.agreed and game.agreed.usual):
        return False
    time = game.agreed.time
    return now < time and (time < league.paused_until or is_too_late(league, game, time))


def falls_in_a_round(settings: Settings) -> bool:
    """Whether the league's time would ever be used, by its usual days."""
    if not (settings.default_time and isinstance(settings.auto_advance, Slot)):
        return True
    starts = (
        slot.after(WEEK, settings.timezone) for slot in (settings.auto_advance, *settings.auto_advance.more)
    )
    notice = timings.notice_of_a_set_time(settings)
    times = ((settings.default_time.after(start + notice - 1, settings.timezone), start) for start in starts)
    return any(time <= (timings.deadline(settings, start) or time) for time, start in times)


@moderators_only
def set_time(change: Change, game_id: int, time: int | None) -> Game:
    """None takes a set time away."""
    league = change.league
    require_running(league)
    game = game_by_id(league, game_id)
    require_undecided(league, game)
    if time is None:
        if not game.has_a_set_time:
            raise Refusal(say("That game has no set time to take away."))
        change.record(events.TimeSet(game.id, 0))
        return league.games[game.id]
    if time < max(change.now, league.paused_until):
        raise Refusal(
            say("That time has passed. Give a later one.")
            if time < change.now
            else say("That time is during the pause. Give a later one.")
        )
    if is_too_late(league, game, time):
        raise Refusal(say("That is after the game's deadline. Give it more time first, with /round extend."))
    if not (game.agreed and game.agreed.time == time):
        change.record(events.TimeSet(game.id, time))
        change.notify(TimeAgreed(game.id, change.number))
        if game.claim:
            change.record(events.Claimed(game.id, None))
    return league.games[game.id]
