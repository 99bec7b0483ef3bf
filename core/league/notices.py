"""What the league has to tell people. This is a stored format, without text or Discord IDs.

A notice names a message. Sent again, it brings that message up to date rather than post another, so
one that should always be a new message carries the number of its log entry.

The fields without a default are the notice's key, by which its message is found again. A field added
later must have a default, which keeps it out of the key.
"""

from enum import Enum
from functools import cache
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import fields


class Notice(Struct, frozen=True, tag=True):
    lane: ClassVar[str] = "channel"  # notices in one lane arrive in order
    follows_league: ClassVar[bool] = False  # posted afresh if the league moves to another channel

    pinned: ClassVar[bool] = False  # where the bot may, until it is out of date

    def key(self) -> dict[str, object]:
        """What names its message, the same in every release."""
        named = {name: getattr(self, name) for name in _key_fields(type(self))}
        return {"type": self.__struct_config__.tag, **named}


@cache
def _key_fields(kind: type[Notice]) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind) if field.required)


class News(Notice, frozen=True):
    """Where several of a kind are waiting, they go out as one."""

    lane: ClassVar[str] = "news"
    entries: tuple[int, ...]
    log: int


class RuledAtTheEnd(News, frozen=True):
    """In any order, the clock has ruled on games of theirs."""


class Admitted(News, frozen=True):
    pass


class LeagueCard(Notice, frozen=True, tag="SignUpCard"):
    lane: ClassVar[str] = "sign-up"
    pinned: ClassVar[bool] = True
    follows_league: ClassVar[bool] = True


class Invitation(Notice, frozen=True):
    lane: ClassVar[str] = "sign-up"
    people: tuple[int, ...]


class SeasonInvitation(Notice, frozen=True):
    lane: ClassVar[str] = "sign-up"

    after: int = 0  # the league of the season before, whose end is posted first


class TeamsDropped(Notice, frozen=True):
    """None of their players answered the invitation."""

    entries: tuple[int, ...]


class Moved(Notice, frozen=True):
    """Players have moved between this division and another."""

    entries: tuple[int, ...]
    log: int
    away: bool


class CheckInCall(Notice, frozen=True):
    log: int


class LiveStandings(Notice, frozen=True):
    lane: ClassVar[str] = "live"
    follows_league: ClassVar[bool] = True


class PlayerRole(Notice, frozen=True):
    lane: ClassVar[str] = "roles"
    entry: int


class RollCall(Notice, frozen=True):
    """Not a message: it asks Discord which players are still in the server, and what they may do."""

    lane: ClassVar[str] = "roll-call"


class Redraw(Notice, frozen=True):
    """Not a message: it takes an erased person out of the messages and threads that are already there."""

    lane: ClassVar[str] = "redraw"
    person: int


class Renaming(Notice, frozen=True):
    """Not a message: it gives these games' threads the names of their present players."""

    lane: ClassVar[str] = "redraw"
    games: tuple[int, ...]
    log: int


class Pairings(Notice, frozen=True):
    round: int
    log: int


class RoundStandings(Notice, frozen=True):
    round: int


class WeeklyStandings(Notice, frozen=True):
    log: int


class BehindThePace(Notice, frozen=True):
    entries: tuple[int, ...]
    log: int


class ChallengeCard(Notice, frozen=True):
    challenge: int
    entries: tuple[int, int]  # from, to
    again: bool = False


class ChallengeOff(Notice, frozen=True):
    """Its sender is told that it was turned down, or that what they reported will not count."""

    challenge: int
    entries: tuple[int, int]
    reported: bool
    declined: bool


class GameLapsed(Notice, frozen=True):
    """It goes in the thread of a game that is no longer part of the league."""

    game: int
    log: int
    undone: bool = False


class Bracket(Notice, frozen=True):
    log: int


class CutNews(Notice, frozen=True):
    """Whether somebody takes a place in the cut."""

    entry: int


class Farewell(Notice, frozen=True):
    log: int


class Withdrawal(Notice, frozen=True):
    round: int
    log: int


