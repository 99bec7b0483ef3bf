"""The parts of a league. Times are seconds since 1970; a `note` is the number of a records.Note.

Every change copies a league's dicts. Their values are `gc=False`, so the collector need not walk each copy.
"""

from enum import Enum
from fractions import Fraction

from msgspec import Struct

from core.league.results import Result
from core.league.settings import HOUR, Settings
from core.league.sightings import Look
from core.pods.placing import Order
from core.tournament import Outcome

_MENU_SIZE = 25  # the options that Discord allows in one


class Status(Enum):
    ACTIVE = "active"
    PENDING = "pending"  # for a moderator's approval
    DECLINED = "declined"  # by a moderator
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
    note: int  # it also tells one adjustment from another
    unexplained: bool = False  # it was imported without a reason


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
    declined: bool = False  # any place in the cut, which leaves their place in the table alone
    forgiven: tuple[int, ...] = ()  # games whose no-show is no strike against them
    played_by: dict[int, int] = {}  # game -> the person who had this seat when it was played

    @property
    def active(self) -> bool:
        return self.status is Status.ACTIVE

    @property
    def disqualified(self) -> bool:
        return self.status is Status.DISQUALIFIED

    @property
    def left(self) -> bool:
        return self.status in (Status.DROPPED, Status.DISQUALIFIED, Status.DECLINED)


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
    disowns: bool = False  # they say that the game on the site was not their league game


class Evidence(Struct, frozen=True):
    by: int | None  # None if it was imported, or found on a site
    note: int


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
    UNPLAYED = "unplayed"  # by the league's rule, so its players may still report it
    SITE = "site"  # found on the league's game site, and open to either player's dispute


class Decision(Struct, frozen=True):
    result: Result
    basis: Basis
    note: int | None = None
    during: int = 0  # the league's round at the time; noted where the result can still be disputed


class Offer(Struct, frozen=True):
    id: int
    by: int  # 0 for a time that the league or a moderator has set
    time: int  # the earliest on offer, or the one accepted
    at: int
    accepted: int = 0  # when
    closed: bool = False  # an earlier one was accepted instead
    spans: tuple[tuple[int, int], ...] = ()  # if there is a choice; a single time starts and ends at once
    usual: bool = False  # it is the league's `default_time`

    @property
    def times(self) -> list[int]:
        """The times to choose from. A span gives starting times, few enough for one menu."""
        if self.accepted or not self.spans:
            return [self.time]
        step = HOUR // 2 if sum(end - start for start, end in self.spans) <= 2 * HOUR else HOUR
        while True:
            times = {time for start, end in self.spans for time in range(start, max(end, start + 1), step)}
            if len(times) <= _MENU_SIZE:
                return sorted(times)
            step += HOUR


class Arrival(Struct, frozen=True):
    entry: int
    offer: int
    at: int


class Allowance(Struct, frozen=True):
    """The time that the rules promise a player, and the period in which they were to have it."""

    since: int
    until: int
    promised: int


class Claim(Struct, frozen=True):
    id: int
    by: int
    missed: bool  # an agreed time; otherwise the opponent never answered
    objected: bool = False
    note: int | None = None  # the objection's
    waited: Allowance | None = None  # for an answer, before the claim
    doubted: bool = False  # its players were told that a moderator would rule


class EarlyClaim(Struct, frozen=True):
    """A player cried no-show before a claim was possible."""

    by: int
    at: int
    prompted: bool = False  # they have been told that it now is


class Amendment(Struct, frozen=True):
    """A player says that the result which stands is wrong, and that this is the right one."""

    id: int
    by: int
    result: Result
    referred: bool  # to the moderators
    agreed: bool | None = None  # by the opponent
    late_until: int = 0  # when it is referred, if it is a late report of a game that the clock forfeited
    rival: Result | None = None  # what the opponent had proposed instead


class Talker(Struct, frozen=True):
    entry: int
    messages: int
    last: int


class Unreadable(Enum):
    FORBIDDEN = "forbidden"
    HIDDEN = "hidden"  # from one of its players; only in stored readings, as that is now a Barrier
    GONE = "gone"
    LOCKED = "locked"
    TOO_LONG = "too-long"
    UNANSWERED = "unanswered"


class Talk(Struct, frozen=True):
    """Which of its players had written in a game's thread when it was read. Never what they wrote."""

    at: int
    writers: tuple[Talker, ...] = ()
    unreadable: Unreadable | None = None

    def by(self, entry: int) -> Talker | None:
        return next((talker for talker in self.writers if talker.entry == entry), None)


class Barrier(Enum):
    """What keeps a player from hearing of their game, or from answering. The gravest comes first."""

    UNKNOWN = "unknown"  # Discord did not say
    GONE = "gone"  # from the server
    TIMED_OUT = "timed-out"
    CHANNEL_HIDDEN = "channel-hidden"
    THREADS_HIDDEN = "threads-hidden"
    THREADS_SHUT = "threads-shut"  # they cannot write there, or use commands
    CHANNEL_SHUT = "channel-shut"


