"""Rounds off: asked for by players or given by moderators. And the odd bye that has to be claimed."""

from collections.abc import Iterable

from core.errors import Refusal
from core.language import say
from core.league.change import Change, moderators_only, require_running
from core.league.events import ByeBooked, ByeClaimed, ByeGiven
from core.league.model import Booking, Entry, Game
from core.league.notices import ByeNews
from core.league.rules.no_shows.strikes import struck
from core.league.rules.rulings.suggestions import forfeiting, suggest
from core.league.rules.teams.captains import require_leader
from core.league.state import League
from core.numbers import say_n
from core.tournament import Outcome


def request(change: Change, round_number: int) -> None:
    league, entry, settings = change.league, _asking(change), change.league.settings
    _require_coming(league, entry.id, round_number)
    if not entry.active:
        raise Refusal(say("You are not playing in this league at present, so you need no bye."))
    if round_number in entry.bookings:
        return
    costs = league.competes(entry.id)  # a team's player is only replaced
    if costs and _too_late_in_the_league(league, round_number):
        raise Refusal(
            say(
                "Round {round_number} is the last, and cannot be taken off. "
                "You can /drop, or ask a moderator.",
                round_number=round_number,
            )
        )
    if costs and _requests(league, entry) >= settings.requested_byes:
        raise Refusal(
            say_n(
                "This league allows {count} requested bye a player, and you have none left. "
                "Please ask a moderator.",
                "This league allows {count} requested byes a player, and you have none left. "
                "Please ask a moderator.",
                settings.requested_byes,
            )
        )
    change.record(ByeBooked(entry.id, round_number, Booking(settings.requested_bye_points, requested=True)))


def any_to_request(league: League) -> bool:
    """Whether a round is still to come that players can take off."""
    settings, coming = league.settings, league.round + 1
    if league.round and coming > league.planned_rounds:
        return False
    too_late = league.round and _too_late_in_the_league(league, coming)
    return settings.has_boards or bool(
        settings.requested_byes and not (league.stage.has_fixtures or too_late)
    )


def _asking(change: Change) -> Entry:
    side = change.member.side_in(change.league)
    if side.id in change.league.teams:
        require_leader(change, side.id)
    return side


def take_back(change: Change, round_number: int) -> None:
    league, entry = change.league, _asking(change)
    require_running(league)
    if round_number not in entry.bookings:
        raise Refusal(
            say(
                "You have no bye for round {round_number}. /player shows those you have.",
                round_number=round_number,
            )
        )
    if round_number <= league.round:
        raise Refusal(
            say(
                "Round {round_number} is already published without you, so that bye stays.",
                round_number=round_number,
            )
        )
    if not entry.bookings[round_number].requested:
        raise Refusal(say("A moderator gave you that bye, so please ask one of them."))
    change.record(ByeBooked(entry.id, round_number, None))


@moderators_only
def give(change: Change, entry: int, round_number: int, outcome: Outcome | None) -> None:
    """None takes a bye away."""
    league, name = change.league, change.league.name(entry)
    _require_rounds(league)
    if round_number <= league.round and not league.competes(entry):
        raise Refusal(
            say("That round is out. To put somebody in the place of {name}, use /team lineup.", name=name)
        )
    if round_number <= league.round and (
        league.game_of(entry, round_number) or league.match_of(entry, round_number)
    ):
        raise Refusal(
            say(
                "{name} has a game in round {round_number}. Rule on it with /mod result.",
                name=name,
                round_number=round_number,
            )
        )
    if any(entry in pod.seats for pod in league.pods_in(round_number)):
        raise Refusal(
            say(
                "{name} has a seat in round {round_number}. /mod queue can mark them absent.",
                name=name,
                round_number=round_number,
            )
        )
    if league.stage_of(round_number).has_bracket and league.competes(entry):
        raise Refusal(say("A knockout's byes follow from its bracket."))
    if outcome is None and bye_in(league, entry, round_number) is None:
        raise Refusal(
            say(
                "{name} has no bye in round {round_number} to take away.",
                name=name,
                round_number=round_number,
            )
        )
    if round_number <= league.round:
        # A round missed by late entry would fall back on the league's rule if it were left empty.
        missed = round_number < league.entries[entry].first_round
        change.record(ByeGiven(entry, round_number, outcome or (Outcome.ZERO_BYE if missed else None)))
    else:
        if outcome:
            _require_coming(league, entry, round_number)
        if outcome and not league.entries[entry].active:
            raise Refusal(
                say("{name} is not playing at present. Bring them back with /mod add first.", name=name)
            )
        change.record(ByeBooked(entry, round_number, outcome and Booking(outcome, requested=False)))
    change.notify(ByeNews(entry, round_number, change.number))


