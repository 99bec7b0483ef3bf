"""Which entry of the log an undo means, when it is given no number."""

from collections.abc import Sequence
from itertools import takewhile

from core.league import events
from core.league.events import Event, LogEntry
from core.league.model import Basis, Status
from core.league.settings.catalogue import SETTINGS
from core.league.state import League
from core.league.text.log import undone_in

_WEIGHTY = (
    events.Published, events.Postponed, events.Voided, events.Ended, events.GameExtended,
    events.RoundExtended, events.Paused, events.GameAdded, events.MatchSettled, events.PutOff,
    events.AmendmentDismissed,
)  # fmt: skip
_ARRANGEMENTS = (events.Configured, events.Seeded, events.Grouped, events.KeptApart)


def entries_in_force(log: Sequence[LogEntry]) -> list[LogEntry]:
    """The log without the entries that were undone, and without the undos."""
    undone = undone_in(log)
    return [
        entry
        for entry in log
        if entry.number not in undone and not isinstance(entry.events[0], events.Undone)
    ]


def is_weighty(league: League, entry: LogEntry) -> bool:
    """What a bare /mod undo looks for: it passes over players' routine, and drafts."""

    def weighty(event: Event) -> bool:
        match event:
            case events.Decided():
                corrects = any(isinstance(other, events.AmendmentAnswered) for other in entry.events)
                is_routine = event.decision.basis in (Basis.AGREED, Basis.UNOPPOSED) and not corrects
                return not is_routine or entry.by is None
            case events.EntryEdited() | events.StatusChanged(automatic=True):
                return False
            case (
                events.StatusChanged(status=Status.DROPPED)
                | events.Adjusted()
                | events.ByeGiven()
                | events.CutDeclined()
            ):
                return True
            case events.TimeSet():
                return not event.usual
            case events.PodChanged(step=step):
                return step in (events.PodStep.RULED, events.PodStep.ABSENCE) or entry.by is None
            case events.Rostered():
                return entry.by not in league.entry_ids
            case events.EntryEvent():
                return league.entries[event.entry].person != entry.by
        return isinstance(event, _WEIGHTY)

    final = any(isinstance(event, events.Created | events.Linked | events.Erased) for event in entry.events)
    return is_an_import(entry) or (not final and any(map(weighty, entry.events)))


def _is_arranging(league: League, entry: LogEntry) -> bool:
    """A moderator's step that a bare /mod undo passes over."""

    def arranging(event: Event) -> bool:
        if isinstance(event, events.EntryEdited):
            return league.entries[event.entry].person != entry.by
        return isinstance(event, (*_ARRANGEMENTS, events.Drafted))

    return entry.by is not None and arranging(entry.events[0]) and not is_weighty(league, entry)


def _can_be_rearranged(entry: LogEntry) -> bool:
    """Names, places and drafts are set again instead."""
    first = entry.events[0]
    return is_in_the_log(first) if isinstance(first, events.Configured) else isinstance(first, _ARRANGEMENTS)


def is_in_the_log(event: events.Configured) -> bool:
    """Whether the values that it replaced are, as those of the league's record are not."""
    return not any(SETTINGS[name].in_home for name in event.changed)


def last_step(league: League, log: Sequence[LogEntry]) -> int | None:
    """The latest ruling, drop, round or change of settings that has an undo."""
    for entry in reversed(entries_in_force(log)):
        if is_weighty(league, entry) or (_is_arranging(league, entry) and _can_be_rearranged(entry)):
            return entry.number
    return None


def passed_over(league: League, log: Sequence[LogEntry], number: int | None) -> list[LogEntry]:
    """Moderators' steps after that entry, or else after the latest weighty one. Latest first."""
    entries = reversed(entries_in_force(log))
    later = takewhile(lambda entry: entry.number != number and not is_weighty(league, entry), entries)
    return [entry for entry in later if _is_arranging(league, entry)]


def is_an_import(entry: LogEntry) -> bool:
    """Whether the entry is an import that brought results."""
    return any(isinstance(event, events.Imported) for event in entry.events)