Barriers = dict[Barrier, int | None]  # as Discord reports them: each with its end, if that is known


class Barred(Struct, frozen=True):
    barrier: Barrier
    since: int  # when the player was last seen without it
    until: int | None

    def lasts(self, moment: int) -> bool:
        return self.until is None or self.until > moment


class Halt(Enum):
    OUTAGE = "outage"
    PAUSE = "pause"
    PAUSE_CUT_SHORT = "pause-cut-short"  # what was announced of it and did not take place
    RESTORE = "restore"  # from a backup, until a moderator has looked
    END = "end"  # of the league, which was then undone


class Stoppage(Struct, frozen=True):
    """A period that does not count as time to play."""

    cause: Halt
    since: int
    until: int


class Call(Struct, frozen=True):
    by: int
    note: int | None


class Window(Struct, frozen=True):
    """The time to answer a report or a claim."""

    subject: int
    until: int
    length: int


class Game(Struct, frozen=True, omit_defaults=True, gc=False):
    """Two entries paired. With colours on, `first` has White. An undo restores all but its `GAME_MARKS`."""

    id: int
    round: int
    first: int
    second: int
    reports: tuple[Report, ...] = ()  # oldest first; a player's latest is the one that counts
    dispute: Dispute | None = None
    decision: Decision | None = None
    amendment: Amendment | None = None
    postponed: bool = False  # it does not hold up the next round
    carried: bool = False  # postponed by the clock so that a round could go out, and keeping its deadline
    void: bool = False  # removed from the league
    replaced: bool = False  # void because its winner played another game instead; a strike for it stays
    decided_in: int = 0  # the log entry
    decided_at: int = 0

    offers: tuple[Offer, ...] = ()
    arrivals: tuple[Arrival, ...] = ()
    claim: Claim | None = None
    call: Call | None = None
    deadline: int | None = None  # its own, if extended
    window: Window | None = None
    restarted: int = 0  # when a moderator last gave it more time: what came before grounds no claim
    manual: bool = False  # a moderator undid its result, so the clock must not bring that back
    stretched: bool = False  # its players have given themselves more time

    unheard: bool = False  # an offer or a last call reached them late or never, through no fault of theirs
    talk: Talk | None = None
    look: Look = Look()
    early_claims: tuple[EarlyClaim, ...] = ()
    said_played: tuple[int, ...] = ()
    want_time: tuple[int, ...] = ()
    evidence: tuple[Evidence, ...] = ()  # besides what came with its reports and its dispute
    evidence_asked: int = 0  # when
    amendments: int = 0  # how many have been proposed
    expired_at: int = 0  # when its deadline was last seen to have passed
    called_at: int = 0  # when the time until `rule_at` began
    warned_in: int = 0  # the log entry of its latest last call
    escalated: int = 0  # when it last went to the moderators
    # Each of these holds the deadline or offer that it was for, so a new one starts afresh.
    reminded_of: int = 0
    reminded_of_offer: int = 0
    warned_of: int = 0
    expired: int = 0
    rule_at: int = 0
    cases: int = 0  # how often it has gone to the moderators
    match: int = 0  # the team match that it is a board of
    board: int = 0  # from 1
    began: int = 0  # when it got its present players, if that was in mid-round
    voided_at: int = 0
    closed: tuple[tuple[int, int], ...] = ()  # while it had a result or was removed, before that was undone
    hastened: bool = False  # an extension or a postponement of it was undone
    time_passed: int = 0  # the offer whose agreed time is long past
    checked_at: int = 0  # when its players' barriers and the bot's outages were last looked up
    held_in: int = 0  # the log entry that held its forfeit back for a moderator
    released: bool = False  # a moderator has let that forfeit go ahead
    put_off: int = 0  # the log entry in which the league's rule postponed it
    made: int = 0  # when its players agreed to it, in open play
    result_at: int = 0  # when it first got a result, if it is in no round; a correction leaves that
    started: bool = False  # a player has asked for its thread, in a round robin in any order
    set_time: Offer | None = None

    @property
    def agreed(self) -> Offer | None:
        """A time that was set counts as agreed, until the players agree a later offer."""
        own = next((offer for offer in reversed(self.offers) if offer.accepted), None)
        return self.set_time if self.set_time and (own is None or own.id < self.set_time.id) else own

    @property
    def has_a_set_time(self) -> bool:
        return self.set_time is not None and self.agreed is self.set_time

    @property
    def time_to_keep(self) -> Offer | None:
        """The agreed time, unless a moderator has given more time since it passed."""
        return self.agreed if self.agreed and self.agreed.time > self.restarted else None

    @property
    def latest_offers(self) -> list[Offer]:
        """Each player's latest, if made since the one that is agreed."""
        agreed, latest = self.agreed, {offer.by: offer for offer in self.offers}
        return [
            offer for offer in latest.values() if offer.id > (agreed.id if agreed else 0) and not offer.closed
        ]

    @property
    def latest_reports(self) -> list[Report]:
        """The one that counts for each player who has reported, in the game's order."""
        return [report for side in self.sides if (report := self.report_by(side))]

    @property
    def may_await_a_moderator(self) -> bool:
        """Its players may have been told that a moderator will decide, so the clock must not take it back."""
        return bool(self.warned_of or self.escalated or self.claim)

    @property
    def all_evidence(self) -> list[Evidence]:
        given: list[Report | Dispute] = [*self.reports]
        if self.dispute:
            given.append(self.dispute)
        found = (Evidence(None, seen.note) for seen in self.look.sightings if seen.entered)
        return [
            *found,
            *(Evidence(report.by, report.evidence) for report in given if report.evidence),
            *self.evidence,
        ]

    def early_claim_by(self, entry: int) -> EarlyClaim | None:
        """None from before a moderator gave more time, or before the time that is now agreed."""
        since = max(self.restarted, self.agreed.accepted if self.agreed else 0)
        return next((claim for claim in self.early_claims if claim.by == entry and claim.at >= since), None)

    def arrival_of(self, entry: int) -> Arrival | None:
        if (agreed := self.agreed) is None:
            return None
        return next(
            (arrival for arrival in self.arrivals if (arrival.entry, arrival.offer) == (entry, agreed.id)),
            None,
        )

    @property
    def winner(self) -> int | None:
        if self.decision:
            for side, outcome in zip(self.sides, self.decision.result.outcomes, strict=True):
                if outcome in (Outcome.WIN, Outcome.FORFEIT_WIN):
                    return side
        return None

    @property
    def sides(self) -> tuple[int, int]:
        return self.first, self.second

    def opponent_of(self, entry: int) -> int:
        return self.second if entry == self.first else self.first

    def forfeited_by(self, result: Result) -> list[int]:
        outcomes = zip(self.sides, result.outcomes, strict=True)
        return [side for side, outcome in outcomes if outcome is Outcome.FORFEIT_LOSS]

    def report_by(self, entry: int) -> Report | None:
        return next((report for report in reversed(self.reports) if report.by == entry), None)

    def report(self, report_id: int) -> Report | None:
        return next((report for report in self.reports if report.id == report_id), None)

    def turned(self, result: Result, entry: int) -> Result:
        """Turn a result from the game's order to that entry first, or back."""
        return result if entry == self.first else result.flipped()