def bye_in(league: League, entry: int, round_number: int) -> Outcome | None:
    """A round asked off before it turned out to be the last is still off, but scores nothing."""
    if round_number <= league.round:
        return league.bye_of(entry, round_number)
    booking = league.entries[entry].bookings.get(round_number)
    if booking and booking.requested and _too_late_in_the_league(league, round_number):
        return Outcome.ZERO_BYE
    return booking.outcome if booking else None


def booked_byes(league: League, round_number: int) -> dict[int, Outcome]:
    if league.stage.has_fixtures:
        return {}
    return {
        entry.id: bye for entry in league.competitors() if (bye := bye_in(league, entry.id, round_number))
    }


def _too_late_in_the_league(league: League, round_number: int) -> bool:
    return round_number >= league.planned_rounds and not league.settings.last_round_byes


def _requests(league: League, entry: Entry) -> int:
    """Those that were taken, and those that still can be."""
    asked = [number for number, booking in entry.bookings.items() if booking.requested]
    taken = sum(entry.id in league.rounds[number].byes for number in asked if number <= league.round)
    return taken + sum(league.round < number <= league.planned_rounds for number in asked)


def _require_rounds(league: League) -> None:
    if not league.settings.has_rounds:
        raise Refusal(say("This league has no rounds to take off. Play when it suits you and your opponent."))


def _require_coming(league: League, entry: int, round_number: int) -> None:
    require_running(league)
    _require_rounds(league)
    if round_number <= league.round and not league.competes(entry):
        raise Refusal(
            say(
                "Round {round_number} is already published. Your captain can put somebody in your place.",
                round_number=round_number,
            )
        )
    if league.stage.has_fixtures and league.competes(entry):
        raise Refusal(
            say("These games are fixed, so there are no rounds off. A moderator can give you more time.")
        )
    if round_number <= league.round:
        late = say("Round {number} is already published.", number=round_number)
        way = (
            say("If you cannot play it, tell your table.")
            if league.settings.has_pods
            else say("If you cannot play it, /concede the game.")
        )
        raise Refusal(f"{late} {way}")
    if round_number > league.planned_rounds:
        raise Refusal(
            say_n(
                "The league has {count} round. Choose one of those.",
                "The league has {count} rounds. Choose one of those.",
                league.planned_rounds,
            )
            if league.settings.rounds
            else say_n(
                "The league has {count} round for the players it has so far. Choose one of those.",
                "The league has {count} rounds for the players it has so far. Choose one of those.",
                league.planned_rounds,
            )
        )


def must_claim(league: League, entry: int, round_number: int) -> bool:
    """Whether the odd bye of that round waits for a sign of them, as their last game was a no-show."""
    game = _last_game(league, entry, round_number)
    if game is None or not league.accounts_of(entry):
        return False
    if game.decision:
        return entry in struck(game)
    if game.claim:  # the league went on before it was settled
        return game.claim.by != entry and not game.claim.objected
    return bool(game.expired) and entry in forfeiting(game, suggest(league, game).result)


def _last_game(league: League, entry: int, before: int) -> Game | None:
    """None if they have had a bye that scored since."""
    for number in range(before - 1, 0, -1):
        if league.rounds[number].byes.get(entry) is Outcome.PAIRING_BYE:
            return None
        games = [league.games[game] for game in league.rounds[number].games]
        if own := [game for game in games if entry in game.sides and (game.replaced or not game.void)]:
            return own[-1]
    return None


def to_claim(league: League, entry: int) -> bool:
    """Whether one tap would make their bye in the current round score."""
    if not league.round or league.ended:
        return False
    return entry in league.rounds[league.round].byes_to_claim and not league.entries[entry].left


def claim(change: Change, round_number: int) -> None:
    league, entry = change.league, change.member.side_in(change.league).id
    published = league.rounds.get(round_number)
    if published and published.byes.get(entry) is Outcome.PAIRING_BYE:
        return
    if not published or entry not in published.byes_to_claim:
        raise Refusal(say("That is for the player who has the bye. /match shows your own game."))
    if round_number != league.round or not to_claim(league, entry):
        raise Refusal(
            say(
                "It is too late to claim the bye of round {round_number}. "
                "If that is unfair, ask a moderator.",
                round_number=round_number,
            )
        )
    change.record(ByeClaimed(entry, round_number))


def review_claims(change: Change, games: Iterable[int]) -> None:
    """A bye needs no claiming once the no-show before it turns out not to have been one."""
    league = change.league
    decided = [league.games[game] for game in games if game in league.games and league.games[game].decision]
    for published in list(league.rounds.values()) if decided else ():
        for entry in published.byes_to_claim:
            game = _last_game(league, entry, published.number)
            if game in decided and entry not in struck(game) and not league.entries[entry].left:
                change.record(ByeClaimed(entry, published.number))


def unclaimed(league: League) -> list[int]:
    holders = league.rounds[league.round].byes_to_claim if league.round else ()
    return [entry for entry in holders if to_claim(league, entry)]
