"""The gate that every automatic forfeit passes.

The bot must be able to show that the player was told, could answer, and had the time that the rules
promised while it was listening. What it cannot show goes to a moderator, with the reason.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from core.language import Saying, say
from core.league.model import Allowance, Barred, Barrier, Game, Halt
from core.league.rules.no_shows import barriers, doubts
from core.league.settings import HOUR, Settings, timings
from core.league.settings.rhythm import rhythm_of
from core.league.state import League
from core.times import roughly

_HALTS = {
    Halt.OUTAGE: Saying("I was offline."),
    Halt.PAUSE: Saying("The league was paused."),
    Halt.PAUSE_CUT_SHORT: Saying("A pause had been announced."),
    Halt.RESTORE: Saying("I was restored from a backup."),
    Halt.END: Saying("The league was ended for a while."),
}
_STANDING = {
    Barrier.UNKNOWN: Saying("Discord did not tell me whether {player} could answer."),
    Barrier.GONE: Saying("{player} is no longer in this server."),
    Barrier.TIMED_OUT: Saying("{player} is timed out."),
    Barrier.CHANNEL_HIDDEN: Saying("{player} cannot see the league's channel, or its history."),
    Barrier.THREADS_HIDDEN: Saying("{player} cannot see their thread, or its history."),
    Barrier.THREADS_SHUT: Saying("{player} cannot write or use commands in their thread."),
    Barrier.CHANNEL_SHUT: Saying("{player} cannot write or use commands in the league's channel."),
}
_LIFTED = {
    Barrier.UNKNOWN: _STANDING[Barrier.UNKNOWN],
    Barrier.GONE: Saying("{player} was out of this server."),
    Barrier.TIMED_OUT: Saying("{player} was timed out."),
    Barrier.CHANNEL_HIDDEN: Saying("{player} could not see the league's channel."),
    Barrier.THREADS_HIDDEN: Saying("{player} could not see their thread."),
    Barrier.THREADS_SHUT: Saying("{player} could not write in their thread."),
    Barrier.CHANNEL_SHUT: Saying("{player} could not write in the league's channel."),
}


class Doubt(NamedTuple):
    reason: str
    ask: bool = False  # only the players can settle it; otherwise more time would
    likely: bool = False  # the forfeit is probably right all the same


class _Loss(NamedTuple):
    since: int
    until: int
    cause: str


def is_shown(league: League, game: Game, losers: Sequence[int]) -> bool:
    """Whether the clock may forfeit them now: their warning arrived and ran out, and nothing casts doubt."""
    return was_warned(league, game) and not doubt(league, game, losers)


def was_warned(league: League, game: Game) -> bool:
    warning = _warning(league, game)
    return warning is not None and warning.stop <= game.checked_at


def obstacle(league: League, game: Game) -> Doubt | None:
    """The gate for a rule that blames neither player, so that it does not matter who wrote or tried."""
    if found := _out_of_sight(league, game):
        return found
    return next(filter(None, (_hindered(league, game, side) for side in game.sides)), None)


def _out_of_sight(league: League, game: Game) -> Doubt | None:
    if guest := guest_in(league, game):
        return Doubt(say("{guest} is a guest, who cannot use the bot.", guest=league.name(guest)), ask=True)
    if _may_be_lost(league, game):
        return Doubt(say("I was restored from a backup, which may have lost their result."), ask=True)
    reason = doubts.out_of_sight(league, game)
    return Doubt(reason, ask=True) if reason else None


def _hindered(league: League, game: Game, entry: int) -> Doubt | None:
    if found := _barred(league, game, entry):
        return found
    reason = _untold(league, game) or _hurried(league, game, entry)
    return Doubt(reason) if reason else None


def doubt(league: League, game: Game, losers: Sequence[int]) -> Doubt | None:
    """Why forfeiting these players is for a moderator, on what is known so far."""
    if found := _out_of_sight(league, game):
        return found
    if reason := doubts.may_have_been_played(league, game):
        return Doubt(reason, ask=True)
    for loser in losers:
        if found := _hindered(league, game, loser):
            return found
        if reason := doubts.sign_of_life(league, game, loser):
            return Doubt(reason, ask=True)
    if reason := doubts.about_the_agreed_time(league, game, losers):
        return Doubt(reason)
    if game.claim and game.claim.doubted:
        return Doubt(say("The doubt that I had has passed, but both were told that you would rule."))
    return None


def doubt_about_the_claim(league: League, game: Game) -> Doubt | None:
    """Why a claim that nobody has objected to is for a moderator, if it is."""
    if game.claim is None or game.claim.objected:
        return None
    return doubt(league, game, [game.opponent_of(game.claim.by)])


def guest_in(league: League, game: Game) -> int | None:
    return next((side for side in game.sides if not league.accounts_of(side)), None)


def _may_be_lost(league: League, game: Game) -> bool:
    published = league.round_of(game).published
    restores = (stop for stop in league.stoppages.values() if stop.cause is Halt.RESTORE)
    return bool(league.restored_in) or any(stop.until > published for stop in restores)


def _warning(league: League, game: Game) -> range | None:
    """The time to answer the claim or the last call, once that has arrived."""
    if game.claim:
        window = game.window if game.window and game.window.subject == game.claim.id else None
        return range(window.until - window.length, window.until) if window else None
    is_current = game.rule_at and game.warned_of == league.deadline_of(game)
    return range(game.called_at, game.rule_at) if is_current else None


def _untold(league: League, game: Game) -> str | None:
    if not league.round_of(game).told_at:
        return say("I never announced their game.")
    if game.unheard:
        return say("An offer or my last call reached them late, or not at all.")
    warning = _warning(league, game)
    holidays = (stop for stop in league.stoppages.values() if stop.cause is Halt.PAUSE_CUT_SHORT)
    if warning and any(stop.since < warning.stop and stop.until > warning.start for stop in holidays):
        return say("My warning fell in a pause that had been announced, so they may be away.")
    return None


def _barriers(league: League, game: Game, entry: int) -> list[Barred]:
    in_a_thread = game.id in league.threads
    return [span for span in league.barriers.get(entry, ()) if barriers.matters(span.barrier, in_a_thread)]


def _barred(league: League, game: Game, loser: int) -> Doubt | None:
    """While they are warned; or now, if that is still to come."""
    now = league.logged_at
    warning = _warning(league, game) or range(now, now + 1)
    spans = [
        span
        for span in _barriers(league, game, loser)
        if span.since < warning.stop and span.lasts(warning.start)
    ]
    if not (barrier := barriers.gravest((span.barrier for span in spans), game.id in league.threads)):
        return None
    stands = any(span.barrier is barrier and span.lasts(now) for span in spans)
    words = (_STANDING if stands else _LIFTED)[barrier](player=league.name(loser))
    return Doubt(words, likely=stands and barrier is Barrier.GONE)


def is_too_short(settings: Settings, length: int) -> bool:
    """Whether a round's length alone keeps the clock from the rulings that it would make at the deadline."""
    return settings.rules_at_the_deadline and not _is_enough(length, _owed(settings, length))


