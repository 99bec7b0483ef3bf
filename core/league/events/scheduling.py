"""Agreeing a time, and turning up for it."""

from msgspec.structs import replace

from core.league.events.results import GameEvent
from core.league.model import Arrival, Offer
from core.league.state import League


class TimeOffered(GameEvent, frozen=True):
    offer: Offer

    def apply(self, league: League) -> None:
        league.update_game(self.game, offers=(*league.games[self.game].offers, self.offer))


class TimeAccepted(GameEvent, frozen=True):
    offer: int
    at: int
    time: int | None = None  # the one chosen, of several

    def apply(self, league: League) -> None:
        offers = (
            replace(it, accepted=self.at, time=self.time or it.time)
            if it.id == self.offer
            else replace(it, closed=it.id > self.offer)
            for it in league.games[self.game].offers
        )
        league.update_game(self.game, offers=tuple(offers))


class Arrived(GameEvent, frozen=True):
    arrival: Arrival

    def apply(self, league: League) -> None:
        league.update_game(self.game, arrivals=(*league.games[self.game].arrivals, self.arrival))
