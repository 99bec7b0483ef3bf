"""What starts once a message has reached its players."""

from core.league import events, notices
from core.league.change import Change
from core.league.model import Window
from core.league.rules.deadlines.automatic import grace
from core.league.rules.deadlines.windows import awaited, open_window
from core.league.settings import timings

STARTING_A_CLOCK = (
    notices.ReportCard,
    notices.ClaimCard,
    notices.OfferCard,
    notices.DeadlinePassed,
    notices.Pairings,
)


def delivered(change: Change, notice: notices.Notice, is_new: bool) -> None:
    """A window opens, and a round's time starts, only once people have been told.

    `is_new` is false when a message that they already had was brought up to date.
    """
    league = change.league
    match notice:
        case notices.ReportCard(game, subject) | notices.ClaimCard(game, subject) if game in league.games:
            waiting = awaited(league, league.games[game])
            if waiting and waiting[0] == subject and not open_window(league, league.games[game]):
                change.record(events.WindowOpened(game, Window(subject, change.now + waiting[1], waiting[1])))
        case notices.OfferCard(game, offer) if game in league.undecided and not league.games[game].unheard:
            made = [it.at for it in league.games[game].offers if it.id == offer and not it.accepted]
            if made and is_new and change.now - made[0] > timings.game_lead(league.settings):
                change.record(events.Unheard(game))
        case notices.DeadlinePassed(games):
            short = timings.last_call(league.settings)
            for late in (league.games[it] for it in games if it in league.undecided):
                on_time = change.now - late.expired <= short
                change.record(events.LastCall(late.id, change.now + short if on_time else grace(change)))
        case notices.Pairings(number, log) if number <= league.round:
            published = league.rounds[number]
            if published.log == log and not published.announced:
                change.record(events.Announced(number))
                delay = change.now - published.published
                if published.deadline and delay > (published.deadline - published.published) // 20:
                    change.record(events.RoundExtended(number, published.deadline + delay))
