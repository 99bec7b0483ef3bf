"""The time that a player has to answer a report, a claim or an offer."""

from core.league.model import Game, Offer, Window
from core.league.settings import timings
from core.league.state import League


def awaited(league: League, game: Game) -> tuple[int, int] | None:
    """The report or claim that silence would grant, and the seconds there are to answer it."""
    if game.id not in league.undecided or game.dispute or game.manual or (game.claim and game.claim.objected):
        return None
    if game.claim:
        by, subject, hours = game.claim.by, game.claim.id, league.settings.claim_hours
    elif game.reports and not game.reports[-1].early and league.settings.confirm_hours is not None:
        by, subject, hours = game.reports[-1].by, game.reports[-1].id, league.settings.confirm_hours
    else:
        return None
    can_answer = league.player(game.opponent_of(by)).account is not None
    return (subject, timings.seconds(hours)) if can_answer else None


def open_window(league: League, game: Game) -> Window | None:
    waiting = game.window and awaited(league, game)
    return game.window if waiting and game.window and waiting[0] == game.window.subject else None


def gives_notice(league: League, offer: Offer) -> bool:
    return offer.time - offer.at >= timings.fair_notice(league.settings)
