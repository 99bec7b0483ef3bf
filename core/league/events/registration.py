"""Who is in."""

from typing import TypeVar

from core.league.events.base import Event
from core.league.events.marks import Mark
from core.league.model import Adjustment, Booking, Entry, Lots, Status
from core.league.state import League
from core.tournament import Outcome

T = TypeVar("T")


class EntryEvent(Event, frozen=True):
    entry: int


class Joined(EntryEvent, frozen=True):
    person: int
    rating: int | None
    lots: Lots
    first_round: int | None = None  # the next, unless imported

    def apply(self, league: League) -> None:
        league.entries[self.entry] = Entry(
            self.entry, self.person, self.rating, self.lots, self.first_round or league.round + 1
        )
        league.entry_ids[self.person] = self.entry
        league.revision += 1


class EntryEdited(EntryEvent, frozen=True):
    """The rating as it now is. A new name is in the records."""

    rating: int | None

    def apply(self, league: League) -> None:
        league.update_entry(self.entry, rating=self.rating)


class StatusChanged(EntryEvent, frozen=True):
    status: Status
    note: int | None = None
    automatic: bool = False  # it followed from the rest of its log entry

    def apply(self, league: League) -> None:
        league.update_entry(self.entry, status=self.status)
        if self.status is Status.DROPPED:
            league.slipped_at = league.logged_at


class Linked(EntryEvent, frozen=True):
    person: int

    def apply(self, league: League) -> None:
        earlier = league.entries[self.entry].person
        if league.entry_ids.get(earlier) == self.entry:
            del league.entry_ids[earlier]
        league.entry_ids[self.person] = self.entry
        league.update_entry(self.entry, person=self.person)
        for game in league.open_games_of(self.entry):
            league.update_game(game.id, began=league.logged_at)


class CheckedIn(EntryEvent, frozen=True):
    def apply(self, league: League) -> None:
        league.update_entry(self.entry, checked_in=True)


class CutDeclined(EntryEvent, frozen=True):
    declined: bool
    note: int | None = None

    def apply(self, league: League) -> None:
        league.update_entry(self.entry, declined=self.declined)


class ByeBooked(EntryEvent, frozen=True):
    round: int
    booking: Booking | None  # None takes it back

    def apply(self, league: League) -> None:
        league.update_entry(
            self.entry, bookings=_with(league.entries[self.entry].bookings, self.round, self.booking)
        )


class ByeGiven(EntryEvent, frozen=True):
    """In a round already published."""

    round: int
    outcome: Outcome | None

    def apply(self, league: League) -> None:
        _set_bye(league, self.entry, self.round, self.outcome)


class ByeClaimed(Mark, frozen=True):
    """Its holder has shown that they are still there, which no undo can take back."""

    entry: int
    round: int

    def apply(self, league: League) -> None:
        _set_bye(league, self.entry, self.round, Outcome.PAIRING_BYE)


class Adjusted(EntryEvent, frozen=True):
    adjustment: Adjustment

    def apply(self, league: League) -> None:
        league.update_entry(
            self.entry, adjustments=(*league.entries[self.entry].adjustments, self.adjustment)
        )


class AdjustmentLifted(EntryEvent, frozen=True):
    adjustment: Adjustment

    def apply(self, league: League) -> None:
        kept = tuple(it for it in league.entries[self.entry].adjustments if it != self.adjustment)
        league.update_entry(self.entry, adjustments=kept)


def _set_bye(league: League, entry: int, number: int, outcome: Outcome | None) -> None:
    was = league.rounds[number]
    to_claim = tuple(holder for holder in was.byes_to_claim if holder != entry)
    league.update_round(number, byes=_with(was.byes, entry, outcome), byes_to_claim=to_claim)
    league.revision += 1


def _with(mapping: dict[int, T], key: int, value: T | None) -> dict[int, T]:
    rest = {other: kept for other, kept in mapping.items() if other != key}
    return rest if value is None else {**rest, key: value}