class StatusNews(Notice, frozen=True):
    """A moderator has changed whether somebody plays."""

    entry: int
    log: int
    note: int | None
    explained: bool = False  # by a private reason, which stays in the log


class SeatTaken(Notice, frozen=True):
    entries: tuple[int, int]  # the seat, and the one in which its holder has left
    log: int


class ByeNews(Notice, frozen=True):
    entry: int
    round: int
    log: int


class Rescored(Notice, frozen=True):
    settings: tuple[str, ...]
    log: int


class RulesChanged(Notice, frozen=True):
    settings: tuple[str, ...]
    log: int


class Screenshot(Notice, frozen=True):
    """It is posted as it is uploaded. Sent once its note is erased, it deletes that message."""

    note: int


class Nudge(Notice, frozen=True):
    games: tuple[int, ...]
    log: int


class AdjustmentNews(Notice, frozen=True):
    entry: int
    note: int


class SeatNews(Notice, frozen=True):
    entry: int
    log: int


class JoinRequest(Notice, frozen=True):
    """It goes to a team's captain."""

    team: int
    entry: int
    log: int


class TeamNews(Notice, frozen=True):
    """Which team these players are now in, if any."""

    entries: tuple[int, ...]
    log: int


class SubstituteCall(Notice, frozen=True):
    team: int
    round: int
    board: int
    log: int  # a board that falls empty again is offered again


class SubstituteAsked(Notice, frozen=True):
    team: int
    round: int
    board: int
    entry: int
    log: int


class SubstituteDeclined(Notice, frozen=True):
    team: int
    round: int
    board: int
    entry: int
    people: tuple[int, ...]  # who asked
    log: int


class BoardChanged(Notice, frozen=True):
    match: int
    board: int
    replaced: int | None
    log: int


class BoardLost(Notice, frozen=True):
    """A substitute will not play for that team after all."""

    entry: int
    team: int
    round: int
    log: int


class Reminder(Notice, frozen=True):
    games: tuple[int, ...]
    log: int


class LastCall(Notice, frozen=True):
    round: int
    games: tuple[int, ...]
    log: int


class DeadlineBroughtForward(Notice, frozen=True):
    round: int
    log: int


class PauseNews(Notice, frozen=True):
    log: int


class RestoreNews(Notice, frozen=True):
    log: int


class GameOff(Notice, frozen=True):
    """A friendly or an added game will not be played after all."""

    entries: tuple[int, ...]
    log: int


class ThreadOpening(Notice, frozen=True):
    """It is not a message. It has a lane of its own, as Discord limits the making of threads for minutes."""

    lane: ClassVar[str] = "threads"
    game: int


class ThreadArchive(Notice, frozen=True):
    lane: ClassVar[str] = "rooms"
    game: int


class FriendlyCard(Notice, frozen=True):
    """It goes in the friendly's thread, which it opens."""

    lane: ClassVar[str] = "rooms"
    game: int


class DeadlinePassed(Notice, frozen=True):
    games: tuple[int, ...]
    log: int


class RoundExtension(Notice, frozen=True):
    round: int
    log: int


class StillWaiting(Notice, frozen=True):
    log: int  # of the round that is not over


class FeedLine(Notice, frozen=True):
    lane: ClassVar[str] = "feed"
    game: int
    offer: int  # whose time is agreed; 0 for the result


class Copy(Enum):
    PAIRING = "pairing"
    REPORT = "report"
    OFFER = "offer"
    LAST_CALL = "last-call"
    CLAIM = "claim"
    CHALLENGE = "challenge"
    BYE = "bye"


class Direct(Notice, frozen=True):
    """One player's copy of a message that has pinged them, for those who have asked."""

    lane: ClassVar[str] = "direct"
    person: int
    copy: Copy
    game: int
    subject: int  # the report, offer or claim, or else the log entry


class ModeratorNotice(Notice, frozen=True):
    lane: ClassVar[str] = "moderators"


class Panel(ModeratorNotice, frozen=True):
    lane: ClassVar[str] = "panel"
    pinned: ClassVar[bool] = True
    follows_league: ClassVar[bool] = True


