"""What a tie-break is: a family, such as Buchholz, and the modifiers of article 14."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import groupby

from msgspec import Struct

from core.numbers import rounded
from core.scoring.sheet import Sheet
from core.scoring.working import Section

Number = int | Fraction
Group = list[int]  # players who are level, in order of start number


class Criterion(ABC):
    """A tie-break applied to one sheet. Ranking splits the groups, then reads the values and marks."""

    @abstractmethod
    def split(self, group: Group) -> list[Group]:
        """The groups that are still level afterwards, best first. A group has two players or more."""

    @abstractmethod
    def values(self) -> Sequence[Fraction | None]:
        """What to show for each player, once every group has been split."""

    def working(self, player: int, group: Group) -> Sequence[Section]:
        """How the player's value came about in a group given to `split`, or in `[player]` if none was.

        It is called only when someone asks, and reads what `split` reads.
        """
        return ()

    def value_in(self, player: int, group: Group) -> Fraction | None:
        """The value by which `split` placed the player, for a criterion that depends on the group."""
        return self.values()[player]

    def marks(self) -> Mapping[int, Iterable[str]]:
        """Short words for the rows of some players, like "projected"."""
        return {}


class Family(Struct, frozen=True, kw_only=True):
    code: str
    name: str
    meaning: str
    criterion: Callable[[Sheet, "Tiebreak"], Criterion]
    aliases: tuple[str, ...] = ()
    modifiers: tuple[str, ...] = ()  # the letters it takes after a slash
    repeatable: bool = False  # listed again, it may split a group that it could not split before
    restarts: bool = False  # in a run of such keys, a smaller group starts again from the first
    percent: bool = False  # its values are shares of 1, shown as percentages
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

    @property
    def percent(self) -> bool:
        return self.family.percent

    def show(self, value: Fraction | None) -> str:
        if value is None:
            return "-"
        return f"{rounded(value * 100)}%" if self.percent else rounded(value)

    def _spell(self, stem: str, *wordings: str) -> str:
        modifiers = zip(wordings, (self.cut, self.median, self.forfeits), strict=True)
        return stem + "".join(wording.format(value) for wording, value in modifiers if value)


class Tally(Criterion):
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


def split_by(values: Sequence[Number] | Mapping[int, Number], group: Group) -> list[Group]:
    """Groups of equal value, highest first."""
    value = values.__getitem__
    return [list(level) for _, level in groupby(sorted(group, key=value, reverse=True), value)]
