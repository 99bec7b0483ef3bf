"""The little that ratings and careers need of a league."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from core.league.crosstable import Crosstable
from core.league.model import Entry
from core.league.settings import DAY
from core.league.state import League
from core.tournament import Outcome

# An account, a guest's name, or for somebody erased their league and entry, which match nothing elsewhere.
Who = int | str | tuple[int, int]

_SCORES = {Outcome.WIN: 1.0, Outcome.DRAW: 0.5, Outcome.LOSS: 0.0}
_ON_THE_SCALE = range(100, 3501)  # any other number given as a rating is of another kind, such as a handicap


class Played(Struct, frozen=True, gc=False):
    week: int
    first: Who
    second: Who
    first_score: float
    second_score: float


class Tally(NamedTuple):
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return sum(self)

    @property
    def half_points(self) -> int:
        return 2 * self.wins + self.draws


class Finish(NamedTuple):
    """Where somebody came in a league, or stands while it runs."""

    entry: int
    number: int  # at the start
    name: str
    rank: int
    shared: bool
    among: int
    tally: Tally
    title: bool


class Digest(Struct, frozen=True):
    league: int
    name: str
    division: int | None
    ended: bool
    games: tuple[Played, ...]
    given: dict[Who, int]  # the ratings that they entered with
    finishes: dict[Who, Finish]  # without the erased


def who_is(league: League, entry: int) -> Who:
    return league.identity(league.entries[entry].person) or (league.id, entry)


def given_rating(entry: Entry) -> int | None:
    return entry.rating if entry.rating and entry.rating in _ON_THE_SCALE else None


def digest_of(league: League) -> Digest:
    who = {entry: who_is(league, entry) for entry in league.entries}
    games = tuple(_played(league, who))
    given = {who[it.id]: rating for it in league.entries.values() if (rating := given_rating(it))}
    begun = any(game.decision and not game.void for game in league.games.values())
    finishes = dict(_finishes(league, who, games)) if begun else {}
    return Digest(league.id, league.home.name, league.home.division, league.ended, games, given, finishes)


def _played(league: League, who: dict[int, Who]) -> Iterator[Played]:
    for number, week in _weeks(league):
        for game in league.games_in(number):
            if game.decision and game.decision.result.played:
                first, second = game.decision.result.outcomes
                yield Played(week, who[game.first], who[game.second], _SCORES[first], _SCORES[second])


def _weeks(league: League) -> Iterator[tuple[int, int]]:
    """Each round's is the one that it was published in, which no correction moves.

    Imported rounds have no dates, so they take a week each, up to the import. Fixtures that are played
    early go with the latest round.
    """
    imported, week = sum(it.imported for it in league.rounds.values()), 0
    for number, it in sorted(league.rounds.items()):
        if it.published and number <= league.round:
            week = (it.published // DAY + 3) // 7  # from Monday, as 1970 began on a Thursday
            week -= (imported + 1 - number) * it.imported
        yield number, week


def _finishes(league: League, who: dict[int, Who], games: tuple[Played, ...]) -> Iterator[tuple[Who, Finish]]:
    table = Crosstable(league)
    scores = Counter((it.first, it.first_score) for it in games)
    scores.update((it.second, it.second_score) for it in games)
    winners = set(table.winners() if league.ended else ())
    for rows in [table.placing] if league.stage.has_bracket else [list(it.standings) for it in table.groups]:
        for row in rows:
            entry = table.entries[row.number]
            if league.entries[entry].person not in league.erased:
                tally = Tally(*(scores[who[entry], score] for score in _SCORES.values()))
                place = row.rank, row.shared, len(rows)
                yield who[entry], Finish(entry, row.number, row.name, *place, tally, entry in winners)
