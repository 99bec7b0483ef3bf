"""Agreeing a time, and turning up for it."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from core.errors import Refusal
from core.language import Saying, say
from core.league.change import Change
from core.league.events import Arrived, TimeAccepted, TimeOffered
from core.league.model import Arrival, Game, Offer
from core.league.notices import ArrivalNews, TimeAgreed
from core.league.rules.no_shows.claims import answer_any_claim
from core.league.rules.results.reports import open_game
from core.league.settings import MINUTE, timings
from core.league.state import League
from core.times import Span, roughly

MOST_OFFERS = 20  # each pings the opponent


_TOO_LATE = Saying(
    "That is after the game's deadline. Pick an earlier time, or call a moderator from /match."
)


class DeadlineGone(Refusal):
    def __init__(self, game: Game) -> None:
        super().__init__(
            say(
                "The game's deadline has passed, so no time can be agreed. "
                "From /match you can report it, ask for more time or call a moderator."
            )
        )
        self.game = game


def _latest(league: League, game: Game) -> int | None:
    return None if game.carried else league.deadline_of(game)


def is_too_late(league: League, game: Game, time: int) -> bool:
    """Whether that time is too late to be agreed for the game."""
    return time > (_latest(league, game) or time)


def is_past_arranging(league: League, game: Game, now: int) -> bool:
    """From the very moment of the deadline, which is when the game's cards are brought up to date."""
    return is_too_late(league, game, now + 1)


def leaves_no_room(league: League, game: Game, time: int) -> bool:
    """A game that starts then may not be over by its deadline."""
    return is_too_late(league, game, time + timings.time_to_play(league.timings(game)))


def open_times(league: League, game: Game, offered: Offer, now: int) -> list[int]:
    """The times of an offer that can still be accepted."""
    if is_past_arranging(league, game, now):
        return []
    return [time for time in offered.times if time >= now and not is_too_late(league, game, time)]


def open_offers(league: League, game: Game, now: int) -> list[Offer]:
    """The offers that can still be accepted, oldest first."""
    offers = (offered for offered in game.latest_offers if open_times(league, game, offered, now))
    return sorted(offers, key=lambda offered: offered.id)


def has_offers_left(game: Game, entry: int) -> bool:
    return sum(offered.by == entry for offered in game.offers) < MOST_OFFERS


def game_to_arrange(change: Change, game_id: int | None) -> tuple[Game, int]:
    game, entry = open_game(change, game_id)
    if is_past_arranging(change.league, game, change.now):
        raise DeadlineGone(game)
    return game, entry


def _playable(spans: Sequence[Span], now: int, deadline: int | None) -> tuple[Span, ...]:
    """In order, and without whatever part has passed or comes after the deadline."""
    soonest = now + 5 * MINUTE - now % MINUTE  # for a span that has begun
    coming = sorted((min(max(start, soonest), end), end) for start, end in spans)
    if deadline is None:
        return tuple(coming)
    return tuple((start, min(end, deadline)) for start, end in coming if start <= deadline)


def offer(change: Change, game_id: int | None, spans: Sequence[Span]) -> Game:
    league = change.league
    game, entry = game_to_arrange(change, game_id)
    kept = _playable(spans, change.now, _latest(league, game))
    if not kept:
        raise Refusal(_TOO_LATE())
    single = len(kept) == 1 and kept[0][0] == kept[0][1]
    made = Offer(change.number, entry, kept[0][0], change.now, spans=() if single else kept)
    standing = {offer.by: offer for offer in game.latest_offers}
    own, theirs = standing.get(entry), standing.get(game.opponent_of(entry))
    if single and theirs and made.time in theirs.times:
        return accept(change, game.id, theirs.id, made.time)
    if (agreed := game.agreed) and agreed.times == made.times:
        if own and not theirs:  # they had asked to move it, and take that back
            change.record(TimeAccepted(game.id, agreed.id, agreed.accepted))
        return league.games[game.id]
    if own and own.times == made.times:
        return game
    if not has_offers_left(game, entry):
        raise Refusal(say("That is a great many offers. Call a moderator from /match."))
    change.record(TimeOffered(game.id, made))
    answer_any_claim(change, game, entry)
    return league.games[game.id]


def note_zones(change: Change, zones: Mapping[int, str | None]) -> None:
    """The zones are keyed by entry.

    An offer's card is made from the league alone, and names its times in a player's zone.
    """
    for entry, zone in zones.items():
        person = change.league.player(entry)
        if zone and zone != person.zone and person.account:
            change.keep(replace(person, zone=zone))


def accept(change: Change, game_id: int, offer_id: int, time: int | None = None) -> Game:
    game, entry = game_to_arrange(change, game_id)
    offered = next((offer for offer in game.latest_offers if offer.id == offer_id), None)
    if offered is None:
        raise Refusal(say("That offer no longer stands. /match shows how things are."))
    if offered.by == entry:
        raise Refusal(say("That is your own offer, so it is for your opponent to accept."))
    time = time or offered.time
    if time not in offered.times:
        raise Refusal(say("That time is not on offer. /match shows those that are."))
    if time < change.now:
        raise Refusal(say("That time has passed. Offer another with /schedule."))
    if is_too_late(change.league, game, time):
        raise Refusal(_TOO_LATE())
    change.record(TimeAccepted(game.id, offer_id, change.now, time))
    change.notify(TimeAgreed(game.id, offer_id))
    answer_any_claim(change, game, entry)
    return change.league.games[game.id]


def arrive(change: Change, game_id: int) -> Game:
    game, entry = open_game(change, game_id)
    if game.agreed is None:
        raise Refusal(say("No time is agreed for that game. Offer one with /schedule."))
    early = game.agreed.time - timings.game_lead(change.league.timings(game)) - change.now
    if early > 0:
        raise Refusal(say("It is too soon. You can say so in {roughly}.", roughly=roughly(early)))
    if not game.arrival_of(entry):
        if change.now > game.agreed.time + timings.time_to_play(change.league.timings(game)):
            raise Refusal(say("The agreed time is long past. Offer another with /schedule."))
        change.record(Arrived(game.id, Arrival(entry, game.agreed.id, change.now)))
        change.notify(ArrivalNews(game.id, entry, game.agreed.id))
        answer_any_claim(change, game, entry)
    return change.league.games[game.id]