class Applications(ModeratorNotice, frozen=True):
    """The sign-ups that wait for approval."""


class RulingCard(ModeratorNotice, frozen=True):
    game: int
    case: int


class DraftForReview(ModeratorNotice, frozen=True):
    log: int  # of the round before


class PlayersGone(ModeratorNotice, frozen=True):
    log: int


class Problem(Enum):
    TIMERS = "timers"
    WORDS_REFUSED = "words-refused"
    MESSAGE_INVALID = "message-invalid"
    UNDELIVERED = "undelivered"
    PAIRINGS_UNDELIVERED = "pairings-undelivered"
    THREAD_CAP = "thread-cap"
    THREAD_HIDDEN = "thread-hidden"
    THREAD_REFUSED = "thread-refused"
    SITE = "site"
    CLOCK = "clock"
    BYE_UNCLAIMED = "bye-unclaimed"
    PLAYERS_BARRED = "players-barred"


class Alert(ModeratorNotice, frozen=True):
    """Something that the bot could not do. Each is said once a round."""

    problem: Problem
    round: int


class JoiningNarrowed(ModeratorNotice, frozen=True):
    """An upgrade has turned `join_from_anywhere` off."""


class Digest(ModeratorNotice, frozen=True):
    """What the clock ruled at one deadline, and how many games it left to the moderators."""

    round: int
    log: int  # of the round
    deadline: int  # 0 or less for the claims that it granted before any


class StrikeLimit(ModeratorNotice, frozen=True):
    entry: int
    log: int


class HeldForfeits(ModeratorNotice, frozen=True):
    round: int
    log: int  # that held them


class PageChange(Enum):
    CLOSED = "closed"  # its link had been retired
    RENEWED = "renewed"  # its link may have been


class RestoreReview(ModeratorNotice, frozen=True):
    log: int
    complete: bool = True  # what was erased or retired since the backup is known
    page: PageChange | None = None


class LateRound(ModeratorNotice, frozen=True):
    round: int
    log: int


class ResultAmended(ModeratorNotice, frozen=True):
    game: int
    log: int


class BadStanding(ModeratorNotice, frozen=True):
    """Their accounts on the league's site are closed or flagged."""

    entries: tuple[int, ...]


class FriendlyToCount(ModeratorNotice, frozen=True):
    game: int


class LevelMatch(ModeratorNotice, frozen=True):
    match: int


class CutDue(ModeratorNotice, frozen=True):
    log: int  # of the table's last round


class Stuck(ModeratorNotice, frozen=True):
    round: int
    log: int


class RedrawRefused(ModeratorNotice, frozen=True):
    """Discord would not let the bot take an erased person out of some messages."""

    person: int
    games: tuple[int, ...]  # whose threads are among them
    at: int


class TeamNameToCheck(ModeratorNotice, frozen=True):
    """It may give away somebody who has been erased."""

    team: int


class GameNotice(Notice, frozen=True):
    """It is for the two players of a game."""

    game: int


class ReportCard(GameNotice, frozen=True):
    report: int


class ResultGiven(GameNotice, frozen=True):
    """A result that the players did not settle between them."""

    log: int
    corrected: bool
    upheld: bool = False  # against a player's amendment


class Postponement(GameNotice, frozen=True):
    log: int
    note: int | None


class TakenBack(GameNotice, frozen=True):
    log: int
    note: int | None
    own_game: bool
    by: int | None = None  # the entry that took back its own slip


class OpponentLeft(GameNotice, frozen=True):
    entry: int
    log: int


class GameThread(GameNotice, frozen=True, tag="Room"):
    """The game's thread, and the match card in it."""

    lane: ClassVar[str] = "rooms"


class OfferCard(GameNotice, frozen=True):
    offer: int


class TimeAgreed(GameNotice, frozen=True):
    offer: int


class TimeUndone(GameNotice, frozen=True):
    """Its time has gone, or an earlier one holds again."""

    log: int


class TimeReminder(GameNotice, frozen=True):
    offer: int