# The fields of a Game that an undo leaves as they are, so that no reminder goes out twice.
GAME_MARKS = (
    "unheard", "talk", "look", "early_claims", "said_played", "want_time", "evidence", "evidence_asked",
    "amendments", "expired_at", "called_at", "warned_in", "escalated", "reminded_of", "reminded_of_offer",
    "warned_of", "expired", "rule_at", "cases", "match", "board", "began", "voided_at", "closed", "hastened",
    "time_passed", "checked_at", "held_in", "released", "started",
)  # fmt: skip


class Friendly(Struct, frozen=True, gc=False):
    """A game that counts for nothing. If it is made to count, the Game takes over its ID and its thread."""

    id: int
    round: int
    first: int
    second: int

    @property
    def sides(self) -> tuple[int, int]:
        return self.first, self.second


class Challenge(Struct, frozen=True):
    """A game of open play that only one side has asked for so far. The Game takes over its ID."""

    id: int
    by: int
    to: int | None  # None takes any opponent
    at: int
    report: Report | None = None  # if it is said to have been played already; `by` is first in its result
    reminded_at: int = 0


class PodReport(Struct, frozen=True):
    id: int
    by: int
    order: Order
    at: int


class Pod(Struct, frozen=True, omit_defaults=True, gc=False):
    """A table of several players. It is a sibling of a Game, with an ID from the same series."""

    id: int
    round: int
    number: int  # in its round; 0 in open play
    seats: tuple[int, ...]  # from the first
    absent: tuple[int, ...] = ()
    report: PodReport | None = None
    confirmed: tuple[int, ...] = ()
    dispute: Dispute | None = None
    order: Order | None = None  # its result; an empty one was not played
    basis: Basis = Basis.AGREED
    decided_in: int = 0
    decided_at: int = 0
    void: bool = False
    made: int = 0  # when, in open play
    told: bool = False  # the bot did not seat it, so everybody named must confirm
    manual: bool = False  # a moderator undid its result, so the clock must not bring that back
    stands_at: int = 0  # once its report has reached the others
    reminded_at: int = 0
    expired: int = 0  # the deadline that it has missed
    instead: Order = ()  # what whoever disputes it has reported

    @property
    def sides(self) -> tuple[int, ...]:
        """Those who play."""
        return tuple(entry for entry in self.seats if entry not in self.absent)

    @property
    def is_open(self) -> bool:
        return self.order is None and not self.void

    @property
    def is_held(self) -> bool:
        """One that was simply played is only somebody's word until it counts."""
        return not (self.void or (self.told and self.is_open))

    @property
    def winner(self) -> int | None:
        return self.order[0][0] if self.order and len(self.order[0]) == 1 else None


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
    more_byes: tuple[int, ...] = ()  # of other groups
    pods: tuple[tuple[int, ...], ...] = ()

    @property
    def byes(self) -> tuple[int, ...]:
        return (self.bye, *self.more_byes) if self.bye else ()


