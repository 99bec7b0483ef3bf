"""A league as a Tournament, which is what scoring, pairing and the file formats work on."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from core import tournament
from core.league.model import Adjustment, Game, Status
from core.league.seeding import start_order
from core.league.state import League
from core.league.table_cache import Table, shared
from core.scoring import Row, Standings
from core.tournament import Bye, Outcome, Player, Score, Tournament

_NONE = Fraction(0)


class Crosstable:
    """The league now, or as it stood after a round, with the way between entries and start numbers.

    A knockout is no part of it. The work is shared by all who ask about the same state.
    """

    def __init__(self, league: League, after_round: int | None = None) -> None:
        self.league = league
        self._stage = league.table_stage
        self._rounds = min(league.round, league.table_rounds)
        self._through = None if after_round is None or after_round >= league.table_rounds else after_round
        self._table = shared(league, self._through, self._work_out)
        self.entries, self.numbers = self._table.entries, self._table.numbers
        self.tournament = self._table.tournament

    def _work_out(self) -> Table:
        self.entries = dict(enumerate(start_order(self.league), 1))
        self.numbers = {entry: number for number, entry in self.entries.items()}
        whole = self._tournament()
        part = whole if self._through is None else whole.after_round(self._through)
        return Table(self.entries, self.numbers, part)

    @property
    def standings(self) -> Standings:
        return self._table.standings

    @cached_property
    def placing(self) -> list[Row]:
        """The table's rows, re-ranked by how far each got in the knockout."""
        progress = self.league.stage.progress()
        if not progress:
            return list(self.standings)

        def merit(row: Row) -> tuple[int, int]:
            return -progress.get(self.entries[row.number], -1), row.rank if self._rounds else 0

        placed: list[Row] = []
        for _, group in groupby(sorted(self.standings, key=merit), merit):
            level = list(group)
            placed += [replace(row, rank=len(placed) + 1, shared=len(level) > 1) for row in level]
        return placed

    def winners(self) -> list[int]:
        """The disqualified keep their row, as their games count for others, but win nothing."""
        if not self.league.stage.has_winner:
            return []
        ranks = {self.entries[row.number]: row.rank for row in self.placing}
        eligible = [entry for entry in ranks if self.league.entries[entry].status is not Status.DISQUALIFIED]
        return [entry for entry in eligible if ranks[entry] == ranks[eligible[0]]]

    def _tournament(self) -> Tournament:
        league, settings = self.league, self.league.settings
        games: list[tournament.Game] = []
        byes = {(bye.round, bye.player): bye for bye in self._byes()}
        unplayed: list[Bye] = []
        for game in self._stage.games():
            # Undoing a removal can bring a game back into a round for which a bye was given meanwhile.
            byes.pop((game.round, self.numbers[game.first]), None)
            byes.pop((game.round, self.numbers[game.second]), None)
            self._enter(game, games, unplayed)
        return Tournament(
            name=league.home.name,
            players=tuple(map(self._player, self.entries)),
            games=tuple(games),
            byes=(*byes.values(), *unplayed),
            format=self._stage.scored_as,
            rounds=self._rounds,
            planned_rounds=league.table_rounds,
            points=replace(settings.points, bye=settings.bye_points),
            colours=settings.colours,
            tiebreaks=settings.tiebreaks,
            house=settings.house_rules,
            forbidden=tuple(
                (self.numbers[first], self.numbers[second])
                for first, second in sorted(league.apart)
                if first in self.numbers and second in self.numbers
            ),
        )

    def _player(self, number: int) -> Player:
        entry = self.league.entries[self.entries[number]]
        return Player(
            number,
            self.league.name(entry.id),
            entry.rating,
            withdrawn=self._stage.has_withdrawn(entry),
            adjustment=sum((it.points for it in self.adjustments(entry.id)), _NONE),
            lot=entry.lots.tiebreak,
        )

    def adjustments(self, entry: int) -> list[Adjustment]:
        return [
            it
            for it in self.league.entries[entry].adjustments
            if self._through is None or it.round <= self._through
        ]

    def _byes(self) -> Iterator[Bye]:
        league = self.league
        for published in league.rounds.values():
            for entry, outcome in published.byes.items():
                yield Bye(published.number, self.numbers[entry], outcome, self._awarded(outcome))
        for entry, number in self.numbers.items():
            for missed in range(1, league.entries[entry].first_round):
                if entry not in league.rounds[missed].byes:
                    yield Bye(missed, number, league.settings.late_entry_points)
            for coming, booking in league.entries[entry].bookings.items():
                if league.round < coming <= league.table_rounds:
                    yield Bye(coming, number, booking.outcome)

    def _awarded(self, outcome: Outcome) -> Score | None:
        """The league's score for a win without play, from the side of whoever had that outcome."""
        won = outcome in (Outcome.FORFEIT_WIN, Outcome.PAIRING_BYE, Outcome.FULL_BYE)
        return self.league.settings.awarded_score if won else None

    def _enter(self, game: Game, games: list[tournament.Game], byes: list[Bye]) -> None:
        first, second = self.numbers[game.first], self.numbers[game.second]
        if game.decision is None:
            pending = Outcome.POSTPONED if game.postponed else Outcome.OPEN
            games.append(tournament.Game(game.round, first, second, pending, pending))
            return
        result = game.decision.result
        if result.counts_as_byes:
            byes += [Bye(game.round, first, result.first), Bye(game.round, second, result.second)]
        else:
            against = self._awarded(result.second)
            score = result.score or self._awarded(result.first) or (against and against.flipped())
            games.append(tournament.Game(game.round, first, second, *result.outcomes, score))


class Move(NamedTuple):
    entry: int
    before: Row
    after: Row


def moves(before: League, after: League) -> list[Move]:
    """Whose rank or points differ between two states of a league, by new rank."""
    old, new = Crosstable(before), Crosstable(after)
    earlier = {old.entries[row.number]: row for row in old.placing}
    both = (
        Move(entry, earlier[entry], row)
        for row in new.placing
        if (entry := new.entries[row.number]) in earlier
    )
    return [it for it in both if (it.before.rank, it.before.points) != (it.after.rank, it.after.points)]
