"""The little that ratings and careers need of a league."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from core.league.ranks import winners
from core.league.seeding import player_numbers
from core.league.state import League
from core.league.weeks import SCORES, week_of
from core.scoring.season import WonDrawnLost
from core.tournament import Outcome

# An account, a guest's name, an erased player's alias, or a league and entry that match nothing elsewhere.
Who = int | str | tuple[str] | tuple[int, int]

_ON_THE_SCALE = range(100, 3501)  # any other number given as a rating is of another kind, such as a handicap


class Played(Struct, frozen=True, gc=False):
    week: int
    first: Who
    second: Who
    first_score: float
    second_score: float


class Finish(NamedTuple):
    """Where somebody came in a league, or stands while it runs."""

    entry: int
    number: int  # at the start
    name: str
    rank: int
    shared: bool
    among: int
    tally: WonDrawnLost
    title: bool
    team: str = ""  # whose finish they share. A substitute shares none, and has rank 0


class Roster(NamedTuple):
    """The roster of a team that plays as one side."""

    name: str  # case-folded
    players: tuple[Who, ...]
    invited: bool  # from the season before

    @property
    def signs(self) -> tuple[Who, ...]:
        """What it may be known by."""
        return *self.players, self.name


class Summary(Struct, frozen=True):
    league: int
    name: str
    division: int | None
    ended: bool
    games: tuple[Played, ...]
    given: dict[Who, int]  # the ratings that they entered with
    finishes: dict[Who, Finish]
    teams: tuple[Finish, ...] = ()  # where it is their players who have careers
    erased: frozenset[Who] = frozenset()  # they keep their places, but have no careers
    rosters: dict[Who, Roster] = {}

    @property
    def table(self) -> list[Finish]:
        return [finish for finish in self.teams or self.finishes.values() if finish.rank]


def who_is(league: League, entry: int) -> Who:
    """For a team, `Series.who_is` also finds the seasons before."""
    return (league.id, entry) if entry in league.teams else _who(league, league.entries[entry].person)


def _who(league: League, person: int) -> Who:
    if alias := league.people[person].alias:
        return (alias,)
    return league.identity(person) or (league.id, league.entry_ids.get(person, -person))


def given_rating(league: League, entry: int) -> int | None:
    rating = league.rating(entry)
    return rating if rating and rating in _ON_THE_SCALE else None


def rated_as(league: League, entry: int) -> int:
    """A team that plays as one side has the rating and the career, and its members have none of their own."""
    return entry if league.settings.has_boards else league.competitor_for(entry)


def summary_of(league: League) -> Summary:
    who = {entry: who_is(league, entry) for entry in league.entries}
    games = tuple(_played(league, who))
    given = {who[entry]: rating for entry in league.entries if (rating := given_rating(league, entry))}
    begun = any(game.decision and not game.void for game in league.games.values())
    begun |= any(pod.order and not pod.void for pod in league.pods.values())
    tallies = _tallies(league, games, who)
    table = tuple(_finishes(league, tallies)) if begun else ()
    teams = table if league.settings.has_boards else ()
    own = _of_players(league, teams, tallies) if teams else table
    finishes = {who[finish.entry]: finish for finish in (*_replaced(league, table, tallies), *own)}
    erased = frozenset(who[entry.id] for entry in league.entries.values() if entry.person in league.erased)
    rosters = (
        {} if league.settings.has_boards else {who[team]: _roster(league, team) for team in league.teams}
    )
    home = league.home
    return Summary(
        league.id, home.name, home.division, league.ended, games, given, finishes, teams, erased, rosters
    )


def _roster(league: League, team: int) -> Roster:
    """Until one of its players answers, a team is known by those who were invited."""
    invited = league.invitations.rosters.get(team) if league.invitations else None
    people = [league.entries[member].person for member in league.teams[team].members]
    if invited and not people:
        people = list(invited.members)
    players = tuple(_who(league, person) for person in people)
    return Roster(league.name(team).casefold(), players, invited is not None)


def _played(league: League, who: dict[int, Who]) -> Iterator[Played]:
    for number, week in _weeks(league):
        for game in league.games_in(number):
            if game.decision and game.decision.result.played:
                first, second = game.decision.result.outcomes
                one, other = (
                    who[league.entry_ids.get(league.person_in(game, side), side)] for side in game.sides
                )
                own_week = week_of(game.result_at) if game.result_at else week
                yield Played(own_week, one, other, SCORES[first], SCORES[second])


def _weeks(league: League) -> Iterator[tuple[int, int]]:
    """Each round's number and week: the week in which it was published, which no correction moves.

    Imported rounds have no dates, so they take a week each, up to the import. Fixtures that are played
    early go with the latest round.
    """
    imported, week = sum(past.imported for past in league.rounds.values()), 0
    for number, past in sorted(league.rounds.items()):
        if past.published and number <= league.round:
            week = week_of(past.published)
            if past.imported:
                week -= imported + 1 - number
        yield number, week


def _tallies(league: League, games: tuple[Played, ...], who: dict[int, Who]) -> dict[int, WonDrawnLost]:
    scores = Counter((played.first, played.first_score) for played in games)
    scores.update((played.second, played.second_score) for played in games)
    for pod in league.pods.values():
        first = pod.order[0] if pod.order and not pod.void else ()
        best = SCORES[Outcome.DRAW if first[1:] else Outcome.WIN]
        scores.update(
            (who[own], best if own in first else SCORES[Outcome.LOSS]) for own in pod.sides if first
        )
    return {
        entry: WonDrawnLost(*(scores[player, score] for score in SCORES.values()))
        for entry, player in who.items()
    }


def _finishes(league: League, tallies: dict[int, WonDrawnLost]) -> Iterator[Finish]:
    titled = set(winners(league) if league.ended else ())
    for table in league.stage.table().parts:
        for row in table.rows:
            place = row.rank, row.shared, len(table.rows)
            yield Finish(row.entry, row.number, row.name, *place, tallies[row.entry], row.entry in titled)


def _replaced(
    league: League, table: tuple[Finish, ...], tallies: dict[int, WonDrawnLost]
) -> Iterator[Finish]:
    """Whoever gave up a seat keeps their games, but has no place."""
    people = {person for entry in league.entries.values() for person in entry.played_by.values()}
    for entry in sorted(filter(None, map(league.entry_ids.get, people))):
        yield Finish(entry, 0, league.name(entry), 0, False, len(table), tallies[entry], False)


def _of_players(
    league: League, teams: tuple[Finish, ...], tallies: dict[int, WonDrawnLost]
) -> Iterator[Finish]:
    """Each has their own games, and the finish of the team that they are in."""
    finishes = {finish.entry: finish for finish in teams}
    for entry, number in player_numbers(league).items():
        own, name, tally = league.entries[entry], league.name(entry), tallies[entry]
        team = finishes.get(league.competitor_for(entry))
        if team and (tally.games or not own.left):
            title = team.title and not own.disqualified
            yield Finish(entry, number, name, team.rank, team.shared, team.among, tally, title, team.name)
        elif tally.games:
            yield Finish(entry, number, name, 0, False, len(teams), tally, False)
