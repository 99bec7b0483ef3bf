"""The parts of a league. Times are seconds since 1970; a `note` is the number of a records.Note.

Every change copies a league's dicts. Their values are `gc=False`, so the collector need not walk each copy.
"""

from enum import Enum
from fractions import Fraction

from msgspec import Struct

from core.league.results import Result
from core.tournament import Outcome


class Status(Enum):
    ACTIVE = "active"
    WAITING = "waiting"  # for a seat
    BENCHED = "benched"  # left out until they say that they are back
    DROPPED = "dropped"
    DISQUALIFIED = "disqualified"


class Booking(Struct, frozen=True):
    """A coming round off."""

    outcome: Outcome
    requested: bool  # by the player, so that it counts towards their limit


class Adjustment(Struct, frozen=True):
    points: Fraction
    round: int
    note: int


class Lots(Struct, frozen=True):
    """Drawn once, on joining, so that asking again never changes them."""

    seed: int
    tiebreak: int


class Entry(Struct, frozen=True, gc=False):
    """A place in the league. Its start number is derived, in seeding.start_order."""

    id: int
    person: int
    rating: int | None
    lots: Lots
    first_round: int
    status: Status = Status.ACTIVE
    bookings: dict[int, Booking] = {}  # by round
    adjustments: tuple[Adjustment, ...] = ()
    checked_in: bool = False

    @property
    def active(self) -> bool:
        return self.status is Status.ACTIVE

    @property
    def left(self) -> bool:
        return self.status in (Status.DROPPED, Status.DISQUALIFIED)


class Report(Struct, frozen=True):
    id: int
    by: int
    result: Result
    evidence: int | None = None  # a note
    early: bool = False  # made before its round, so silence never confirms it


class Dispute(Struct, frozen=True):
    by: int
    note: int | None = None
    evidence: int | None = None


class Basis(Enum):
    """Why a result stands."""

    AGREED = "agreed"
    UNOPPOSED = "unopposed"  # on one player's word, so the other may still dispute it
    DROP = "drop"
    CONCESSION = "concession"
    NO_SHOW = "no-show"
    AUTOMATIC = "automatic"
    IMPORTED = "imported"
    RULING = "ruling"
    OWN_RULING = "own-ruling"  # by a moderator who played in the game


class Decision(Struct, frozen=True):
    result: Result
    basis: Basis
    note: int | None = None
    during: int = 0  # the league's round at the time; noted where the result can still be disputed


class Offer(Struct, frozen=True):
    id: int
    by: int
    time: int
    at: int
    accepted: int = 0  # when


class Arrival(Struct, frozen=True):
    entry: int
    offer: int
    at: int


class Claim(Struct, frozen=True):
    id: int
    by: int
    missed: bool  # an agreed time; otherwise the opponent never answered
    objected: bool = False
    note: int | None = None  # the objection's


class Call(Struct, frozen=True):
    by: int
    note: int | None


class Window(Struct, frozen=True):
    """The time to answer a report or a claim."""

    subject: int
    until: int
    length: int


class Game(Struct, frozen=True, omit_defaults=True, gc=False):
    """Two entries paired. With colours on, `first` has White."""

    id: int
    round: int
    first: int
    second: int
    reports: tuple[Report, ...] = ()  # oldest first; a player's latest is the one that counts
    dispute: Dispute | None = None
    decision: Decision | None = None
    postponed: bool = False  # it does not hold up the next round
    void: bool = False  # struck out

    offers: tuple[Offer, ...] = ()
    arrivals: tuple[Arrival, ...] = ()
    claim: Claim | None = None
    call: Call | None = None
    deadline: int | None = None  # its own, if extended
    window: Window | None = None
    restarted: int = 0  # when a moderator last gave it more time: what came before grounds no claim
    unheard: bool = False  # an offer reached the opponent late, through no fault of theirs
    manual: bool = False  # a moderator undid its result, so the clock must not bring that back

    # Marks. Each holds the deadline or offer that it was for, so a new one starts afresh.
    reminded_of: int = 0
    reminded_of_offer: int = 0
    expired: int = 0
    rule_at: int = 0
    cases: int = 0  # how often it has gone to the moderators

    @property
    def agreed(self) -> Offer | None:
        return next((offer for offer in reversed(self.offers) if offer.accepted), None)

    @property
    def standing_offers(self) -> list[Offer]:
        """Each player's latest, if made since the one that is agreed."""
        agreed, latest = self.agreed, {offer.by: offer for offer in self.offers}
        return [offer for offer in latest.values() if offer.id > (agreed.id if agreed else 0)]

    def arrival_of(self, entry: int) -> Arrival | None:
        agreed = self.agreed
        return next(
            (it for it in self.arrivals if agreed and (it.entry, it.offer) == (entry, agreed.id)), None
        )

    @property
    def winner(self) -> int | None:
        outcomes = zip(self.sides, self.decision.result.outcomes, strict=True) if self.decision else ()
        return next(
            (side for side, outcome in outcomes if outcome in (Outcome.WIN, Outcome.FORFEIT_WIN)), None
        )

    @property
    def sides(self) -> tuple[int, int]:
        return self.first, self.second

    def opponent_of(self, entry: int) -> int:
        return self.second if entry == self.first else self.first

    def report_by(self, entry: int) -> Report | None:
        return next((report for report in reversed(self.reports) if report.by == entry), None)

    def report(self, report_id: int) -> Report | None:
        return next((report for report in self.reports if report.id == report_id), None)

    def turned(self, result: Result, entry: int) -> Result:
        """From the game's order to that entry first, or back."""
        return result if entry == self.first else result.flipped()


Pair = tuple[int, int]
HandPair = tuple[int, int | None]  # None is the bye


class Draft(Struct, frozen=True):
    """A round that only moderators can see so far."""

    id: int
    revision: int  # of the league it was made from
    round: int
    pairs: tuple[Pair, ...]
    bye: int | None
    by_hand: tuple[HandPair, ...] = ()
    rematches: int = 0
    optimal: bool = True
    later: tuple[tuple[Pair, ...], ...] = ()  # a round robin's other rounds
    publish_at: int | None = None  # if the league advances by itself


class Round(Struct, frozen=True):
    number: int
    games: tuple[int, ...]
    byes: dict[int, Outcome] = {}
    log: int = 0  # the entry that published it: a withdrawn round's number comes round again
    published: int = 0
    deadline: int | None = None
    announced: bool = False
    said_waiting: bool = False
    imported: bool = False  # over before the league came here, so its table was never posted


class Cut(Struct, frozen=True):
    """The knockout stage. Its rounds are numbered on from the table's."""

    seeds: tuple[int, ...]
    after: int
    gone: frozenset[int]  # who had left by then: later drops must not touch the table

    @property
    def rounds(self) -> int:
        return (len(self.seeds) - 1).bit_length()
