"""Erasing a person, which leaves their results under a neutral name, and any disqualification."""

import hashlib
import re
from collections.abc import Sequence

from msgspec.structs import replace

from core.league.change import Change
from core.league.events import CutDeclined, Erased, LogEntry, StatusChanged
from core.league.model import Status
from core.league.notices import Screenshot
from core.league.records import Person
from core.league.rules.knockout import can_qualify
from core.league.rules.registration import leaving
from core.league.settings import DAY
from core.league.state import League
from core.league.traces import Traces, traces_of

FINGERPRINT_DAYS = 30  # after a league's end, which can be undone


def fingerprint(league: League, account: int) -> str:
    return hashlib.sha256(f"{league.id}:{league.home.server}:{account}".encode()).hexdigest()


def is_barred(league: League, account: int) -> bool:
    """Erased from this league, and disqualified before or since."""
    marks = {league.player(it.id).barred for it in league.entries.values() if it.disqualified}
    return fingerprint(league, account) in marks


def erase(change: Change, account: int, log: Sequence[LogEntry]) -> Traces | None:
    """Run it without an actor, who would be recorded afresh."""
    league = change.league
    if account not in league.accounts:
        return None
    number, entry = league.accounts[account], league.entry_of(account)
    traces = traces_of(league, log, number)
    change.record(Erased(number, traces.entry))
    if entry and not entry.left and not (league.ended or league.played_out):
        leaving.drop_player(change, entry.id, quietly=True)
    elif entry and league.stage.has_table and not league.ended and can_qualify(league, entry.id):
        change.record(CutDeclined(entry.id, True))
    for note in traces.notes:
        change.keep(replace(note, author=None, text=""))
        change.notify(Screenshot(note.number))
    mention = re.compile(rf"<@!?{account}>|(?<!\d){account}(?!\d)")
    for note in [it for it in league.notes.values() if mention.search(it.text)]:
        change.keep(replace(note, text=mention.sub("somebody", note.text)))
    long_over = league.ended and log[league.ended_by - 1].at <= change.now - FINGERPRINT_DAYS * DAY
    mark = fingerprint(league, account) if entry and not long_over else ""
    change.keep(Person(number, f"Former {'player' if entry else 'member'} {number}", barred=mark))
    return traces


def follow_disqualifications(change: Change) -> None:
    """To the new entry of a player who erased the old one and joined again."""
    league = change.league
    marks = {
        league.player(it.entry).barred
        for it in change.events
        if isinstance(it, StatusChanged) and it.status is Status.DISQUALIFIED
        if it.entry in change.before.entries and change.before.entries[it.entry].status is not it.status
    } - {""}
    if not marks:
        return
    for account in list(league.accounts):
        entry = league.entry_of(account)
        if entry and not entry.disqualified and fingerprint(league, account) in marks:
            leaving.disqualify(change, entry.id, forfeit_games=False)


def forget_fingerprints(change: Change) -> None:
    for person in [person for person in change.league.people.values() if person.barred]:
        change.keep(replace(person, barred=""))
