"""What the bot does by itself when a timer falls due. It first gives back any time lost to an outage."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.league import events, notices
from core.league.change import Change
from core.league.model import Game, Halt
from core.league.rules import threads
from core.league.rules.deadlines import forfeits, reminders, unplayed
from core.league.rules.deadlines.timers import Due, Timer, game_timers, league_timers_due
from core.league.rules.deadlines.windows import Outage, given_back
from core.league.rules.no_shows import barriers, claims
from core.league.rules.open_play import challenges, weeks
from core.league.rules.pods import clock
from core.league.rules.results import amendments, reports
from core.league.rules.rounds import advancing, drafts
from core.league.rules.rulings import cases
from core.league.settings import timings


def steps(timers: Sequence[Timer]) -> list[list[Timer]]:
    """Each result is a log entry of its own, to be undone alone. Reminders and deadlines share a message."""
    shared = (Due.DEADLINE, Due.LAST_CALL, Due.REMINDER)
    alone = [[timer] for timer in timers if timer.due not in shared]
    together = ([timer for timer in timers if timer.due is due] for due in shared)
    return alone + [step for step in together if step]


def fire(change: Change, step: Sequence[Timer], outages: Sequence[Outage]) -> None:
    """`outages` are the times at which the bot could not hear this league's players."""
    league = change.league
    live = [timer for timer in step if _still_set(change, timer)]
    if not live:
        return
    games = [league.games[timer.game] for timer in live if timer.game]
    stopped = (stop for stop in league.stoppages.values() if stop.cause in (Halt.END, Halt.RESTORE))
    outages = [*outages, *((stop.since, stop.until) for stop in stopped)]
    match live[0].due:
        case Due.HOLDING:
            forfeits.hold(change, games)
        case Due.REMINDER:
            reminders.remind(change, games)
        case Due.LAST_CALL:
            reminders.call_last(change, games)
        case Due.DEADLINE:
            _expire(change, games, outages)
        case Due.GAME_TIME:
            reminders.remind_of_time(change, games[0])
        case Due.CLAIM_PROMPT:
            claims.prompt(change, games[0])
        case Due.SILENCE:
            _grant(change, games[0], outages)
        case Due.RULING:
            if not _give_back(change, games[0], outages):
                rule = unplayed.apply if cases.falls_under_the_rule(league, games[0]) else forfeits.give
                rule(change, games[0])
        case Due.LAPSING:
            change.record(events.Lapsed(games[0].id))
        case Due.CHALLENGES:
            challenges.run_out(change)
        case Due.PODS:
            clock.fire(change, outages)
        case Due.CLOSING:
            change.record(events.Closed())
        case Due.WEEK:
            weeks.end_week(change)
        case Due.AMENDMENT:
            amendments.refer(change, games[0])
        case Due.ARCHIVING:
            threads.archive(change)
        case Due.ROLL_CALL:
            barriers.call_the_roll(change)
        case Due.WAITING:
            change.record(events.SaidWaiting(league.round))
        case Due.CARRY_OVER:
            advancing.carry_over(change)
        case Due.LATE if not league.round:
            hold(change)
        case Due.LATE:
            advancing.miss_slot(change)
        case Due.PUBLICATION:
            _publish(change, outages)


def hold(change: Change) -> None:
    """The next round could not be drafted, or round 1 missed its time."""
    change.record(events.Held())
    change.notify(notices.Stuck(change.league.round + 1, change.number))


def _still_set(change: Change, timer: Timer) -> bool:
    league = change.league
    game = league.games.get(timer.game)
    if timer.due is Due.HOLDING:
        return game is not None
    return timer in (game_timers(league, game) if game else league_timers_due(league, change.now))


def _expire(change: Change, games: Sequence[Game], outages: Sequence[Outage]) -> None:
    for game in games:  # first, so that those who get time back are pinged
        if game.rule_at and game.warned_of == change.league.deadline_of(game):
            _give_back(change, game, outages)
    change.record(*(events.Expired(game.id, change.league.deadline_of(game) or 0) for game in games))
    messages = reminders.by_message(change.league, games)
    change.notify(*(notices.DeadlinePassed(some, change.number) for some in messages))
    # At once, so that the players of those games are told that the deadline has passed.
    expired = (change.league.games[game.id] for game in games)
    forfeits.hold(change, [game for game in expired if 0 < game.rule_at <= change.now])


def _grant(change: Change, game: Game, outages: Sequence[Outage]) -> None:
    window = game.window
    assert window
    if until := given_back(outages, window.until - window.length, window.until, change.now):
        reopened = replace(window, until=until, length=until - change.now)
        change.record(events.WindowOpened(game.id, reopened))
    elif game.claim and game.claim.id == window.subject:
        forfeits.give(change, game)
    else:
        reports.let_stand(change, game, game.reports[-1].result)


def _give_back(change: Change, game: Game, outages: Sequence[Outage]) -> bool:
    """Whether an outage took from a last call that has now run out."""
    until = (
        given_back(outages, game.called_at, game.rule_at, change.now) if game.rule_at <= change.now else None
    )
    if until:
        change.record(events.LastCall(game.id, until))
        change.refresh(notices.LastCall, round=game.round)
    return bool(until)


def _publish(change: Change, outages: Sequence[Outage]) -> None:
    draft, review = change.league.draft, change.league.settings.review_time
    assert draft and draft.publish_at
    if review and change.league.round and any(start <= draft.publish_at < end for start, end in outages):
        change.record(
            events.Drafted(replace(draft, publish_at=change.now + min(review // 4, timings.LATENESS)))
        )
    else:
        drafts.publish(change, draft.id)
