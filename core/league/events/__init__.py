"""What can happen to a league. This is the stored format: a class's name and fields are for good.

Events record outcomes, so replaying them never runs a rule.
"""
# ruff: noqa: F403, F405

from core.league.events.base import *
from core.league.events.deadlines import *
from core.league.events.games import *
from core.league.events.leagues import *
from core.league.events.marks import *
from core.league.events.open_play import *
from core.league.events.players import *
from core.league.events.pods import *
from core.league.events.rounds import *

# Those that a log can hold. Add to them, and never take one away.
STORED: tuple[type[Event], ...] = (
    Created, Configured, Ended, Resumed, Undone, Erased,
    Joined, EntryEdited, StatusChanged, Linked, CheckedIn, ByeBooked, ByeGiven, Adjusted, AdjustmentLifted,
    Drafted, Paired, Published, RoundWithdrawn, Skipped, Unpaired, Imported, CutMade, Seeded, KeptApart,
    Reported, Disputed, Decided, Reopened, Voided, GameRestored,
    TimeOffered, TimeAccepted, Arrived, Claimed, Objected, Postponed, Called, RoundExtended, GameExtended,
    Announced, SaidWaiting, Held, WindowOpened, Reminded, RemindedOfTime, Expired, LastCall,
    Unheard, Escalated, Warned, SlotMissed, Paused, CarriedOver, SaidPlayed, TimeWanted, ClaimNoted,
    ThreadRead, Invited, RollCalled, Nudged, Unimported, CutDeclined, Grouped, JoinedGroup, DeckChanged,
    PlacesOffered, PlaceDeclined, InvitationsClosed, DivisionsChanged,
    Rostered, AskedToJoin, LinedUp, Matched, Unmatched, Seated, MatchSettled,
    LookedUp, LookChanged, Sighted, Challenged,
    EvidenceAdded, EvidenceAsked, AmendmentProposed, AmendmentAnswered, AmendmentDismissed,
    GameSought, FriendlyMade, GameAdded, GameReplaced, FirstRoundMoved, ThreadsArchived,
    BarriersChanged, Checked, ForfeitsHeld, ForfeitsReleased, ByeClaimed, ClaimDoubted, TimePassed,
    SubstitutesCalled, Restored, CarriedOn, RoundNoted,
    PutOff, HandedOver, Replaced, Forgiven, SubstituteNamed,
    PodChanged, PodTimed,
    TimeSet, ChallengeMade, AskedAgain, ChallengeClosed, Arranged, Lapsed, Started, WeekEnded, Closed,
)  # fmt: skip
