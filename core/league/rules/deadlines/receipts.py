"""What starts once a message has reached its players."""

from math import ceil

from core.league import events, notices
from core.league.change import Change
from core.league.model import Round
from core.league.notices import Problem
from core.league.rules.deadlines.reminders import ruling_time
from core.league.rules.deadlines.windows import open_window, window_from
from core.league.rules.pods import clock
from core.league.settings import WEEK, timings
from core.times import days_later

STARTING_A_CLOCK = (
    notices.ReportCard,
    notices.ClaimCard,
    notices.OfferCard,
    notices.LastCall,
    notices.Pairings,
    notices.PodReportCard,
)


def delivered(change: Change, notice: notices.Notice, is_new: bool) -> None:
    """A window opens, and a round's time starts, only once people have been told.

    `is_new` is false when a message that they already had was brought up to date.
    """
    league = change.league
    match notice:
        case notices.ReportCard(game, subject) | notices.ClaimCard(game, subject) if game in league.games:
            window = window_from(league, league.games[game], change.now)
            if window and window.subject == subject and not open_window(league, league.games[game]):
                change.record(events.WindowOpened(game, window))
        case notices.OfferCard(game, offer) if game in league.undecided and not league.games[game].unheard:
            made = [
                other.at for other in league.games[game].offers if other.id == offer and not other.accepted
            ]
            allowed_delay = timings.game_lead(league.timings(league.games[game]))
            if made and is_new and change.now - made[0] > allowed_delay:
                change.record(events.Unheard(game))
        case notices.LastCall(games=games):
            for warned in (league.games[game_id] for game_id in games if game_id in league.undecided):
                is_latest = warned.warned_of == league.deadline_of(warned) and warned.warned_in == notice.log
                if is_latest and not warned.rule_at:
                    change.record(events.LastCall(warned.id, ruling_time(league, warned, change.now)))
        case notices.PodReportCard():
            clock.start(change, notice)
        case notices.Pairings():
            _start_round(change, notice, arrived=True)


def undelivered(change: Change, notice: notices.Notice) -> None:
    """Discord will not take it. The round's clock runs all the same, but forfeits nobody who was not told."""
    league = change.league
    match notice:
        case notices.Pairings():
            _start_round(change, notice, arrived=False)
        case notices.OfferCard(game) if game in league.undecided:
            change.record(events.Unheard(game))
        case notices.LastCall(games=games):
            for game in games:
                if game in league.undecided and not league.games[game].rule_at:
                    change.record(events.Unheard(game))
    if not isinstance(notice, notices.Alert):
        pairings = isinstance(notice, notices.Pairings)
        change.alert(Problem.PAIRINGS_UNDELIVERED if pairings else Problem.UNDELIVERED)


def _start_round(change: Change, notice: notices.Pairings, arrived: bool) -> None:
    published = change.league.rounds.get(notice.round)
    if published and published.log == notice.log and not published.announced:
        change.record(events.Announced(notice.round, arrived))
        _make_up_for_delay(change, published)


def _make_up_for_delay(change: Change, published: Round) -> None:
    """A weekly deadline stays on the calendar, and gives way only if half the round was lost."""
    if published.deadline is None:
        return
    delay, length = change.now - published.published, published.deadline - published.published
    settings = change.league.settings
    if not timings.follows_the_calendar(settings):
        if delay > length // 20:
            change.record(events.RoundExtended(published.number, published.deadline + delay))
    elif delay > length // 2:
        moved = days_later(published.deadline, 7 * ceil(delay / WEEK), settings.timezone)
        change.record(events.RoundExtended(published.number, moved))
