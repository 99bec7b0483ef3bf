"""Erasing a person, which leaves their results under a neutral name, and any disqualification."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from core.language import say, speaking
from core.league.appearances import SOMEBODY
from core.league.change import Change
from core.league.erased import fingerprint, former_entries
from core.league.events import (
    CutDeclined,
    DivisionsChanged,
    EntryEdited,
    Erased,
    Joined,
    LogEntry,
    PlacesOffered,
    StatusChanged,
)
from core.league.model import Status
from core.league.notices import Redraw, Screenshot, TeamNameToCheck
from core.league.records import Person
from core.league.rules.knockout import can_qualify
from core.league.rules.registration import leaving
from core.league.settings import DAY
from core.league.state import League
from core.league.traces import Traces, traces_of
from core.typed import folded

FINGERPRINT_DAYS = 30  # after a league's end, which can be undone


def is_barred(league: League, account: int) -> bool:
    """Erased from this league, and disqualified before or since."""
    return any(entry.disqualified for entry in former_entries(league, account))


def erase(
    change: Change, account: int, log: Sequence[LogEntry], alias: str = "", season_goes_on: bool = False
) -> Traces | None:
    """Run it without an actor, who would be recorded afresh.

    Give every league of a series the same `alias`, so that their opponents' ratings stay as they are.
    """
    league = change.league
    if account not in league.accounts:
        return None
    number = league.accounts[account]
    had_a_place = number in league.entry_ids or (league.invitations and number in league.invitations.ratings)
    traces = erase_person(change, number, log, alias if had_a_place else "")
    mention = re.compile(rf"<@!?{account}>|(?<!\d){account}(?!\d)")
    for note in [note for note in league.notes.values() if mention.search(note.text)]:
        change.keep(replace(note, text=mention.sub(SOMEBODY, note.text)))
    long_over = league.ended and log[league.ended_by - 1].at <= change.now - FINGERPRINT_DAYS * DAY
    if had_a_place and (season_goes_on or not long_over):
        change.keep(replace(league.people[number], barred=fingerprint(league, account)))
    return traces


def erase_person(change: Change, number: int, log: Sequence[LogEntry], alias: str) -> Traces:
    """All of an erasure that needs no Discord ID, which is all of a guest's."""
    league = change.league
    entry = league.entries.get(league.entry_ids.get(number, 0))
    traces = traces_of(league, log, number)
    change.notify(*map(TeamNameToCheck, _teams_to_check(league, log, number)), Redraw(number))
    change.record(Erased(number, traces.entry))
    if entry and not entry.left and not (league.ended or league.played_out):
        leaving.drop_player(change, entry.id, quietly=True)
    elif entry and league.stage.has_table and not league.ended and can_qualify(league, entry.id):
        change.record(CutDeclined(entry.id, True))
    for note in traces.notes:
        change.keep(replace(note, author=None, text=""))
        change.notify(Screenshot(note.number))
    with speaking(league.language):
        name = (
            say("Former player {number}", number=number)
            if entry
            else say("Former member {number}", number=number)
        )
    change.keep(Person(number, name, alias=alias))
    return traces


def _teams_to_check(league: League, log: Sequence[LogEntry], number: int) -> list[int]:
    """Those whose name they were the last to type, or that are called after them."""
    typed_by: dict[int, int | None] = {}
    for step in log:
        named = [event.entry for event in step.events if isinstance(event, Joined | EntryEdited)]
        teams = [entry for entry in named if entry in league.teams]
        copied = any(isinstance(event, PlacesOffered | DivisionsChanged) for event in step.events)
        typed_by |= dict.fromkeys(teams, step.by if len(teams) == 1 and not copied else None)
    person = league.people[number]
    names = filter(None, (person.name, person.handle, person.game_name, person.site_name))
    theirs = re.compile("|".join(rf"(?<!\w){re.escape(folded(name))}s?(?!\w)" for name in names))
    return [
        team
        for team in league.teams
        if typed_by.get(team) == number or theirs.search(folded(league.name(team)))
    ]


def follow_renames(change: Change) -> None:
    """A team's old name may have given an erased person away, so it leaves the old messages too."""
    league = change.league
    edited = (event.entry for event in change.events if isinstance(event, EntryEdited))
    if league.erased and any(entry in league.teams for entry in edited):
        change.notify(Redraw(min(league.erased)))


def follow_disqualifications(change: Change) -> None:
    """They pass to the new entry of a player who erased the old one and joined again."""
    league = change.league
    marks = {
        league.player(event.entry).barred
        for event in change.events
        if isinstance(event, StatusChanged) and event.status is Status.DISQUALIFIED
        if event.entry in change.before.entries
        and change.before.entries[event.entry].status is not event.status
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
