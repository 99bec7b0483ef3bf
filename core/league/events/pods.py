"""Tables of several players. Each event holds the whole pod as it then is, which is also how it is undone."""

from enum import Enum

from msgspec.structs import replace

from core.league.events.base import Event
from core.league.events.marks import Mark
from core.league.model import Pod
from core.league.state import League


class PodStep(Enum):
    SEATED = "seated"
    REPORTED = "reported"
    CONFIRMED = "confirmed"
    DISPUTED = "disputed"
    STOOD = "stood"
    RULED = "ruled"
    ABSENCE = "absence"
    SHORTENED = "shortened"
    LAPSED = "lapsed"
    RESTORED = "restored"


class PodChanged(Event, frozen=True):
    step: PodStep
    pod: Pod
    note: int | None = None

    def apply(self, league: League) -> None:
        league.put_pod(self.pod)


class PodTimed(Mark, frozen=True):
    """The clock's own books."""

    game: int
    stands_at: int
    reminded_at: int
    expired: int

    def apply(self, league: League) -> None:
        marks = {"stands_at": self.stands_at, "reminded_at": self.reminded_at, "expired": self.expired}
        league.put_pod(replace(league.pods[self.game], **marks))
