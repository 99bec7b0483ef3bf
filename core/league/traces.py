"""What in a league is by or about a person. It goes by the log, and not by their name, which they choose."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import astuple

from core.league import events
from core.league.events import Event, LogEntry
from core.league.model import Evidence
from core.league.records import Note
from core.league.state import League
from core.league.text.log import evidence_in

Sides = dict[int, tuple[int, ...]]  # by game, withdrawn ones too


class Traces(Struct, frozen=True):
    entry: int | None
    games: set[int]
    log: set[int]  # the log entries that were about them
    notes: list[Note]  # what they wrote, and the reasons given about them or a game of theirs


def traces_of(league: League, log: Sequence[LogEntry], person: int) -> Traces:
    own, sides = league.entry_ids.get(person), sides_in(log)
    first, seats = own, {own}
    for swap in (
        event for step in reversed(log) for event in step.events if isinstance(event, events.Replaced)
    ):
        first = {swap.entry: swap.other, swap.other: swap.entry}.get(first or 0, first)
        seats.add(first)
    held: set[int] = set()  # their entries at that point of the log, as a moderator can move one
    concerning: set[int] = set()
    reasons: dict[int, bool] = {}  # whether each is about them
    struck_out = False
    for step in log:
        for event in step.events:
            if isinstance(event, events.Joined | events.Linked):
                if event.person == person or event.entry == first:
                    held.add(event.entry)
                else:
                    held.discard(event.entry)
            if isinstance(event, events.Replaced) and held & {event.entry, event.other}:
                held ^= {event.entry, event.other}
            for note in reasons_in(event):
                if isinstance(event, events.Undone):
                    reasons[note] = event.log in concerning
                else:  # the first to hold it: a disqualification's reason is repeated on each forfeit
                    reasons.setdefault(note, bool(held & _subjects([event], sides)))
        if held & _subjects(step.events, sides):
            concerning.add(step.number)
            struck_out |= isinstance(step.events[0], events.Voided)

    imported = {
        evidence.note for game in league.games.values() for evidence in game.evidence if evidence.by is None
    }
    evidence = imported | {note for step in log for note in evidence_in(step)}

    def is_theirs(note: Note) -> bool:
        if note.author == person and note.number not in imported:
            return True
        # No event holds the reason for removing the games of somebody who had already left.
        return note.number not in evidence and reasons.get(note.number, struck_out)

    notes = [note for note in league.notes.values() if note.text and is_theirs(note)]
    return Traces(own, {game for game, pair in sides.items() if seats.intersection(pair)}, concerning, notes)


def sides_in(log: Sequence[LogEntry]) -> Sides:
    sides: Sides = {}
    for event in (event for step in log for event in step.events):
        match event:
            case events.Paired():
                sides.update((game, (first, second)) for game, first, second in event.games)
            case events.Imported():
                sides.update((game.id, game.sides) for game in event.games)
                sides.update((pod.id, pod.seats) for pod in event.pods)
            case events.PodChanged():
                sides.setdefault(event.pod.id, event.pod.seats)
            case events.GameAdded() | events.Arranged():
                sides[event.game.id] = event.game.sides
            case events.FriendlyMade():
                sides[event.friendly.id] = event.friendly.sides
    return sides


def reasons_in(event: Event) -> Iterator[int]:
    for part in (event, *astuple(event)):
        if not isinstance(part, Evidence) and (note := getattr(part, "note", None)):
            yield note


def _subjects(happened: Sequence[Event], sides: Sides) -> set[int]:
    """The players that something was done to, or else those whose games it was done to."""
    deliberate = [event for event in happened if not getattr(event, "automatic", False)]
    if players := {event.entry for event in deliberate if isinstance(event, events.EntryEvent)}:
        return players
    games = (event.game for event in deliberate if isinstance(event, events.GameEvent | events.GameMark))
    pairs = [set(sides.get(game, ())) for game in games]
    pairs += [set(event.pod.seats) for event in deliberate if isinstance(event, events.PodChanged)]
    if pairs and isinstance(happened[0], events.Voided):  # all of one player's
        return set.intersection(*pairs)
    return set().union(*pairs)
