"""Getting people into the right division before round 1."""

from collections import defaultdict
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from core import limits
from core.errors import Refusal
from core.language import say
from core.league import notices
from core.league.change import Change
from core.league.events import CheckedIn, DivisionsChanged, Rostered, StatusChanged
from core.league.model import Status
from core.league.records import Person
from core.league.rules.registration import eligibility, entries
from core.league.rules.registration.seats import is_full
from core.league.rules.seasons.series import Season
from core.league.rules.teams import rosters
from core.league.state import League


class Move(NamedTuple):
    """Divisions are indexes into the season."""

    source: int
    entry: int
    target: int


def _limits(league: League) -> tuple[int, int]:
    """The narrowest sorts first, so that an under-1800 goes before an open."""
    return -(league.settings.min_rating or 0), league.settings.max_rating or limits.RATING


def place_of(season: Season, account: int) -> League | None:
    """Where they are signed up, or else invited."""
    own = (league for league in season if (entry := league.entry_of(account)) and not entry.left)
    invited = (league for league in season if league.accounts.get(account) in eligibility.unanswered(league))
    return next(own, None) or next(invited, None)


def division_for(season: Season, here: League, account: int, rating: int | None) -> League:
    """Where a sign-up made `here` belongs."""
    if any((own := league.entry_of(account)) and not own.left for league in season):
        return here
    is_open = [league for league in season if not (league.ended or league.closed)]
    invited = (
        league
        for league in is_open
        if eligibility.has_a_place(league, account) and not league.entry_of(account)
    )
    fitting = [
        league
        for league in reversed(is_open)
        if league.settings.sign_ups and not eligibility.why_not(league, account, rating)
    ]
    if place := next(invited, None):
        return place
    return min(fitting, key=_limits, default=here) if eligibility.why_not(here, account, rating) else here


def by_rating(season: Season) -> list[Move]:
    """Each goes to the narrowest limits that admit them. Divisions with the same limits share evenly."""
    if started := next((league for league in season if league.round or league.ended), None):
        raise Refusal(
            say("{league} has begun, so the divisions cannot be filled afresh.", league=started.home.name)
        )
    if any(league.teams for league in season):
        raise Refusal(say("Fill the divisions before teams are made, as it moves single players."))
    seated = (Status.ACTIVE, Status.WAITING)
    field = [
        (at, own)
        for at, league in enumerate(season)
        for own in league.entries.values()
        if own.status in seated
    ]
    bands = defaultdict(list)
    for at, entry in sorted(field, key=lambda pair: -(pair[1].rating or 0)):
        if fitting := [league for league in season if eligibility.admits(league.settings, entry.rating)]:
            bands[min(map(_limits, fitting))].append((at, entry.id))
    moves = []
    for band, players in bands.items():
        targets = [at for at, league in enumerate(season) if _limits(league) == band]
        for done, target in enumerate(targets):
            left, cap = len(targets) - done, season[target].settings.player_cap
            size = (cap or ceil(len(players) / left)) if left > 1 else len(players)
            moves += [Move(at, entry, target) for at, entry in players[:size] if at != target]
            players = players[size:]
    return moves


def known_as(change: Change, was: Person) -> Person:
    """The same person in another league, without what was for one season alone."""
    league = change.league
    if known := league.people.get(league.accounts.get(was.account or 0, 0)):
        return replace(known, name=was.name, game_name=was.game_name)
    return Person(len(league.people) + 1, was.name, was.account, was.handle, was.game_name, zone=was.zone)


def move(changes: Sequence[Change], moves: Sequence[Move]) -> list[int]:
    """Returns their new entries. All leave first, so that seats are free. A team takes its players."""
    entered = []
    arrived: dict[int, list[int]] = defaultdict(list)
    left: dict[int, list[int]] = defaultdict(list)
    parties = [_players_of(changes[move.source].league, move.entry) for move in moves]
    for move, party in zip(moves, parties, strict=True):
        for entry in dict.fromkeys([move.entry, *party]):
            changes[move.source].record(StatusChanged(entry, Status.DROPPED, automatic=True))
        left[move.source] += party
    for step, party in zip(moves, parties, strict=True):
        source, change = changes[step.source].league, changes[step.target]
        team = source.teams.get(step.entry)
        new = {
            entry: _arrive(change, source, entry, waits=team is None and is_full(change.league))
            for entry in party
        }
        if team:
            founded = rosters.found(change, source.player(step.entry).name, from_elsewhere=True)
            captain, vice = new.get(team.captain or 0), new.get(team.vice or 0)
            change.record(Rostered(founded, tuple(new.values()), captain, vice))
        entered.append(founded if team else new[step.entry])
        arrived[step.target] += new.values()
    for away, moved in ((False, arrived), (True, left)):
        for at, found in moved.items():
            changes[at].record(DivisionsChanged())
            if found:  # none of a team may have answered yet
                changes[at].notify(notices.Moved(tuple(found), changes[at].number, away))
    return entered


def _players_of(league: League, entry: int) -> list[int]:
    return league.members(entry) if entry in league.teams else [entry]


def _arrive(change: Change, source: League, entry: int, waits: bool) -> int:
    was, own = source.player(entry), source.entries[entry]
    person = replace(known_as(change, was), decklist=was.decklist)
    change.keep(person)
    new = entries.admit(change, person, entries.Details(was.name, own.rating or 0)).id
    if waits:
        change.record(StatusChanged(new, Status.WAITING, automatic=True))
    elif own.checked_in:
        change.record(CheckedIn(new))
    return new


def fill(changes: Sequence[Change], shown: Sequence[Move]) -> None:
    if by_rating([change.league for change in changes]) != list(shown):
        raise Refusal(say("The sign-ups have changed since you were shown that. Press Fill by rating again."))
    move(changes, shown)
