"""Tie-breaks that give each player a value of their own: one given outright, a sum or a mean."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from operator import sub
from typing import cast

from core.language import Saying, say
from core.numbers import Number, exact, local
from core.scoring.sheet import Sheet
from core.scoring.tiebreak import Criterion, Group, Tiebreak, split_by
from core.scoring.wording import RESULT, result, round_table, who
from core.scoring.working import Section, Table


class Column(Criterion):
    """A value is `scale` units, and an undefined one sorts last. `how` tells a newcomer what it is."""

    def __init__(
        self, sheet: Sheet, tiebreak: Tiebreak, totals: Sequence[Number | None], how: str, scale: int = 1
    ) -> None:
        self.sheet, self.tiebreak, self.totals, self.how, self.scale = sheet, tiebreak, totals, how, scale
        self._keys = _sort_keys(totals, tiebreak.lowest_first)

    def split(self, group: Group) -> list[Group]:
        return split_by(self._keys, group)

    def values(self) -> list[Fraction | None]:
        return fractions(self.totals, self.scale)

    def working(self, player: int, group: Group) -> list[Section]:
        title = f"{self.tiebreak.label}: {self.tiebreak.in_words(self.value_in(player, group))}"
        return [Section(title, (self.how, *self.notes(player)), self.table(player))]

    def notes(self, player: int) -> list[str]:
        return []

    def table(self, player: int) -> Table | None:
        return None


def without_values(sheet: Sheet, tiebreak: Tiebreak, why: str) -> Column:
    """This stands in for a tie-break that cannot work in this event."""
    return Column(sheet, tiebreak, [None] * len(sheet.players), why)


class Total(Column):
    """A sum over rounds, less those it cuts. It keeps its terms, which are the working of each value."""

    heads: tuple[str | Saying, ...] = (RESULT,)

    def __init__(
        self, sheet: Sheet, tiebreak: Tiebreak, terms: Sequence[Sequence[Number]], how: str, scale: int = 1
    ) -> None:
        self.tiebreak, self.terms = tiebreak, terms
        totals = self.sums()
        if tiebreak.cut or tiebreak.median:
            totals = map(sub, totals, self.amounts_cut())
        super().__init__(sheet, tiebreak, list(totals), how, scale)

    def sums(self) -> Iterable[Number]:
        return map(sum, self.terms)

    def adds(self, term: Number) -> Number:
        return term

    def cut(self, player: int) -> Sequence[int]:
        """The rounds left out: unless a family says otherwise, the first."""
        return range(len(self.terms[player]))[: self.tiebreak.cut]

    def amounts_cut(self) -> list[Number]:
        return [sum(map(row.__getitem__, self.cut(player))) for player, row in enumerate(self.terms)]

    def cells(self, player: int, round_: int) -> tuple[str, ...]:
        """What stands under `heads`, between the round and what it adds."""
        return (result(self.sheet, player, round_),)

    def table(self, player: int) -> Table | None:
        rows, cut = {}, self.cut(player)
        for round_, term in enumerate(self.terms[player]):
            adds = local(exact(Fraction(self.adds(term), self.scale)))
            rows[round_] = (*self.cells(player, round_), f"({adds})" if round_ in cut else adds)
        names = {round_: _left_out(who(self.sheet, player, round_)) for round_ in cut}
        total = local(exact(Fraction(self.totals[player] or 0, self.scale)))
        return round_table(
            self.sheet,
            player,
            (*self.heads, say("Adds", "column: what a round adds to a sum")),
            rows,
            names,
            total,
        )


class Mean(Column):
    """The mean, over played games, of something each opponent has. Cuts leave out the lowest and highest."""

    def __init__(
        self, sheet: Sheet, tiebreak: Tiebreak, of: Column, head: str, how: str, whole: bool = True
    ) -> None:
        self._of, self._head = of, head
        self.terms = [self._terms(games, tiebreak) for games in sheet.games_played]
        means = [Fraction(sum(terms.values()), len(terms)) if terms else None for terms in self.terms]
        totals = [None if mean is None else nearest(mean) for mean in means] if whole else means
        super().__init__(sheet, tiebreak, totals, how, of.scale)

    def _terms(self, games: dict[int, int], tiebreak: Tiebreak) -> dict[int, Number]:
        """The terms that count, by round."""
        values = ((self._of.totals[opponent], round_) for round_, opponent in games.items())
        known = sorted((value, round_) for value, round_ in values if value is not None)
        kept = known[tiebreak.cut or tiebreak.median : -tiebreak.median or None]
        return {round_: value for value, round_ in kept}

    def notes(self, player: int) -> list[str]:
        if not (terms := self.terms[player]):
            return [say("There is nothing to average, so there is no value, which ranks last.")]
        total = local(exact(Fraction(sum(terms.values()), self.scale)))
        return [
            say(
                "Only played games count, not byes or forfeits. The average is {total} ÷ {count}.",
                total=total,
                count=len(terms),
            )
        ]

    def table(self, player: int) -> Table | None:
        sheet, rows, names = self.sheet, {}, {}
        for round_, opponent in sheet.games_played[player].items():
            if (value := self._of.totals[opponent]) is not None:
                shown = local(exact(Fraction(value, self.scale)))
                if round_ not in self.terms[player]:
                    shown, names[round_] = f"({shown})", _left_out(sheet.names[opponent])
                rows[round_] = (result(sheet, player, round_), shown)
        return round_table(sheet, player, (RESULT, self._head), rows, names)


def _left_out(opponent: str) -> str:
    return say("cut: {opponent}", "left out of a sum", opponent=opponent)


def nearest(value: Fraction) -> int:
    """Halves go up."""
    return (2 * value.numerator + value.denominator) // (2 * value.denominator)


def fractions(totals: Sequence[Number | None], scale: int) -> list[Fraction | None]:
    # Fractions are slow to make, and few totals are distinct.
    made = {total: None if total is None else Fraction(total, scale) for total in set(totals)}
    return [made[total] for total in totals]


def _sort_keys(totals: Sequence[Number | None], lowest_first: bool) -> Sequence[Number]:
    """Higher is better, and undefined is worst."""
    if not lowest_first and None not in set(totals):
        return cast(Sequence[Number], totals)
    keys = [-total if lowest_first else total for total in totals if total is not None]
    worst, defined = min(keys, default=0) - 1, iter(keys)
    return [worst if total is None else next(defined) for total in totals]
