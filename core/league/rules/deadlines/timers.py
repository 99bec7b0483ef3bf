"""What falls due, and when. It is derived from the state, so a restart fires what was missed, once."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from core.league.matches import unsettled
from core.league.model import Game
from core.league.rules import threads
from core.league.rules.deadlines import forfeits
from core.league.rules.deadlines.reminders import lacks_a_time, reminder_time
from core.league.rules.deadlines.windows import open_window
from core.league.rules.no_shows import barriers, claims
from core.league.rules.open_play import challenges, closing, weeks
from core.league.rules.open_play.games import would_lapse
from core.league.rules.pods import clock
from core.league.rules.registration.eligibility import awaits_replies
from core.league.rules.results import amendments
from core.league.rules.rounds import advancing
from core.league.rules.rulings import cases
from core.league.rules.sites import lookups
from core.league.settings import MINUTE, timings
from core.league.state import League

FRESH = 5 * MINUTE  # how old a reading of a thread may be: long enough to read every thread of a round


class Due(Enum):
    READING = auto()  # of a game's thread
    LOOKING = auto()  # for a game on the league's site
    CHECKING = auto()  # that a game's players could answer
    HOLDING = auto()  # too many forfeits back
    DEADLINE = auto()
    LAST_CALL = auto()
    REMINDER = auto()
    GAME_TIME = auto()
    CLAIM_PROMPT = auto()
    SILENCE = auto()
    RULING = auto()
    LAPSING = auto()  # of a game of open play
    AMENDMENT = auto()
    CHALLENGES = auto()
    PODS = auto()
    CLOSING = auto()
    WEEK = auto()
    ARCHIVING = auto()
    ROLL_CALL = auto()
    INVITATIONS = auto()
    WAITING = auto()
    CARRY_OVER = auto()
    LATE = auto()
    DRAFT = auto()
    PUBLICATION = auto()


# These can lead to a result, so the site, the players and the game's thread are checked first.
_DECISIVE = (Due.LAST_CALL, Due.DEADLINE, Due.RULING, Due.SILENCE)


class Timer(NamedTuple):
    at: int
    due: Due
    game: int = 0


def next_due(league: League) -> int | None:
    if league.restored_in:
        return None
    timers = (*_all_game_timers(league), *_round_timers(league), *_chores(league), *_looks(league))
    return min((timer.at for timer in timers), default=None)


def due_now(league: League, now: int) -> list[Timer]:
    """The facts are gathered before anything is decided, and games come before their round."""
    if league.restored_in:
        return []
    found = [timer for timer in _all_game_timers(league) if timer.at <= now]
    if owed := dict.fromkeys(timer.game for timer in found if _needs_a_look(league, timer, now)):
        return [Timer(now, Due.LOOKING, game) for game in owed]
    if unchecked := dict.fromkeys(timer.game for timer in found if _needs_checking(league, timer)):
        return [Timer(now, Due.CHECKING, game) for game in unchecked]
    if unread := dict.fromkeys(timer.game for timer in found if _needs_reading(league, timer, now)):
        return [Timer(now, Due.READING, game) for game in unread]
    if too_many := forfeits.to_hold(league, _forfeiting(league, found)):
        return [Timer(now, Due.HOLDING, too_many[0].id)]
    pressing = found or league_timers_due(league, now)
    return pressing or sorted(timer for timer in _looks(league) if timer.at <= now)


def _looks(league: League) -> Iterator[Timer]:
    if not league.settings.site:
        return
    for game in league.open_games():
        if at := lookups.next_look(league, game):
            yield Timer(at, Due.LOOKING, game.id)


def _needs_a_look(league: League, timer: Timer, now: int) -> bool:
    return timer.due in (*_DECISIVE, Due.LAPSING) and lookups.is_owed(
        league, league.games[timer.game], timer.at, now
    )


def _needs_checking(league: League, timer: Timer) -> bool:
    if timer.due is Due.CHECKING:
        return True
    game = league.games[timer.game]
    may_forfeit = game.claim or cases.is_watched(league, game)
    return timer.due in _DECISIVE and game.checked_at < timer.at and bool(may_forfeit)


def _forfeiting(league: League, timers: Iterable[Timer]) -> Iterator[Game]:
    for timer in timers:
        game = league.games[timer.game]
        if timer.due in (Due.RULING, Due.SILENCE) and cases.is_a_clear_forfeit(league, game):
            yield game


def _needs_reading(league: League, timer: Timer, now: int) -> bool:
    if timer.due is Due.READING:
        return True
    game = league.games[timer.game]
    if timer.due is Due.REMINDER and game.talk is None and game.id in league.threads:
        return not game.offers and lacks_a_time(league, game)
    if timer.due not in _DECISIVE or game.reports or game.id not in league.threads:
        return False
    if game.talk is None or game.talk.at < timer.at:
        return True
    return timer.due is not Due.LAST_CALL and game.talk.at < now - FRESH


def _all_game_timers(league: League) -> Iterator[Timer]:
    for game in (*league.undecided, *league.amending):
        yield from game_timers(league, league.games[game])


def game_timers(league: League, game: Game) -> Iterator[Timer]:
    if league.ended or game.void:
        return
    unread = game.escalated and (game.talk is None or game.talk.at < game.escalated - FRESH)
    if unread and game.id in league.threads and cases.trouble(league, game):
        yield Timer(game.escalated, Due.READING, game.id)
    if game.decision:
        if game.amendment and not game.amendment.referred:
            yield Timer(amendments.answer_by(game), Due.AMENDMENT, game.id)
        return
    if window := open_window(league, game):
        yield Timer(window.until, Due.SILENCE, game.id)
    if (
        (game.offers or game.set_time)
        and (agreed := game.agreed)
        and agreed.id != game.time_passed
        and not game.reports
    ):
        settings = league.timings(game)
        if agreed.id != game.reminded_of_offer:
            yield Timer(agreed.time - timings.game_lead(settings), Due.GAME_TIME, game.id)
        else:
            yield Timer(agreed.time + timings.time_to_play(settings) + 1, Due.GAME_TIME, game.id)
        if game.checked_at < agreed.time:  # a forfeit may come to rest on these few minutes
            yield Timer(agreed.time, Due.CHECKING, game.id)
    if game.early_claims:
        yield from (Timer(at, Due.CLAIM_PROMPT, game.id) for at, _ in claims.to_prompt(league, game))
    if (deadline := league.deadline_of(game)) and league.rounds[game.round].announced:
        yield from _deadline_timers(league, game, deadline)


def _deadline_timers(league: League, game: Game, deadline: int) -> Iterator[Timer]:
    settings, ahead = league.timings(game), game.expired != deadline
    if would_lapse(league, game):
        yield Timer(deadline, Due.LAPSING, game.id)
    elif ahead:
        yield Timer(deadline, Due.DEADLINE, game.id)
    if ahead and game.reminded_of != deadline:
        yield Timer(max(reminder_time(league, game, deadline), league.paused_until), Due.REMINDER, game.id)
    if not cases.is_watched(league, game):
        return
    if game.warned_of != deadline:
        # A pair who agreed a time themselves are left in peace until they have had time to play.
        played_by = game.agreed.time + timings.time_to_play(settings) if game.agreed and game.agreed.by else 0
        usual = timings.at_a_decent_hour(settings, deadline - timings.last_call(settings))
        at = max(usual, played_by, league.paused_until)
        worth_calling = at < deadline if ahead else cases.rules_itself(league, game)
        if worth_calling:
            yield Timer(at, Due.LAST_CALL, game.id)
    elif game.rule_at and cases.rules_itself(league, game):
        yield Timer(max(game.rule_at, 0 if game.released else league.paused_until), Due.RULING, game.id)


def league_timers_due(league: League, now: int) -> list[Timer]:
    return _round_timers_due(league, now) or [timer for timer in _chores(league) if timer.at <= now]


def _chores(league: League) -> Iterator[Timer]:
    if first := min(threads.archiving_times(league), default=None):
        yield Timer(first[0], Due.ARCHIVING)
    if at := barriers.next_roll_call(league):
        yield Timer(at, Due.ROLL_CALL)
    if league.challenges and not league.ended:
        yield Timer(min(challenges.due_at(league, own) for own in league.challenges.values()), Due.CHALLENGES)
    if league.open_pods and (chores := clock.due(league)):
        yield Timer(min(at for at, _, _ in chores), Due.PODS)
    if at := closing.closes_at(league):
        yield Timer(at, Due.CLOSING)
    if at := weeks.next_end(league):
        yield Timer(at, Due.WEEK)
    if league.invitations and awaits_replies(league):
        yield Timer(league.invitations.reply_by, Due.INVITATIONS)


def _round_timers_due(league: League, now: int) -> list[Timer]:
    """A weekly league publishes in its slot or not at all, so a step that comes too late misses it."""
    found = [timer for timer in _round_timers(league) if timer.at <= now]
    if found and found[0].due is not Due.WAITING:
        slot = advancing.start_time(league) or advancing.next_slot(league)
        if slot and now > max(slot, found[0].at) + timings.LATENESS:
            return [found[0]._replace(due=Due.LATE)]
    return found


def _round_timers(league: League) -> Iterator[Timer]:
    ready = draft.publish_at if (draft := league.fresh_draft) else None
    if start := advancing.start_time(league):
        yield Timer(ready, Due.PUBLICATION) if ready else Timer(start, Due.DRAFT)
    if not advancing.advances_itself(league) or unsettled(league) or league.pods_to_play():
        return
    current, slot = league.rounds[league.round], advancing.next_slot(league)
    drafted_at = max(slot - league.settings.review_time if slot else current.published, league.paused_until)
    blockers, deadline = advancing.holding_up(league), current.deadline or 0
    if not blockers:
        is_fair = ready and ready >= advancing.open_until(league)
        yield Timer(ready, Due.PUBLICATION) if ready and is_fair else Timer(drafted_at, Due.DRAFT)
    elif slot and deadline > slot:
        yield Timer(slot, Due.LATE)
    elif (slot or (deadline and league.stage.everyone_meets)) and all(
        advancing.can_be_carried(league, game) for game in blockers
    ):
        yield Timer(max(drafted_at, deadline), Due.CARRY_OVER)
    elif not current.said_waiting:
        only_moderators = slot is None and all(cases.trouble(league, game) for game in blockers)
        at = drafted_at if only_moderators else slot or deadline
        if at:
            yield Timer(at, Due.WAITING)
