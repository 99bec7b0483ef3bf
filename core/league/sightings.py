"""What has been seen of a game on the league's site. Links lead to people's accounts, so they are notes."""

from enum import Enum

from msgspec import Struct

from core.league.results import Result
from core.league.settings.sites import Terms


class Miss(Enum):
    """Why a game on the site does not count by itself."""

    UNKNOWN = "unknown"
    PLAYERS = "players"
    EARLY = "early"
    COUNTED = "counted"
    ABORTED = "aborted"
    UNFINISHED = "unfinished"
    DRAWN = "drawn"  # where a winner is needed

    # With only these, it may still be the league game.
    COLOURS = "colours"
    CLOCK = "clock"
    VARIANT = "variant"
    RATED = "rated"
    LATE = "late"
    UNPAIRED = "unpaired"  # it began in the round, but before this pairing
    PART = "part"  # of a match of several games


_NEAR = {Miss.COLOURS, Miss.CLOCK, Miss.VARIANT, Miss.RATED, Miss.LATE, Miss.UNPAIRED, Miss.PART}


class Sighting(Struct, frozen=True, omit_defaults=True):
    note: int  # its link
    at: int  # when it was first seen like this
    result: Result | None = None  # in the league game's order; None if it did not end in a plain way
    misses: tuple[Miss, ...] = ()
    disowned_by: tuple[int, ...] = ()  # the players who say that it was not their league game
    entered: bool = False
    abandoned: bool = False  # a player left, and the other claimed the result

    @property
    def possible(self) -> bool:
        return _NEAR.issuperset(self.misses) and len(self.disowned_by) < 2


class SiteChallenge(Struct, frozen=True):
    """A game made on the site, for the two to join."""

    note: int  # its link
    by: int
    at: int
    terms: Terms


class Look(Struct, frozen=True, omit_defaults=True):
    at: int = 0  # when the latest was made
    paired: int = 0  # when the game was, if that was after its round came out
    failed: bool = False  # the latest look did, or an earlier one while Game.may_await_a_moderator
    playing: int = 0  # since when a game between them has been running
    sightings: tuple[Sighting, ...] = ()
    challenge: SiteChallenge | None = None

    @property
    def entered(self) -> Sighting | None:
        return next((seen for seen in self.sightings if seen.entered), None)
