"""The league as a whole, and the invitations to its season."""

from msgspec.structs import replace

from core.league.events.base import Event
from core.league.events.marks import Mark
from core.league.model import Halt, Invitations
from core.league.settings import Settings
from core.league.state import League


class Created(Event, frozen=True):
    settings: Settings

    def apply(self, league: League) -> None:
        league.settings = self.settings


class Configured(Event, frozen=True):
    changed: tuple[str, ...]
    settings: Settings
    from_next_round: bool = False  # in the first format, new timings reached running rounds too

    def apply(self, league: League) -> None:
        was, league.settings = league.settings, self.settings
        if self.settings.format.cycles and "rounds" not in self.changed:
            # Stored leagues kept a Swiss's number here, which must not shorten their round robin.
            league.settings = replace(self.settings, rounds=was.rounds if was.format.cycles else None)
        if "starts" in self.changed:
            league.held = False
        if not self.from_next_round:
            for number in range(1, league.round + 1):
                league.update_round(number, settings=self.settings)
        league.revision += 1


class Ended(Event, frozen=True):
    def apply(self, league: League) -> None:
        league.ended_by, league.ended_at = league.log_length, league.logged_at
        league.draft = None


class Resumed(Event, frozen=True):
    def apply(self, league: League) -> None:
        league.put_stoppage(Halt.END, league.ended_at, league.logged_at)
        league.ended_by = league.ended_at = 0


class Restored(Mark, frozen=True):
    """The database was put back to a backup, and whatever came after that is lost."""

    backup_at: int
    last_game: int  # past any ID that was given out since

    def apply(self, league: League) -> None:
        league.last_game = max(league.last_game, self.last_game)
        if not league.ended:
            league.backup_at = league.backup_at if league.restored_in else self.backup_at
            league.restored_in = league.last_restore = league.log_length


class CarriedOn(Mark, frozen=True):
    """A moderator has looked at the league since its restore."""

    def apply(self, league: League) -> None:
        league.put_stoppage(Halt.RESTORE, league.backup_at, league.logged_at)
        league.restored_in = 0


class Undone(Event, frozen=True):
    """Names the log entry that the events after this one compensate for."""

    log: int
    note: int | None = None
    own_game: bool = False

    def apply(self, league: League) -> None:
        pass


class Erased(Event, frozen=True):
    """The erasure itself is in the records."""

    person: int
    entry: int | None = None

    def apply(self, league: League) -> None:
        league.erased.add(self.person)
        league.revision += 1


class PlacesOffered(Mark, frozen=True):
    invitations: Invitations

    def apply(self, league: League) -> None:
        league.invitations = self.invitations
        league.invited.update(self.invitations.ratings)


class PlaceDeclined(Mark, frozen=True):
    person: int

    def apply(self, league: League) -> None:
        assert league.invitations
        league.invitations = replace(league.invitations, declined=(*league.invitations.declined, self.person))


class InvitationsClosed(Mark, frozen=True):
    def apply(self, league: League) -> None:
        assert league.invitations
        league.invitations = replace(league.invitations, closed=True)


class DivisionsChanged(Mark, frozen=True):
    """The rest of its entry is half of a move. The other half is in another league's log."""

    def apply(self, league: League) -> None:
        pass
