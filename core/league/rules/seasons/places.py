"""Where those who finished one season are in the next."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from core.league.model import Team
from core.league.rules.registration.eligibility import unanswered
from core.league.rules.seasons.promotion import Seat
from core.league.rules.seasons.series import Season
from core.league.state import League


class Place(NamedTuple):
    division: int  # an index into the next season
    person: int  # a team is one too
    held: bool  # they are signed up, or can still answer their invitation


def places_of(old: Season, new: Season) -> dict[Seat, Place]:
    """A team is known by its players, since its name can change or be another's too."""
    known = defaultdict(list)
    for at, league in enumerate(new):
        for place, people in _places(league, at):
            for person in people:
                known[league.identity(person)].append(place)
    known.pop(None, None)
    places = {}
    for at, league in enumerate(old):
        for entry in filter(league.competes, league.entries):
            players = league.teams[entry].members if entry in league.teams else (entry,)
            identities = (league.identity(league.entries[player].person) for player in players)
            found = Counter(place for identity in identities for place in known.get(identity, ()))
            if found:
                places[Seat(at, entry)] = _likeliest(found, at)
    return places


def _likeliest(found: Counter[Place], division: int) -> Place:
    """Whoever has moved leaves a place behind, and two guests can have one name."""
    return max(found, key=lambda place: (place.held, found[place], -abs(place.division - division)))


def _places(league: League, at: int) -> Iterator[tuple[Place, set[int]]]:
    """Each with the people who stand for it."""
    for entry in league.entries.values():
        if league.competes(entry.id):
            yield Place(at, entry.person, not entry.left), people_of(league, entry.person)
    if league.invitations and not league.settings.boards:
        awaited = set(unanswered(league))
        for person in league.invitations.ratings.keys() - league.entry_ids.keys():
            yield Place(at, person, person in awaited), {person}


def people_of(league: League, person: int) -> set[int]:
    """That player, or that team's players with those who are yet to answer."""
    team = league.entry_ids.get(person, 0)
    if team not in league.teams:
        return {person}
    invited = league.invitations.rosters.get(team, Team()) if league.invitations else Team()
    elsewhere = {league.entries[member].person for member, own in league.team_of.items() if own != team}
    return {league.entries[member].person for member in league.teams[team].members} | (
        {*invited.members} - elsewhere
    )
