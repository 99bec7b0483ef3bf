"""What a tie-break is: a family, such as Buchholz, and the modifiers of article 14."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Protocol

from msgspec import Struct

from core.scoring.sheet import Sheet

Group = list[int]  # players who are level, in order of start number


class Criterion(Protocol):
    """A tie-break applied to one sheet."""

    def split(self, group: Group) -> list[Group]:
        """The groups that are still level afterwards, best first."""

    def values(self) -> Sequence[Fraction | None]:
        """What to show for each player, once every group has been split."""


class Family(Struct, frozen=True, kw_only=True):
    code: str
    name: str
    meaning: str
    criterion: Callable[[Sheet, "Tiebreak"], Criterion]
    aliases: tuple[str, ...] = ()
    modifiers: tuple[str, ...] = ()  # the letters it takes after a slash
    repeatable: bool = False  # listed again, it may split a group that it could not split before
    caveat: Callable[[Sheet], str | None] | None = None  # why it does not suit this event


class Tiebreak(Struct, frozen=True):
    family: Family
    cut: int = 0  # how many of the least significant values are left out
    median: int = 0  # the same, and as many of the highest
    forfeits: bool = False  # forfeits count as played

    @property
    def code(self) -> str:
        return self._spell(self.family.code, "/C{}", "/M{}", "/P")

    @property
    def name(self) -> str:
        return self._spell(self.family.name, " cut {}", " median {}", " with forfeits")

    @property
    def meaning(self) -> str:
        return self._spell(
            self.family.meaning,
            ", without the {} weakest",
            ", without the {0} weakest and {0} strongest",
            ", counting forfeits as played",
        )

    def _spell(self, stem: str, *wordings: str) -> str:
        modifiers = zip(wordings, (self.cut, self.median, self.forfeits), strict=True)
        return stem + "".join(wording.format(value) for wording, value in modifiers if value)


class Tally:
    """A sum over rounds. It keeps its terms and the rounds it cut, which are the working of each value."""

    def __init__(self, terms: list[list[int]], scale: int, cuts: Sequence[Sequence[int]] = ()) -> None:
        self.terms, self.scale, self.cuts = terms, scale, cuts
        self.totals = totals = list(map(sum, terms))
        for player, rounds in enumerate(cuts):
            for round_ in rounds:
                totals[player] -= terms[player][round_]

    def split(self, group: Group) -> list[Group]:
        return split_by(self.totals, group)

    def values(self) -> list[Fraction]:
        # Fractions are slow to make, and few totals are distinct.
        exact = {total: Fraction(total, self.scale) for total in set(self.totals)}
        return [exact[total] for total in self.totals]


def split_by(values: Sequence[int] | Mapping[int, int], group: Group) -> list[Group]:
    """Groups of equal value, highest first."""
    value = values.__getitem__
    return [list(level) for _, level in groupby(sorted(group, key=value, reverse=True), value)]