class ArrivalNews(GameNotice, frozen=True):
    entry: int
    offer: int


class ClaimCard(GameNotice, frozen=True):
    claim: int


class ClaimReferred(GameNotice, frozen=True):
    """A claim that silence would have granted has gone to the moderators."""

    claim: int
    by: int | None = None  # the entry that sent it there, and so needs no ping


class GameExtension(GameNotice, frozen=True):
    log: int


class ClaimPrompt(GameNotice, frozen=True):
    entry: int
    log: int


class TimeRequest(GameNotice, frozen=True):
    entry: int


class GameMade(GameNotice, frozen=True):
    link: int  # a note


class SiteResult(GameNotice, frozen=True):
    pass


class SiteQuestion(GameNotice, frozen=True):
    """Games on the site that may be the league game."""

    latest: int  # the note of the last one found


class AmendmentCard(GameNotice, frozen=True):
    amendment: int


class EvidenceRequest(GameNotice, frozen=True):
    log: int


class GameOn(GameNotice, frozen=True):
    """Its two players can begin, though no round has announced it."""

    log: int


class AddedGame(GameNotice, frozen=True):
    log: int


class PodNotice(Notice, frozen=True):
    """It is for the players of a pod."""

    game: int


class PodReportCard(PodNotice, frozen=True):
    report: int


class PodCall(PodNotice, frozen=True):
    """A reminder, or a question at the deadline."""

    log: int


class PodNews(PodNotice, frozen=True):
    log: int
    step: str  # the value of a PodStep
    note: int | None
    again: bool = False  # the step took its report away


class PodCase(ModeratorNotice, frozen=True):
    game: int
    log: int


class PodsOverdue(ModeratorNotice, frozen=True):
    round: int
    deadline: int


def game_of(notice: Notice) -> int | None:
    """The game in whose thread it belongs."""
    match notice:
        case GameNotice(game) | FriendlyCard(game) | GameLapsed(game) | PodNotice(game):
            return game
        case Reminder([game]) | DeadlinePassed([game]) | LastCall(games=[game]):
            return int(game)
    return None


# Those that an outbox can hold. Add to them, and never take one away.
STORED: tuple[type[Notice], ...] = (
    LeagueCard, Invitation, CheckInCall, PlayerRole, StatusNews, ByeNews, SeatNews,
    Pairings, Withdrawal, StillWaiting, DraftForReview, Stuck,
    LiveStandings, RoundStandings, Bracket, Farewell, Rescored,
    GameThread, ReportCard, ResultGiven, OpponentLeft, TakenBack,
    OfferCard, TimeAgreed, TimeReminder, ArrivalNews, ClaimCard,
    GameMade, SiteResult, SiteQuestion, BadStanding,
    Reminder, DeadlinePassed, RoundExtension, GameExtension,
    LastCall, TimeRequest, DeadlineBroughtForward, PauseNews, LateRound, ClaimPrompt,
    RulingCard, Postponement, AdjustmentNews, Digest, EvidenceRequest, AmendmentCard, ResultAmended,
    FriendlyCard, FriendlyToCount, AddedGame, GameOff, Alert, ThreadArchive, RollCall, PlayersGone,
    RulesChanged, Screenshot, Nudge, Panel, Applications, CutNews, SeasonInvitation, Moved,
    JoinRequest, TeamNews, SubstituteCall, BoardChanged, LevelMatch, CutDue, HeldForfeits, ClaimReferred,
    BoardLost, Redraw, RedrawRefused, TeamNameToCheck,
    RestoreNews, RestoreReview, ThreadOpening, JoiningNarrowed,
    Renaming, SeatTaken, SubstituteAsked, SubstituteDeclined, StrikeLimit, GameOn,
    WeeklyStandings, BehindThePace, ChallengeCard, ChallengeOff, GameLapsed, TeamsDropped, RuledAtTheEnd,
    TimeUndone, Admitted, FeedLine, Direct, PodReportCard, PodCall, PodNews, PodCase, PodsOverdue,
)  # fmt: skip
