"""Agreeing a time, and turning up for it."""

from core.errors import Refusal
from core.league import pace
from core.league.change import Change
from core.league.events import Arrived, Claimed, Objected, TimeAccepted, TimeOffered
from core.league.model import Arrival, Game, Offer
from core.league.notices import ArrivalNews, TimeAgreed
from core.league.rules.reports import own_game, require_undecided
from core.times import spell_duration

MOST_OFFERS = 40


def open_game(change: Change, game_id: int | None) -> tuple[Game, int]:
    game, entry = own_game(change, game_id)
    require_undecided(change.league, game)
    return game, entry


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
    _answer_any_claim(change, game, entry)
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
    change.record(TimeAccepted(game.id, offer_id))
    change.notify(TimeAgreed(game.id, offer_id))
    _answer_any_claim(change, game, entry)
    return change.league.games[game.id]


def arrive(change: Change, game_id: int) -> Game:
    game, entry = open_game(change, game_id)
    if game.agreed is None:
        raise Refusal("No time is agreed for that game. Offer one with /schedule.")
    early = game.agreed.time - pace.game_lead(change.league.settings) - change.now
    if early > 0:
        raise Refusal(f"It is too soon. You can say so in {roughly(early)}.")
    if not game.arrival_of(entry):
        if change.now > game.agreed.time + 2 * pace.game_lead(change.league.settings):
            raise Refusal("The agreed time is long past. Offer another with /schedule.")
        change.record(Arrived(game.id, Arrival(entry, game.agreed.id, change.now)))
        change.notify(ArrivalNews(game.id, entry, game.agreed.id))
        _answer_any_claim(change, game, entry)
    return change.league.games[game.id]


def roughly(wait: int) -> str:
    return spell_duration(-(-wait // 60) * 60)


def _answer_any_claim(change: Change, game: Game, entry: int) -> None:
    """Whoever stirs has broken their silence. A missed time is still missed, so a moderator judges that."""
    claim = game.claim
    if claim is None or claim.objected:
        return
    if entry == claim.by:
        if change.league.games[game.id].agreed != game.agreed:
            change.record(Claimed(game.id, None))
    else:
        change.record(Objected(game.id, None) if claim.missed else Claimed(game.id, None))
