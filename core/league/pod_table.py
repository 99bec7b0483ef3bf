"""The table of a league of pods, and the working behind each rank."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

from core.language import say
from core.league.seeding import start_order
from core.league.table import POINTS, Figure, LeagueRow, LeagueTable, reranked
from core.league.text.pods import finish_words
from core.numbers import counted, ordinal, rounded
from core.pods.placing import Finish
from core.pods.ranking import BYE_OPPONENTS, COUNT_BACK, TIEBREAKS, WIN_RATE, WINS, Outing, Played, Seasons
from core.scoring.working import Explanation, Section, Table
from core.tournament import Outcome, RankBy

if TYPE_CHECKING:
    from core.league.state import League

_AVERAGE = Figure(RankBy.AVERAGE.value, "Avg", meaning="points a game")
_FIGURES = {
    WINS: Figure(WINS, "WIN", meaning="wins"),
    COUNT_BACK: Figure(COUNT_BACK, "Best", meaning="best place; ties go by count-back"),
    WIN_RATE: Figure(WIN_RATE, "OWR", meaning="opponents' win rate", percent=True),
}


def bye_finish(league: League, outcome: Outcome) -> Finish | None:
    """A bye is first place, and half of one a table at which all are level."""
    worth, size = league.settings.place_worth, league.settings.table_size
    if outcome in (Outcome.PAIRING_BYE, Outcome.FULL_BYE):
        return Finish(1, False, worth.places[0])
    if outcome is Outcome.HALF_BYE and size:
        return Finish(None, True, worth.shared(1, max(min(size.usual, len(league.entries)), 2)))
    return None


class PodTable:
    def __init__(self, league: League, after_round: int | None = None) -> None:
        self.league, settings = league, league.settings
        self.rounds = min(after_round or league.round, league.round, league.table_rounds)
        self.entries = dict(enumerate(start_order(league), 1))
        pods = [pod for pod in league.pods.values() if pod.round <= self.rounds and not pod.void]
        self._open = sum(pod.is_open for pod in pods)
        byes = [
            (entry, number, finish)
            for number in range(1, self.rounds + 1 if settings.has_rounds else 0)
            for entry in self.entries.values()
            if (bye := league.bye_of(entry, number)) and (finish := bye_finish(league, bye))
        ]
        self.seasons = Seasons(
            {
                entry: sum((made.points for made in league.adjustments(entry, after_round)), Fraction(0))
                for entry in self.entries.values()
            },
            [Played(pod.round, pod.sides, pod.order) for pod in pods if pod.order],
            byes,
            settings.place_worth,
        )
        self._by_average = settings.rank_by is RankBy.AVERAGE
        self._merits = {entry: self._merit(entry) for entry in self.entries.values()}
        rows = sorted(map(self._row, self.entries), key=lambda row: self._merits[row.entry], reverse=True)
        self.rows = reranked(rows, lambda row: self._merits[row.entry])

    @property
    def table(self) -> LeagueTable:
        lead = [_AVERAGE] if self._by_average else []
        figures = [
            *lead,
            Figure(POINTS, say("Pts")),
            *(_FIGURES[code] for code in self.league.settings.tiebreaks),
        ]
        return LeagueTable(self.rows, figures, self._explain, self.rounds, undecided=self._open)

    def _needs(self, entry: int) -> int:
        return max(self.league.settings.games_for_a_place - len(self.seasons.of[entry].outings), 0)

    def _lead(self, entry: int) -> Fraction:
        own = self.seasons.of[entry]
        return own.points / (len(own.outings) or 1) if self._by_average else own.points

    def _merit(self, entry: int) -> tuple[tuple[Fraction | int, ...], ...]:
        tiebreaks = (self.seasons.merit(entry, code) for code in self.league.settings.tiebreaks)
        return (not self._needs(entry),), (self._lead(entry),), *tiebreaks

    def _row(self, number: int) -> LeagueRow:
        entry = self.entries[number]
        own = self.seasons.of[entry]
        values = {code: self.seasons.value(entry, code) for code in self.league.settings.tiebreaks}
        if self._by_average:
            values[_AVERAGE.key] = self._lead(entry) if own.outings else None
        name, needs = self.league.name(entry), self._needs(entry)
        return LeagueRow(
            0, False, number, name, own.points, values, len(own.outings), entry=entry, needs=needs
        )

    def _explain(self, number: int, versus: int | None) -> Explanation:
        at = next(at for at, row in enumerate(self.rows) if row.number == number)
        row = self.rows[at]
        rivals = [other for other in self.rows if other.number == versus]
        rivals = rivals or [other for other in self.rows[max(at - 1, 0) : at + 2] if other is not row]
        lines = [
            f"{row.name} {'shares' if row.shared else 'has'} rank {row.rank} of {len(self.rows)}, "
            f"on {self._amount(row.entry)}.",
            *(self._comparison(row, rival) for rival in rivals),
        ]
        return Section(
            say("Why {row} is ranked {rank}", row=row.name, rank=row.rank), tuple(lines)
        ), *self._working(row.entry)

    def _amount(self, entry: int) -> str:
        return (
            f"{rounded(self._lead(entry))} points a game"
            if self._by_average
            else counted(self._lead(entry), "point")
        )

    def _comparison(self, row: LeagueRow, rival: LeagueRow) -> str:
        pairs = enumerate(zip(self._merits[row.entry], self._merits[rival.entry], strict=True))
        step = next((step for step, (own, theirs) in pairs if own != theirs), None)
        if step is None:
            return say("Level with {rival} on everything, so they share the rank.", rival=rival.name)
        where = f"{'Above' if row.rank < rival.rank else 'Below'} {rival.name}"
        if step == 0:
            return f"{where}, as a place takes {counted(self.league.settings.games_for_a_place, 'game')}."
        if step == 1:
            return f"{where}, who has {self._amount(rival.entry)}."
        code = self.league.settings.tiebreaks[step - 2]
        if code == COUNT_BACK:
            own, theirs = (self.seasons.of[one.entry].places for one in (row, rival))
            place = min(place for place in own | theirs if own[place] != theirs[place])
            figures = f"{ordinal(place)} places, {own[place]} to {theirs[place]}"
        else:
            figures = " to ".join(_figure(code, one.values[code]) for one in (row, rival))
        return f"{where}, who is level on points, by {TIEBREAKS[code].name}: {figures}."

    def _working(self, entry: int) -> Iterator[Section]:
        own = self.seasons.of[entry]
        outings = sorted(own.outings, key=lambda outing: outing.round)
        rows = tuple(
            (str(at if self.league.settings.is_open else one.round), rounded(one.finish.points))
            for at, one in enumerate(outings, 1)
        )
        if rows:
            heads = "G" if self.league.settings.is_open else "R", say("Pts")
            yield Section(
                say("Points: {earned}", earned=rounded(own.earned)),
                (),
                Table(heads, rows, tuple(map(self._outing, outings))),
            )
        for code in self.league.settings.tiebreaks:
            name, meaning = TIEBREAKS[code]
            title, lines = (
                f"{name}: {_figure(code, self.seasons.value(entry, code))}",
                (f"{meaning.capitalize()}.",),
            )
            if code == COUNT_BACK:
                yield Section(name, (*lines, f"Places: {count_back(self.seasons, entry) or 'none yet'}."))
            elif code == WINS or not (own.opponents or own.byes):
                yield Section(title, lines)
            else:
                rates = [(_figure(code, self.seasons.rates[other]),) for other in own.opponents]
                names = list(map(self.league.name, own.opponents))
                byes = own.byes * BYE_OPPONENTS
                how = (*lines, say("It is the mean of these. An opponent who was met twice counts once."))
                yield Section(
                    title,
                    how,
                    Table((say("Rate"),), (*rates, *[("20%",)] * byes), (*names, *["a bye"] * byes)),
                )

    def _outing(self, outing: Outing) -> str:
        if not outing.others:
            return "a bye"
        words = finish_words(outing.finish, self.seasons.worth.winner_takes_all)
        return f"{words}, at a table of {len(outing.others) + 1}"


def count_back(seasons: Seasons, entry: int) -> str:
    """“1st × 3, 4th × 1”."""
    return ", ".join(
        f"{ordinal(place)} × {count}" for place, count in sorted(seasons.of[entry].places.items())
    )


def _figure(code: str, value: Fraction | None) -> str:
    if value is None:
        return "none"
    return f"{rounded(value * 100, 2)}%" if code == WIN_RATE else rounded(value)