class Round(Struct, frozen=True):
    number: int
    games: tuple[int, ...]
    byes: dict[int, Outcome] = {}
    log: int = 0  # the entry that published it: a withdrawn round's number comes round again
    published: int = 0
    deadline: int | None = None
    settings: Settings | None = None  # as it was published: its timings come from these
    unpaused: int | None = None  # its deadline but for any pause
    holds_next: bool = False  # a moderator set its deadline, so the next round's slot waits for it
    put_off: int = 0  # the next round missed a slot, and takes the first from then
    seeking: tuple[int, ...] = ()  # who is waiting for a friendly
    nudged_at: int = 0
    announced: bool = False
    said_waiting: bool = False
    imported: bool = False  # over before the league came here, so its table was never posted
    matches: tuple[int, ...] = ()  # between teams; `games` then has their boards
    promised: int = 0  # from its publication to the deadline that it then had
    latest: int = 0  # of the deadlines that moderators have given it
    told_at: int = 0  # when its announcement arrived, if it did
    byes_to_claim: tuple[int, ...] = ()  # whose odd bye is worth nothing until they show that they are there
    called_at: int = 0  # when a substitute was last called for one of its boards
    closed: int = 0  # the deadline at which open play stopped taking games
    week_ended: int = 0  # the latest week, where there are no rounds to mark them
    table_posted: int = 0  # a checksum of what its table was then made from


class Cut(Struct, frozen=True):
    """The knockout stage. Its rounds are numbered on from the table's."""

    seeds: tuple[int, ...]
    after: int
    gone: frozenset[int]  # who had left by then: later drops must not touch the table
    double: bool = False
    third_place: bool = False
    leavers_last: bool = False  # in the placing after groups; a cut that is stored without it keeps its own

    @property
    def depth(self) -> int:
        """The rounds of its main bracket."""
        return max(len(self.seeds) - 1, 1).bit_length()


class Named(Struct, frozen=True):
    """A substitute who has been asked to take a board."""

    entry: int
    by: int  # a person
    instead_of: int | None


class Team(Struct, frozen=True):
    """A team has an entry too, under whose ID this is kept. Its members are entries of their own."""

    members: tuple[int, ...] = ()  # in board order
    captain: int | None = None
    vice: int | None = None
    asking: tuple[int, ...] = ()  # to join
    line_ups: dict[int, tuple[int | None, ...]] = {}  # by round, where it is not simply the roster
    named: dict[tuple[int, int], Named] = {}  # by round and board


class Invitations(Struct, frozen=True):
    """The places that the season before has given in this league. Its keys and tuples are people."""

    ratings: dict[int, int | None]
    reply_by: int
    size: int  # the places to fill from the division below; 0 if nobody is promoted from there
    queue: tuple[int, ...] = ()  # who moves up first, should the division above have room
    alone: bool = True  # no division of the season waits for another
    rosters: dict[int, Team] = {}  # by each team's entry, as it last stood but in people
    declined: tuple[int, ...] = ()
    closed: bool = False
    from_below: tuple[int, ...] = ()
    from_above: tuple[int, ...] = ()
    after_a_tie: tuple[int, ...] = ()  # placed by a moderator's pick, or by lot


class Board(Struct, frozen=True):
    """Its players are in the order of the match's teams. Without both there is no game."""

    first: int | None
    second: int | None
    game: int | None = None

    @property
    def sides(self) -> tuple[int | None, int | None]:
        return self.first, self.second


class TeamMatch(Struct, frozen=True, gc=False):
    id: int  # from the same series as those of games
    round: int
    first: int
    second: int
    boards: tuple[Board, ...] = ()  # empty until its round is published
    winner: int | None = None  # chosen, if it is level in a knockout; or whom it was forfeited to
    forfeited: bool = False  # by a ruling or a drop, so nobody can fill its empty boards

    @property
    def sides(self) -> tuple[int, int]:
        return self.first, self.second
