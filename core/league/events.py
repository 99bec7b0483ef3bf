"""What can happen to a league. This is the stored format: a class's name and fields are for good.

Events record outcomes, so replaying them never runs a rule.
"""

from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from core.league.model import (
    Adjustment,
    Booking,
    Cut,
    Decision,
    Dispute,
    Draft,
    Entry,
    Game,
    Lots,
    Pair,
    Report,
    Round,
    Status,
)
from core.league.settings import Settings
from core.league.state import League
from core.tournament import Outcome

T = TypeVar("T")


class Event(Struct, frozen=True, tag=True):
    def apply(self, league: League) -> None:
        raise NotImplementedError


class LogEntry(Struct, frozen=True):
    """Everything that one command, button or deadline did."""

    number: int
    at: int
    by: int | None  # a person, or None for the bot itself
    events: tuple[Event, ...]

    def apply(self, league: League) -> None:
        league.log_length = self.number
        for event in self.events:
            event.apply(league)


# The league


class Created(Event, frozen=True):
    settings: Settings

    def apply(self, league: League) -> None:
        league.settings = self.settings


class Configured(Event, frozen=True):
    changed: tuple[str, ...]
    settings: Settings

    def apply(self, league: League) -> None:
        league.settings = self.settings
        league.revision += 1


class Ended(Event, frozen=True):
    def apply(self, league: League) -> None:
        league.ended_by = league.log_length
        league.draft = None


class Resumed(Event, frozen=True):
    def apply(self, league: League) -> None:
        league.ended_by = 0


class Undone(Event, frozen=True):
    """Names the log entry that the events after this one compensate for."""

    log: int
    note: int | None = None
    own_game: bool = False

    def apply(self, league: League) -> None:
        pass


# Who is in


class EntryEvent(Event, frozen=True):
    entry: int


class Joined(EntryEvent, frozen=True):
    person: int
    rating: int | None
    lots: Lots

    def apply(self, league: League) -> None:
        league.entries[self.entry] = Entry(self.entry, self.person, self.rating, self.lots, league.round + 1)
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

    def apply(self, league: League) -> None:
        league.update_entry(self.entry, status=self.status)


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
        published = league.rounds[self.round]
        league.rounds[self.round] = replace(published, byes=_with(published.byes, self.entry, self.outcome))
        league.revision += 1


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


def _with(mapping: dict[int, T], key: int, value: T | None) -> dict[int, T]:
    rest = {other: kept for other, kept in mapping.items() if other != key}
    return rest if value is None else {**rest, key: value}


# Rounds


class Drafted(Event, frozen=True):
    draft: Draft | None  # None discards it

    def apply(self, league: League) -> None:
        league.draft = self.draft


class Paired(Event, frozen=True):
    round: int
    games: tuple[tuple[int, int, int], ...]  # game, first, second

    def apply(self, league: League) -> None:
        ids = tuple(game for game, _, _ in self.games)
        for game, first, second in self.games:
            league.put_game(Game(game, self.round, first, second))
        league.last_game = max((league.last_game, *ids))
        league.rounds[self.round] = Round(self.round, ids)


class Published(Event, frozen=True):
    round: int
    byes: dict[int, Outcome]

    def apply(self, league: League) -> None:
        league.rounds[self.round] = replace(league.rounds[self.round], byes=self.byes, log=league.log_length)
        league.round = self.round
        league.draft = None
        league.revision += 1


class RoundWithdrawn(Event, frozen=True):
    round: int

    def apply(self, league: League) -> None:
        league.rounds[self.round] = Round(self.round, league.rounds[self.round].games)
        league.round = self.round - 1
        for entry in list(league.entries.values()):
            if entry.first_round > self.round:
                league.update_entry(entry.id, first_round=self.round)
        league.draft = None
        league.revision += 1


class Unpaired(Event, frozen=True):
    round: int

    def apply(self, league: League) -> None:
        for game in league.rounds.pop(self.round).games:
            del league.games[game]
            league.undecided.discard(game)


class CutMade(Event, frozen=True):
    cut: Cut | None  # None takes it back

    def apply(self, league: League) -> None:
        league.cut = self.cut
        league.revision += 1


class Seeded(Event, frozen=True):
    order: tuple[int, ...]

    def apply(self, league: League) -> None:
        league.seed_order = self.order
        league.revision += 1


class KeptApart(Event, frozen=True):
    pair: Pair
    apart: bool

    def apply(self, league: League) -> None:
        (league.apart.add if self.apart else league.apart.discard)(self.pair)
        league.revision += 1


# Games


class GameEvent(Event, frozen=True):
    game: int


class Reported(GameEvent, frozen=True):
    report: Report

    def apply(self, league: League) -> None:
        league.update_game(self.game, reports=(*league.games[self.game].reports, self.report))


class Disputed(GameEvent, frozen=True):
    dispute: Dispute

    def apply(self, league: League) -> None:
        league.update_game(self.game, dispute=self.dispute)


class Decided(GameEvent, frozen=True):
    decision: Decision

    def apply(self, league: League) -> None:
        league.update_game(self.game, decision=self.decision)
        league.revision += 1


class Reopened(GameEvent, frozen=True):
    def apply(self, league: League) -> None:
        league.update_game(self.game, decision=None)
        league.revision += 1


class Postponed(GameEvent, frozen=True):
    note: int | None = None

    def apply(self, league: League) -> None:
        league.update_game(self.game, postponed=True)
        league.revision += 1


class Voided(GameEvent, frozen=True):
    def apply(self, league: League) -> None:
        league.update_game(self.game, void=True)
        league.revision += 1


class GameRestored(GameEvent, frozen=True):
    """An undo puts the game back as it was."""

    state: Game

    def apply(self, league: League) -> None:
        league.put_game(self.state)
        league.revision += 1
