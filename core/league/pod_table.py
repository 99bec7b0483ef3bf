"""The table of a league of pods, and the working behind each rank."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

from core.language import Saying, say
from core.league.seeding import start_order
from core.league.table import POINTS, Figure, LeagueRow, LeagueTable, leading_figure, reranked
from core.league.text.pods import finish_words
from core.numbers import ordinal, rounded, say_n
from core.pods.placing import Finish
from core.pods.ranking import BYE_OPPONENTS, COUNT_BACK, TIEBREAKS, WIN_RATE, WINS, Outing, Played, Seasons
from core.scoring.working import Explanation, Section, Table
from core.tournament import Outcome, RankBy

if TYPE_CHECKING:
    from core.league.state import League

_HAS_RANK = Saying("{player} has rank {rank} of {count}, on {points}.")
_SHARES_RANK = Saying("{player} shares rank {rank} of {count}, on {points}.")
# By whether the player is above the rival.
_ON_POINTS = {
    True: Saying("Above {rival}, who has {points}."),
    False: Saying("Below {rival}, who has {points}."),
}
_ON_A_TIEBREAK = {
    True: Saying("Above {rival}, who is level on points, by {tiebreak}: {figures}."),
    False: Saying("Below {rival}, who is level on points, by {tiebreak}: {figures}."),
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
        lead = leading_figure(RankBy.AVERAGE) if self._by_average else None
        figures = [
            *([lead] if lead else []),
            Figure(POINTS, say("Pts")),
            *map(_column, self.league.settings.tiebreaks),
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
            values[RankBy.AVERAGE.value] = self._lead(entry) if own.outings else None
        name, needs = self.league.name(entry), self._needs(entry)
        return LeagueRow(
            0, False, number, name, own.points, values, len(own.outings), entry=entry, needs=needs
        )

    def _explain(self, number: int, versus: int | None) -> Explanation:
        at = next(at for at, row in enumerate(self.rows) if row.number == number)
        row = self.rows[at]
        rivals = [other for other in self.rows if other.number == versus]
        rivals = rivals or [other for other in self.rows[max(at - 1, 0) : at + 2] if other is not row]
        lines = self._standing(row), *(self._comparison(row, rival) for rival in rivals)
        title = say("Why {player} is ranked {rank}", player=row.name, rank=row.rank)
        return Section(title, lines), *self._working(row.entry)

    def _standing(self, row: LeagueRow) -> str:
        words = _SHARES_RANK if row.shared else _HAS_RANK
        return words(player=row.name, rank=row.rank, count=len(self.rows), points=self._amount(row.entry))

    def _amount(self, entry: int) -> str:
        if self._by_average:
            return say("{average} points a game", average=rounded(self._lead(entry)))
        return say_n("{count} point", "{count} points", self._lead(entry))

    def _comparison(self, row: LeagueRow, rival: LeagueRow) -> str:
        pairs = enumerate(zip(self._merits[row.entry], self._merits[rival.entry], strict=True))
        step = next((step for step, (own, theirs) in pairs if own != theirs), None)
        if step is None:
            return say("Level with {rival} on everything, so they share the rank.", rival=rival.name)
        is_above, least = row.rank < rival.rank, self.league.settings.games_for_a_place
        if step == 0 and is_above:
            return say_n(
                "Above {rival}, as a place takes {count} game.",
                "Above {rival}, as a place takes {count} games.",
                least,
                rival=rival.name,
            )
        if step == 0:
            return say_n(
                "Below {rival}, as a place takes {count} game.",
                "Below {rival}, as a place takes {count} games.",
                least,
                rival=rival.name,
            )
        if step == 1:
            return _ON_POINTS[is_above](rival=rival.name, points=self._amount(rival.entry))
        code = self.league.settings.tiebreaks[step - 2]
        figures = self._side_by_side(code, row, rival)
        return _ON_A_TIEBREAK[is_above](rival=rival.name, tiebreak=TIEBREAKS[code].name, figures=figures)

    def _side_by_side(self, code: str, row: LeagueRow, rival: LeagueRow) -> str:
        if code != COUNT_BACK:
            ours, other = (_figure(code, one.values[code]) for one in (row, rival))
            return say("{own} to {theirs}", "two figures compared: 3 to 2", own=ours, theirs=other)
        own, theirs = (self.seasons.of[one.entry].places for one in (row, rival))
        place = min(place for place in own | theirs if own[place] != theirs[place])
        return say(
            "{place} places, {own} to {theirs}",
            "how often each came there: 1st places, 3 to 2",
            place=ordinal(place),
            own=own[place],
            theirs=theirs[place],
        )

    def _working(self, entry: int) -> Iterator[Section]:
        own = self.seasons.of[entry]
        outings = sorted(own.outings, key=lambda outing: outing.round)
        rows = tuple(
            (str(at if self.league.settings.is_open else one.round), rounded(one.finish.points))
            for at, one in enumerate(outings, 1)
        )
        if rows:
            is_open = self.league.settings.is_open
            heads = say("G", "column head: game") if is_open else say("R", "column head: round"), say("Pts")
            yield Section(
                say("Points: {points}", points=rounded(own.earned)),
                (),
                Table(heads, rows, tuple(map(self._outing, outings))),
            )
        for code in self.league.settings.tiebreaks:
            name, meaning = str(TIEBREAKS[code].name), str(TIEBREAKS[code].meaning)
            title = f"{name}: {_figure(code, self.seasons.value(entry, code))}"
            lines = (f"{meaning[:1].upper()}{meaning[1:]}.",)
            if code == COUNT_BACK:
                places = count_back(self.seasons, entry)
                taken = say("Places: {places}.", places=places) if places else say("Places: none yet.")
                yield Section(name, (*lines, taken))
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
                    Table(
                        (say("Rate", "column head: win rate"),),
                        (*rates, *[("20%",)] * byes),
                        (*names, *[say("a bye")] * byes),
                    ),
                )

    def _outing(self, outing: Outing) -> str:
        if not outing.others:
            return say("a bye")
        words = finish_words(outing.finish, self.seasons.worth.winner_takes_all)
        return f"{words}, {say('at a table of {count}', count=len(outing.others) + 1)}"


def count_back(seasons: Seasons, entry: int) -> str:
    """“1st × 3, 4th × 1”."""
    return ", ".join(
        f"{ordinal(place)} × {count}" for place, count in sorted(seasons.of[entry].places.items())
    )


def _column(code: str) -> Figure:
    if code == WINS:
        return Figure(code, "WIN", meaning=say("wins", "a noun"))
    if code == COUNT_BACK:
        head = say("Best", "column head: best place")
        return Figure(code, head, meaning=say("best place; ties go by count-back"))
    return Figure(code, "OWR", meaning=say("opponents' win rate"), percent=True)


def _figure(code: str, value: Fraction | None) -> str:
    if value is None:
        return say("none", "no figure")
    return f"{rounded(value * 100, 2)}%" if code == WIN_RATE else rounded(value)
