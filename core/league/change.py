"""One step in a league's life: who acts and when, and what comes of it."""

from collections.abc import Callable
from functools import wraps
from random import Random
from typing import Concatenate, ParamSpec, TypeVar

from msgspec import Struct

from core import limits
from core.errors import Refusal
from core.language import Saying, say
from core.league.events import Event, LogEntry
from core.league.model import Entry
from core.league.notices import Alert, Notice, Problem
from core.league.records import Note, Person, Record
from core.league.state import League
from core.typed import one_line

P = ParamSpec("P")
T = TypeVar("T")


class NotIn(Refusal):
    def __init__(self, league: League, account: int) -> None:
        words = (
            Saying("You are invited to {league}, but have not joined. Join with /register.")
            if league.accounts.get(account) in league.invited and not league.round
            else Saying("You are not in {league}. Join with /register.")
        )
        super().__init__(words(league=league.home.name))


class Member(Struct, frozen=True):
    """Somebody in the Discord server."""

    account: int
    name: str
    handle: str = ""
    manages_server: bool = False
    roles: frozenset[int] = frozenset()

    def moderates(self, league: League) -> bool:
        return self.manages_server or league.home.moderator_role in self.roles

    def require_moderator(self, league: League) -> None:
        if not self.moderates(league):
            raise Refusal(
                say(
                    "Only moderators can do that: members with Manage Server, or with this league's "
                    "moderator role. Please ask one of them."
                )
            )

    def entry_in(self, league: League) -> Entry:
        entry = league.entry_of(self.account)
        if entry is None:
            raise NotIn(league, self.account)
        return entry

    def side_in(self, league: League) -> Entry:
        return league.side_of(self.account) or self.entry_in(league)


class Change:
    """A rule works on a copy of the league, so a refusal half-way leaves no trace."""

    def __init__(self, league: League, actor: Member | None, now: int, chance: Random) -> None:
        self.before = league
        self.league = league.copy()
        self.actor = actor  # None when the bot acts by itself
        self.now = now
        self.chance = chance
        self.number = league.log_length + 1
        self.events: list[Event] = []
        self.records: list[Record] = []
        self.notices: dict[Notice, None] = {}  # in order, each once
        self.refreshes: set[tuple[type[Notice], int | None]] = set()

    def record(self, *events: Event) -> None:
        for event in events:
            if self.actor:
                self.person(self.actor)
            self.league.log_length, self.league.logged_at = self.number, self.now
            event.apply(self.league)
            self.events.append(event)

    def keep(self, record: Record) -> None:
        self.league.keep(record)
        self.records.append(record)

    def notify(self, *notices: Notice) -> None:
        self.notices.update(dict.fromkeys(notices))

    def alert(self, problem: Problem) -> None:
        """Nothing fails silently: the moderators are told what the bot could not do."""
        self.notify(Alert(problem, self.league.round))

    def refresh(self, *kinds: type[Notice], round: int | None = None) -> None:
        """Bring up to date what has been posted of these kinds, perhaps only for one round."""
        self.refreshes.update((kind, round) for kind in kinds)

    def person(self, member: Member) -> Person:
        """The member as this league knows them, numbered on first sight."""
        if member.account not in self.league.accounts:
            self.keep(Person(len(self.league.people) + 1, member.name, member.account, member.handle))
        return self.league.people[self.league.accounts[member.account]]

    def note(self, text: str | None) -> int | None:
        """Keep free text out of the log, which gets only its number."""
        line = one_line(text or "")
        if not line:
            return None
        if len(line) > limits.NOTE_LENGTH:
            raise Refusal(
                say(
                    "Keep it to {most} characters; that has {count}.",
                    most=limits.NOTE_LENGTH,
                    count=len(line),
                )
            )
        return self._keep_note(line)

    def empty_note(self) -> int:
        """For what is known by its note's number, but has no words."""
        return self._keep_note("")

    def _keep_note(self, line: str) -> int:
        number = len(self.league.notes) + 1
        self.keep(Note(number, self.person(self.actor).number if self.actor else None, line))
        return number

    @property
    def member(self) -> Member:
        assert self.actor, "this rule is for people"
        return self.actor

    @property
    def own_entry(self) -> Entry:
        return self.member.entry_in(self.league)

    def log_entry(self) -> LogEntry | None:
        by = self.league.accounts.get(self.actor.account) if self.actor else None
        return LogEntry(self.number, self.now, by, tuple(self.events)) if self.events else None


Rule = Callable[Concatenate[Change, P], T]


def moderators_only(rule: Rule[P, T]) -> Rule[P, T]:
    @wraps(rule)
    def checked(change: Change, /, *args: P.args, **kwargs: P.kwargs) -> T:
        if change.actor:
            change.actor.require_moderator(change.league)
        return rule(change, *args, **kwargs)

    return checked


def require_running(league: League) -> None:
    if league.ended:
        raise Refusal(
            say("{league} has ended. Its results are still in /standings.", league=league.home.name)
        )
