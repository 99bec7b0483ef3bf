"""Agreeing a time, and turning up for it."""

from core.errors import Refusal
from core.league.change import Change
from core.league.events import Arrived, TimeAccepted, TimeOffered
from core.league.model import Arrival, Game, Offer
from core.league.notices import ArrivalNews, TimeAgreed
from core.league.rules.no_shows.claims import answer_any_claim
from core.league.rules.results import open_game
from core.league.settings import timings
from core.times import roughly

MOST_OFFERS = 20  # each pings the opponent


def offer(change: Change, game_id: int | None, time: int) -> Game:
    league = change.league
    game, entry = open_game(change, game_id)
    deadline = league.deadline_of(game)
    if deadline and time > deadline:
        raise Refusal(
            "That is after the game's deadline. Pick an earlier time, or call a moderator from /match."
        )
    latest = game.offers[-1] if game.offers else None
    if latest and latest.time == time:
        return accept(change, game.id, latest.id) if latest.by != entry and not latest.accepted else game
    if sum(it.by == entry for it in game.offers) >= MOST_OFFERS:
        raise Refusal("That is a great many offers. Call a moderator from /match.")
    change.record(TimeOffered(game.id, Offer(change.number, entry, time, change.now)))
    answer_any_claim(change, game, entry)
    return league.games[game.id]


def accept(change: Change, game_id: int, offer_id: int) -> Game:
    game, entry = open_game(change, game_id)
    offered = next((it for it in game.standing_offers if it.id == offer_id), None)
    if offered is None:
        raise Refusal("That offer no longer stands. /match shows how things are.")
    if offered.by == entry:
        raise Refusal("That is your own offer, so it is for your opponent to accept.")
    if offered.time < change.now:
        raise Refusal("That time has passed. Offer another with /schedule.")
    change.record(TimeAccepted(game.id, offer_id, change.now))
    change.notify(TimeAgreed(game.id, offer_id))
    answer_any_claim(change, game, entry)
    return change.league.games[game.id]


def arrive(change: Change, game_id: int) -> Game:
    game, entry = open_game(change, game_id)
    if game.agreed is None:
        raise Refusal("No time is agreed for that game. Offer one with /schedule.")
    early = game.agreed.time - timings.game_lead(change.league.settings) - change.now
    if early > 0:
        raise Refusal(f"It is too soon. You can say so in {roughly(early)}.")
    if not game.arrival_of(entry):
        if change.now > game.agreed.time + 2 * timings.game_lead(change.league.settings):
            raise Refusal("The agreed time is long past. Offer another with /schedule.")
        change.record(Arrived(game.id, Arrival(entry, game.agreed.id, change.now)))
        change.notify(ArrivalNews(game.id, entry, game.agreed.id))
        answer_any_claim(change, game, entry)
    return change.league.games[game.id]
