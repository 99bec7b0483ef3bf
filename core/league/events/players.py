"""Who plays: entries, byes and adjustments, and the teams that they form."""

from typing import TypeVar

from msgspec.structs import replace

from core.league.events.base import Event
from core.league.events.marks import Mark
from core.league.model import Adjustment, Board, Booking, Entry, Lots, Named, Round, Status, Team, TeamMatch
from core.league.state import League
from core.tournament import Outcome

K = TypeVar("K")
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
            self.entry, self.person, self.rating, self.lots, self.first_round or league.entry_round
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


class Replaced(EntryEvent, frozen=True):
    """Two entries change people: the seat, and one without games, in which its holder leaves."""

    other: int
    played_by: dict[int, int]
    people: tuple[int, int]  # who gave the seat up, and who took it

    def apply(self, league: League) -> None:
        seat, other = league.entries[self.entry], league.entries[self.other]
        league.update_entry(seat.id, person=other.person, rating=other.rating, played_by=self.played_by)
        league.update_entry(other.id, person=seat.person, rating=seat.rating)
        league.entry_ids |= {other.person: seat.id, seat.person: other.id}


class Forgiven(EntryEvent, frozen=True):
    games: tuple[int, ...]  # all that are no strikes now

    def apply(self, league: League) -> None:
        league.entries[self.entry] = replace(league.entries[self.entry], forgiven=self.games)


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
    """A bye is given in a round already published."""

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
        kept = tuple(
            adjustment
            for adjustment in league.entries[self.entry].adjustments
            if adjustment != self.adjustment
        )
        league.update_entry(self.entry, adjustments=kept)


def _set_bye(league: League, entry: int, number: int, outcome: Outcome | None) -> None:
    was = league.rounds[number]
    to_claim = tuple(holder for holder in was.byes_to_claim if holder != entry)
    league.update_round(number, byes=_with(was.byes, entry, outcome), byes_to_claim=to_claim)
    league.revision += 1


def _with(mapping: dict[K, T], key: K, value: T | None) -> dict[K, T]:
    rest = {other: kept for other, kept in mapping.items() if other != key}
    return rest if value is None else {**rest, key: value}


class Rostered(Event, frozen=True):
    """The first makes that entry a team."""

    team: int
    members: tuple[int, ...]
    captain: int | None
    vice: int | None

    def apply(self, league: League) -> None:
        was = league.teams.get(self.team, Team())
        for entry in was.members:
            if league.team_of.get(entry) == self.team:
                del league.team_of[entry]
        league.team_of.update(dict.fromkeys(self.members, self.team))
        asking = tuple(entry for entry in was.asking if entry not in self.members)
        league.teams[self.team] = replace(
            was, members=self.members, captain=self.captain, vice=self.vice, asking=asking
        )
        league.revision += 1


class AskedToJoin(Mark, frozen=True):
    team: int
    entry: int
    waiting: bool  # False once it is turned down or taken back

    def apply(self, league: League) -> None:
        was = league.teams[self.team]
        others = tuple(entry for entry in was.asking if entry != self.entry)
        league.teams[self.team] = replace(was, asking=(*others, self.entry) if self.waiting else others)


class LinedUp(Mark, frozen=True):
    team: int
    round: int
    players: tuple[int | None, ...]  # empty goes back to the roster

    def apply(self, league: League) -> None:
        was = league.teams[self.team]
        league.teams[self.team] = replace(was, line_ups=was.line_ups | {self.round: self.players})


class SubstituteNamed(Mark, frozen=True):
    team: int
    round: int
    board: int
    named: Named | None  # None once they have answered

    def apply(self, league: League) -> None:
        was = league.teams[self.team]
        league.teams[self.team] = replace(was, named=_with(was.named, (self.round, self.board), self.named))


class SubstitutesCalled(Mark, frozen=True):
    round: int

    def apply(self, league: League) -> None:
        league.update_round(self.round, called_at=league.logged_at)


class Matched(Event, frozen=True):
    round: int
    matches: tuple[tuple[int, int, int], ...]  # match, first, second

    def apply(self, league: League) -> None:
        for match, first, second in self.matches:
            league.matches[match] = TeamMatch(match, self.round, first, second)
            league.last_game = max(league.last_game, match)
        league.rounds[self.round] = Round(self.round, (), matches=tuple(made[0] for made in self.matches))


class Unmatched(Event, frozen=True):
    round: int

    def apply(self, league: League) -> None:
        if found := league.rounds.pop(self.round, None):
            for match in found.matches:
                del league.matches[match]


class Seated(Event, frozen=True):
    """Who plays each board. Their games are made by another event."""

    match: int
    boards: tuple[Board, ...]
    forfeited: bool = False

    def apply(self, league: League) -> None:
        league.matches[self.match] = replace(
            league.matches[self.match], boards=self.boards, forfeited=self.forfeited
        )
        for number, board in enumerate(self.boards, 1):
            if board.game:
                league.update_game(board.game, match=self.match, board=number)
        league.revision += 1


class MatchSettled(Event, frozen=True):
    match: int
    winner: int | None

    def apply(self, league: League) -> None:
        league.matches[self.match] = replace(league.matches[self.match], winner=self.winner)
        league.revision += 1
