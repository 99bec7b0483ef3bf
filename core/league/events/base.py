"""An event, and the log entry that holds some."""

from msgspec import Struct

from core.league.state import League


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
        league.log_length, league.logged_at = self.number, self.at
        for event in self.events:
            event.apply(league)
