"""Which of a league's messages may show an erased person. Their name has gone, so it goes by the log."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from core.league import events, notices
from core.league.events import LogEntry
from core.league.notices import Notice
from core.league.state import League
from core.league.text.log import evidence_in
from core.league.traces import reasons_in, sides_in

SOMEBODY = "somebody"  # stands in a reason for the mention of an erased person

# These name nobody, or keep themselves up to date.
_LEFT_ALONE = (
    notices.Withdrawal, notices.Rescored, notices.RulesChanged, notices.PauseNews, notices.RoundExtension,
    notices.LateRound, notices.Stuck, notices.Alert, notices.RedrawRefused, notices.Panel,
    notices.Renaming,
)  # fmt: skip
# These name more people than their keys do.
_ABOUT_ANYBODY = (notices.SubstituteCall, notices.SubstituteAsked, notices.BoardChanged)


class Appearances(Struct, frozen=True):
    person: int
    entries: set[int]  # theirs, their teams', and those that an erased reason was about
    played: set[int]  # games whose title may name them
    games: set[int]  # also those that an erased reason was about
    screenshots: dict[int, int]  # by note, the game: those of their opponents, which stay

    def may_be_in(self, notice: Notice) -> bool:
        """Cards are drawn from the league as it is now, so those about other people are left alone."""
        if isinstance(notice, notices.Screenshot):
            return notice.note in self.screenshots
        if isinstance(notice, _LEFT_ALONE):
            return False
        if isinstance(notice, notices.Direct) and notice.copy is notices.Copy.CHALLENGE:
            return notice.subject in self.entries
        verdicts = list(self._by_subject(notice))
        return any(verdicts) or not verdicts or isinstance(notice, _ABOUT_ANYBODY)

    def _by_subject(self, notice: Notice) -> Iterator[bool]:
        theirs = dict.fromkeys(("entry", "entries", "team"), self.entries)
        theirs |= {"game": self.games, "games": self.games, "people": {self.person}}
        for field, named in notice.key().items():
            if field in theirs:
                yield not theirs[field].isdisjoint(named if isinstance(named, tuple) else [named])


def appearances_of(league: League, log: Sequence[LogEntry], person: int) -> Appearances:
    entries = _entries(league, log, person)
    played = {game for game, pair in sides_in(log).items() if entries.intersection(pair)}
    games = set(played)
    screenshots: dict[int, int] = {}
    altered = {note.number for note in league.notes.values() if not note.text or SOMEBODY in note.text}
    for step in log:
        about = {event.game for event in step.events if isinstance(event, events.GameEvent | events.GameMark)}
        about |= {event.pod.id for event in step.events if isinstance(event, events.PodChanged)}
        evidence = list(evidence_in(step))
        if altered.intersection([*evidence, *(note for event in step.events for note in reasons_in(event))]):
            games |= about
            entries |= {event.entry for event in step.events if isinstance(event, events.EntryEvent)}
        screenshots |= {note: game for game in about & played for note in evidence if league.note(note)}
    return Appearances(person, entries, played, games, screenshots)


def _entries(league: League, log: Sequence[LogEntry], person: int) -> set[int]:
    """All that they ever held or played for. A team that has been renamed since counts, with its players."""
    own: set[int] = set()
    renamed: set[int] = set()
    rosters = []
    erased = False
    for event in (event for step in log for event in step.events):
        match event:
            case events.Joined() | events.Linked() if event.person == person:
                own.add(event.entry)
            case events.Replaced() if own & {event.entry, event.other}:
                own |= {event.entry, event.other}
            case events.Rostered():
                rosters.append(event)
            case events.Erased():
                erased |= event.person == person
            case events.EntryEdited() if erased and event.entry in league.teams:
                renamed.add(event.entry)
    teams = {roster.team for roster in rosters if own.intersection(roster.members)}
    players = {member for roster in rosters if roster.team in renamed for member in roster.members}
    return own | teams | renamed | players
