"""The league as a whole."""

from core.league.events.base import Event
from core.league.model import Halt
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
        league.settings = self.settings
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
