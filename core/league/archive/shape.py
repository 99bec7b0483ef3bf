"""Our JSON. Players and teams are referred to by their place in `players`, counting from 1."""

from fractions import Fraction
from typing import Annotated, Literal, Self

import msgspec
from msgspec import Meta, Struct

from core import limits
from core.errors import Refusal
from core.formats.text import decode as decode_text
from core.league.codec import decode, encode
from core.league.model import Basis, Booking, Cut, Lots, Pair, Status
from core.league.results import Result
from core.league.settings import Settings
from core.tournament import Outcome

RoundNumber = Annotated[int, Meta(ge=1, le=limits.ROUNDS)]
# Text, because other programs round numbers this long.
DiscordId = Annotated[str, Meta(pattern=r"^[1-9][0-9]{0,18}\Z")]


class ArchivedAdjustment(Struct, frozen=True):
    points: Fraction
    round: int
    reason: str


class ArchivedTeam(Struct, frozen=True, omit_defaults=True):
    members: tuple[int, ...]  # in board order
    captain: int | None = None
    vice: int | None = None
    line_ups: dict[RoundNumber, tuple[int | None, ...]] = {}  # for rounds to come

    @classmethod
    def led_by_its_first(cls, members: tuple[int, ...]) -> Self:
        return cls(members, next(iter(members), None))


class ArchivedPlayer(Struct, frozen=True, omit_defaults=True):
    name: str
    rating: Annotated[int, Meta(ge=1, le=limits.RATING)] | None = None
    discord_id: DiscordId | None = None
    game_name: str = ""
    status: Status = Status.ACTIVE
    first_round: RoundNumber = 1
    bookings: dict[RoundNumber, Booking] = {}
    adjustments: tuple[ArchivedAdjustment, ...] = ()
    lots: Lots | None = None
    declined: bool = False  # a place in the cut
    decklist: str = ""
    group: Annotated[int, Meta(ge=1, le=limits.GROUPS)] | None = None
    team: ArchivedTeam | None = None  # makes this entry a team
    twin: Annotated[int, Meta(ge=1, le=2 * limits.PLAYERS)] = 1  # 2 for "Ann (2)"
    erased: bool = False
    alias: Annotated[str, Meta(pattern=r"^[0-9a-f]{0,64}\Z")] = ""  # random: an erased player's, in a series
    answers: dict[str, str] = {}  # by question


class ArchivedGame(Struct, frozen=True, omit_defaults=True):
    first: int
    second: int
    result: Result | None = None
    basis: Basis = Basis.IMPORTED
    postponed: bool = False
    evidence: tuple[str, ...] = ()
    result_at: Annotated[int, Meta(ge=0, lt=2**40)] = 0  # without rounds, in seconds since 1970, for ratings
    played_by: dict[int, int] = {}  # by side, whoever had its seat before a replacement
    forgiven: tuple[int, ...] = ()  # the sides for whom its no-show is no strike

    @property
    def sides(self) -> Pair:
        return self.first, self.second


class ArchivedMatch(Struct, frozen=True, omit_defaults=True):
    """A match between teams. A board with both its players has a game among the round's."""

    first: int
    second: int
    boards: tuple[tuple[int | None, int | None], ...] = ()  # empty until its round is published
    winner: int | None = None  # a moderator's choice, if it is level in a knockout
    forfeited: bool = False

    @property
    def sides(self) -> Pair:
        return self.first, self.second


class ArchivedPod(Struct, frozen=True, omit_defaults=True):
    seats: tuple[int, ...]
    order: tuple[tuple[int, ...], ...] | None = None  # first to last, each those who share a place
    absent: tuple[int, ...] = ()
    basis: Basis = Basis.IMPORTED


class ArchivedRound(Struct, frozen=True):
    games: tuple[ArchivedGame, ...]
    byes: dict[int, Outcome] = {}
    replaced: tuple[ArchivedGame, ...] = ()  # forfeits whose winners played another game; their strikes stay
    matches: tuple[ArchivedMatch, ...] = ()
    tables: tuple[ArchivedPod, ...] = ()  # of several players

    @property
    def meetings(self) -> list[Pair]:
        """The meetings between those who are ranked."""
        return [match.sides for match in self.matches] or [game.sides for game in self.games]


class Archive(Struct, frozen=True, kw_only=True):
    roundkeeper: Literal[1] = 1  # the version of this format
    name: str = ""
    about: str | None = None
    how_to_play: str | None = None
    settings: Settings | None = None  # None for a roster, which leaves the league's as they are
    players: tuple[ArchivedPlayer, ...]
    rounds: tuple[ArchivedRound, ...] = ()
    round: Annotated[int, Meta(ge=0)] = 0  # the latest published
    seed_order: tuple[int, ...] = ()
    apart: tuple[Pair, ...] = ()
    cut: Cut | None = None
    ended: bool = False
    series: str | None = None
    season: Annotated[int, Meta(ge=0, lt=2**53)] = 0  # the same for its divisions, and larger for a later one
    division: Annotated[int, Meta(ge=1, le=limits.DIVISIONS)] | None = None
    bans: dict[int, DiscordId] = {}  # from the series, by disqualified player
    round_notes: dict[RoundNumber, str] = {}

    @property
    def accounts(self) -> dict[int, int]:
        """By place, of the players who are tied to one."""
        return {place: int(own.discord_id) for place, own in enumerate(self.players, 1) if own.discord_id}

    @property
    def teams(self) -> dict[int, ArchivedTeam]:
        return {place: player.team for place, player in enumerate(self.players, 1) if player.team}


def write_archive(archive: Archive) -> bytes:
    return msgspec.json.format(encode(archive), indent=1).encode() + b"\n"


def is_archive(data: bytes) -> bool:
    return data[:200].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").startswith(b"{")


def read_archive(data: bytes) -> Archive:
    try:
        return decode(decode_text(data), Archive)
    except (msgspec.DecodeError, RecursionError) as error:
        problem = str(error).replace("`", "").replace("$.", "")[:200]
        raise Refusal(f"That is not JSON as /league export writes it: {problem}.") from None
