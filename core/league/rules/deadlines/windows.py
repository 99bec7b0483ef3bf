"""The time that a player has to answer a report, a claim or an offer."""

from collections.abc import Sequence

from core.league.model import Game, Offer, Window
from core.league.rules.no_shows.fair_chance import doubt_about_the_claim
from core.league.rules.sites import sightings
from core.league.settings import Settings, timings
from core.league.state import League

Outage = tuple[int, int]  # from, until


def awaited(league: League, game: Game) -> tuple[int, int] | None:
    """The report or claim that silence would grant, and the seconds there are to answer it."""
    if game.id not in league.undecided or game.dispute or game.manual:
        return None
    if game.reports and sightings.holds_up_the_report(league, game):
        return None
    if game.reports and (league.restored_in or game.reports[-1].id < league.last_restore):
        return None  # its answer may be what the restore lost
    settings = league.timings(game)
    if game.claim:
        by, subject, hours = game.claim.by, game.claim.id, settings.claim_hours
        if game.claim.objected or game.held_in or doubt_about_the_claim(league, game):
            return None
    elif game.reports and not game.reports[-1].early and settings.confirm_hours is not None:
        by, subject, hours = game.reports[-1].by, game.reports[-1].id, settings.confirm_hours
    else:
        return None
    can_answer = bool(league.accounts_of(game.opponent_of(by)))
    return (subject, timings.seconds(hours)) if can_answer else None


def window_from(league: League, game: Game, now: int) -> Window | None:
    """The one that would open if its card arrived now. None of it passes during a pause."""
    if (waiting := awaited(league, game)) is None:
        return None
    subject, length = waiting
    return Window(subject, max(now, league.paused_until) + length, length)


def open_window(league: League, game: Game) -> Window | None:
    if game.window is None or (waiting := awaited(league, game)) is None:
        return None
    subject, _ = waiting
    return game.window if subject == game.window.subject else None


def gives_notice(settings: Settings, offer: Offer) -> bool:
    return offer.times[-1] - offer.at >= timings.fair_notice(settings)


def given_back(outages: Sequence[Outage], opened: int, until: int, now: int) -> int | None:
    """When a time to answer that has just run out ends instead. None if no outage touched it.

    Whoever was turned away needs a while to try again, so a quarter of it follows even the shortest outage.
    """
    touching = [(start, end) for start, end in outages if start < until and end > opened]
    if not touching:
        return None
    lost = min(until - opened, sum(min(end, until) - max(start, opened) for start, end in touching))
    return max(now + lost, max(end for _, end in touching) + (until - opened) // 4, now + 1)
