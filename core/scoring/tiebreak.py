"""What a tie-break is: a family, such as Buchholz, and the modifiers of article 14."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction

from msgspec import Struct

from core.numbers import Number, ordinal, rounded
from core.scoring.sheet import UNITS, Sheet
from core.scoring.working import Section
from core.tournament import Primary

Group = list[int]  # players who are level, in order of start number
SCORES = {Primary.MATCH_POINTS: "MP", Primary.GAME_POINTS: "GP"}


class Criterion(ABC):
    """A tie-break applied to one sheet. Ranking splits the groups, then reads the values and marks."""

    @abstractmethod
    def split(self, group: Group) -> list[Group]:
        """The groups that are still level afterwards, best first. A group has two players or more."""

    @abstractmethod
    def values(self) -> Sequence[Fraction | None]:
        """What to show for each player, once every group has been split."""

    @abstractmethod
    def working(self, player: int, group: Group) -> Sequence[Section]:
        """How the player's value came about in a group given to `split`, or in `[player]` if none was.

        It is called only when someone asks, and reads what `split` reads.
        """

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
    head: str = ""  # a short word for its column, where players would not know its code
    aliases: tuple[str, ...] = ()
    modifiers: tuple[str, ...] = ()  # the letters it takes after a slash
    repeatable: bool = False  # listed again, it may split a group that it could not split before
    restarts: bool = False  # in a run of such keys, a smaller group starts again from the first
    percent: bool = False  # its values are shares of 1, shown as percentages
    place: bool = False  # its values are places, and 1 is best
    lowest_first: bool = False
    scores: int = 0  # it reads the scores of the player's own matches (1), or of their opponents' too (2)
    parts: tuple[tuple[str, int, int], ...] = ()  # the score and tallies that it adds up; see games.Part
    cuts: str = "weakest"  # what a cut leaves out
    caveat: Callable[[Sheet], str | None] | None = None  # why it does not suit this event
    teams_only: bool = False
    either_score: bool = False  # for teams it takes :MP or :GP
    on_game_points: Callable[[Sheet, "Tiebreak"], Criterion] | None = None  # where that is another rule

    @property
    def by_group(self) -> bool:
        """It orders a group by the games inside it."""
        return self.repeatable or self.restarts


class Tiebreak(Struct, frozen=True):
    family: Family
    cut: int = 0  # how many of the least significant values are left out
    median: int = 0  # the same, and as many of the highest
    forfeits: bool = False  # forfeits count as played
    limit: int = 0  # half points by which Koya's bar is moved
    fore: bool = False  # the final round counts as draws
    reverse: bool = False
    score: Primary | None = None  # which of a team's two scores it reads; None is the primary

    @property
    def teams_only(self) -> bool:
        return self.family.teams_only or self.score is not None

    @property
    def code(self) -> str:
        stem = f"{self.family.code}:{SCORES[self.score]}" if self.score else self.family.code
        return self._spell(stem, "/C{}", "/M{}", "/P", "/L{:+}", "/F", "/R")

    @property
    def name(self) -> str:
        wordings = " cut {}", " median {}", " with forfeits", " limit {:+}", " fore", " reversed"
        return self._spell(self.family.name + self._on, *wordings)

    @property
    def label(self) -> str:
        return self.name if self.name == self.code else f"{self.name} ({self.code})"

    @property
    def head(self) -> str:
        """Its column's heading, for players who know no codes."""
        return self.family.head if self.family.head and self.code == self.family.code else self.code

    @property
    def tallies(self) -> list[str]:
        return [tally for tally, _, _ in self.family.parts if tally]

    @property
    def meaning(self) -> str:
        count = "{0} " if max(self.cut, self.median) > 1 else ""
        meaning = self._spell(
            f"{self.family.meaning},{self._on}" if self.score else self.family.meaning,
            f", without the {count}{self.family.cuts}",
            f", without the {count}weakest and the {count}strongest",
            ", counting forfeits as played",
            ", with that bar moved by {:+} × 0.5",
            ", with the final round as draws",
            "",
        )
        return f"{meaning}, lowest first" if self.lowest_first and not self.family.place else meaning

    @property
    def percent(self) -> bool:
        return self.family.percent

    @property
    def lowest_first(self) -> bool:
        return self.family.lowest_first != self.reverse

    def show(self, value: Fraction | None, places: int = 2) -> str:
        """The value as a table shows it."""
        if value is None:
            return "-"
        return f"{rounded(value * 100, places)}%" if self.percent else rounded(value, places)

    def in_words(self, value: Fraction | None, places: int = 2) -> str:
        """The value as a sentence has it."""
        if value is None:
            return "no value"
        return ordinal(int(value)) if self.family.place else self.show(value, places)

    @property
    def _on(self) -> str:
        return f" on {UNITS[self.score]}s" if self.score else ""

    def _spell(self, stem: str, *wordings: str) -> str:
        """The stem, and the wording of each modifier that is set. They are given in the order below."""
        modifiers = self.cut, self.median, self.forfeits, self.limit, self.fore, self.reverse
        return stem + "".join(
            text.format(value) for text, value in zip(wordings, modifiers, strict=True) if value
        )


def split_by(values: Sequence[Number] | Mapping[int, Number], group: Group) -> list[Group]:
    """Groups of equal value, highest first."""
    if len(group) == 2:  # as most are, after the first tie-break
        first, second = group
        if values[first] == values[second]:
            return [group]
        return [[first], [second]] if values[first] > values[second] else [[second], [first]]
    levels: dict[Number, Group] = {}
    for player in group:
        levels.setdefault(values[player], []).append(player)
    return list(map(levels.__getitem__, sorted(levels, reverse=True)))