class Shortfall(NamedTuple):
    length: int  # without pauses and outages
    taken_back: bool  # it is long enough, but its players had been given longer


def shortfall(league: League, number: int) -> Shortfall | None:
    """What keeps the clock from ruling a published round's games, apart from those with an agreed time."""
    own, settings = league.rounds[number], league.timings_of(number)
    if not (own.deadline and league.settings.rules_at_the_deadline) or league.without_rounds:
        return None
    stops = (
        _Loss(max(stop.since, own.published), min(stop.until, own.deadline), "")
        for stop in league.stoppages.values()
    )
    length = max(
        own.deadline - own.published - _covered(stop for stop in stops if stop.since < stop.until), 0
    )
    is_enough = _is_enough(length, _owed(settings, own.promised))
    if is_enough and own.latest - own.deadline <= settings.nominal_length // timings.LEEWAY:
        return None
    return Shortfall(length, is_enough)


def _is_enough(had: int, promised: int) -> bool:
    return had >= promised - promised // timings.LEEWAY


def _hurried(league: League, game: Game, loser: int) -> str | None:
    if (allowance := _allowance(league, game)) is None:
        return None
    since, until, promised = allowance.since, allowance.until, allowance.promised
    losses = [
        _Loss(max(loss.since, since), min(loss.until, until), loss.cause)
        for loss in _losses(league, game, loser)
        if loss.since < until and loss.until > since
    ]
    had = max(until - since - _covered(losses), 0)
    if _is_enough(had, promised):
        return _taken_back(league, game, until)
    longest = max(losses, key=lambda loss: loss.until - loss.since, default=None)
    if longest and game.time_to_keep:
        return " ".join([longest.cause, say("That was at their agreed time.")])
    cause = longest.cause if longest and _is_enough(until - since, promised) else say("Time was short.")
    lost = (
        Saying("So {player} may have had only {duration} of the {usual_duration} that the rules give.")
        if had
        else Saying("So {player} may have had none of the {usual_duration} that the rules give.")
    )
    return f"{cause} {lost(player=league.name(loser), duration=_about(had), usual_duration=_about(promised))}"


def _taken_back(league: League, game: Game, until: int) -> str | None:
    """Players who were given longer may have planned on it."""
    if game.claim or game.time_to_keep:
        return None
    lost = league.round_of(game).latest - until
    if game.hastened or lost > league.timings(game).nominal_length // timings.LEEWAY:
        return say("They had been given longer, and that was taken back.")
    return None


def _about(length: int) -> str:
    return roughly(round(length / HOUR) * HOUR if length > 3 * HOUR else length)


def _allowance(league: League, game: Game) -> Allowance | None:
    """The time that a forfeit would rest on. The time to answer a warning is given back instead."""
    settings, published = league.timings(game), league.round_of(game)
    if agreed := game.time_to_keep:
        wait = timings.lateness_allowed(settings)
        return Allowance(agreed.time, agreed.time + wait, wait)
    if game.claim:
        return game.claim.waited
    if (deadline := league.deadline_of(game)) is None:
        return None
    return Allowance(published.published, max(deadline, game.rule_at), _owed(settings, published.promised))


def _owed(settings: Settings, announced: int) -> int:
    return min(max(announced, _usual_length(settings)), settings.nominal_length)


@lru_cache(maxsize=1000)
def _usual_length(settings: Settings) -> int:
    """What players count on, even in a round that came out late. By hand, pairing may take a day."""
    length, rhythm = settings.nominal_length, rhythm_of(settings)
    return max(rhythm.length, length // 2) if rhythm else length - length // timings.LEEWAY


def _losses(league: League, game: Game, entry: int) -> Iterator[_Loss]:
    yield _Loss(0, max(league.round_of(game).told_at, game.began), say("They heard of the game late."))
    for span in _barriers(league, game, entry):
        yield _Loss(
            span.since, span.until or league.logged_at, _LIFTED[span.barrier](player=league.name(entry))
        )
    for since, until in game.closed:
        yield _Loss(since, until, say("Their game was closed for a while."))
    for stoppage in league.stoppages.values():
        yield _Loss(stoppage.since, stoppage.until, _HALTS[stoppage.cause]())


def _covered(losses: Iterable[_Loss]) -> int:
    """Overlaps count once."""
    total = reached = 0
    for since, until, _ in sorted(losses):
        total += max(until - max(since, reached), 0)
        reached = max(reached, until)
    return total
