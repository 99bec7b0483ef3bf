"""Erasing a person, which leaves their results under a neutral name."""

import hashlib
import re

from msgspec.structs import replace

from core.league.change import Change
from core.league.events import Erased
from core.league.model import Status
from core.league.records import Note, Person
from core.league.rules.registration import leaving
from core.league.state import League


def fingerprint(league: League, account: int) -> str:
    return hashlib.sha256(f"{league.id}:{league.home.server}:{account}".encode()).hexdigest()


def is_barred(league: League, account: int) -> bool:
    """Disqualified from this league, and erased since."""
    marks = {person.barred for person in league.people.values() if person.barred}
    return bool(marks) and fingerprint(league, account) in marks


def traces(person: Person) -> list[str]:
    return [it for it in (person.name, person.handle, person.game_name, str(person.account or "")) if it]


def notes_about(league: League, person: Person) -> list[Note]:
    """What they wrote, and what names them. A short name must match in case too: Will is not will."""
    words = (f"(?i:{re.escape(it)})" if len(it) > 4 else re.escape(it) for it in traces(person))
    naming = re.compile(rf"(?<!\w)({'|'.join(words)})(?!\w)")
    return [
        it
        for it in league.notes.values()
        if it.text and (it.author == person.number or naming.search(it.text))
    ]


def erase(change: Change, account: int) -> None:
    """Run it without an actor, who would be recorded afresh."""
    league = change.league
    if account not in league.accounts:
        return
    person, entry = league.people[league.accounts[account]], league.entry_of(account)
    change.record(Erased(person.number, entry.id if entry else None))
    if entry and not entry.left and not (league.ended or league.played_out):
        leaving.drop_player(change, entry.id, quietly=True)
    for note in notes_about(league, person):
        change.keep(replace(note, author=None, text=""))
    barred = entry and entry.status is Status.DISQUALIFIED and not league.ended
    name = f"Former {'player' if entry else 'member'} {person.number}"
    change.keep(Person(person.number, name, barred=fingerprint(league, account) if barred else ""))


def lift_bars(change: Change) -> None:
    for person in [person for person in change.league.people.values() if person.barred]:
        change.keep(replace(person, barred=""))
