"""What a tie-break is: a family, such as Buchholz, and the modifiers of article 14."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction

from msgspec import Struct

from core.language import say
from core.numbers import Number, ordinal, rounded, say_n
from core.scoring.sheet import Sheet
from core.scoring.working import Section
from core.tournament import Primary

Group = list[int]  # players who are level, in order of start number
SCORES = {Primary.MATCH_POINTS: "MP", Primary.GAME_POINTS: "GP"}
Wording = str | Callable[[], str]  # the same in every language, or said when it is read


def said(wording: Wording) -> str:
    return wording if isinstance(wording, str) else wording()


def _without_weakest(count: int) -> str:
    return say_n("without the weakest", "without the {count} weakest", count)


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
        """Keys for the rows of some players, like "projected". Whoever shows them translates them."""
        return {}


class Family(Struct, frozen=True, kw_only=True):
    code: str
    name: Wording
    meaning: Wording
    criterion: Callable[[Sheet, "Tiebreak"], Criterion]
    head: Wording = ""  # a short word for its column, where players would not know its code
    aliases: tuple[str, ...] = ()
    modifiers: tuple[str, ...] = ()  # the letters it takes after a slash
    repeatable: bool = False  # listed again, it may split a group that it could not split before
    restarts: bool = False  # in a run of such keys, a smaller group starts again from the first
    percent: bool = False  # its values are shares of 1, shown as percentages
    place: bool = False  # its values are places, and 1 is best
    lowest_first: bool = False
    scores: int = 0  # it reads the scores of the player's own matches (1), or of their opponents' too (2)
    parts: tuple[tuple[str, int, int], ...] = ()  # the score and tallies that it adds up; see games.Part
    cuts: Callable[[int], str] = _without_weakest  # says what a cut leaves out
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
        spellings = "/C{}", "/M{}", "/P", "/L{:+}", "/F", "/R"
        modifiers = self.cut, self.median, self.forfeits, self.limit, self.fore, self.reverse
        return stem + "".join(
            text.format(value) for text, value in zip(spellings, modifiers, strict=True) if value
        )

    @property
    def name(self) -> str:
        name = said(self.family.name)
        if self.score is Primary.MATCH_POINTS:
            name = say("{tiebreak} on match points", tiebreak=name)
        if self.score is Primary.GAME_POINTS:
            name = say("{tiebreak} on game points", tiebreak=name)
        if self.cut:
            name = say("{tiebreak} cut {number}", "as in Buchholz cut 1", tiebreak=name, number=self.cut)
        if self.median:
            name = say(
                "{tiebreak} median {number}", "as in Buchholz median 1", tiebreak=name, number=self.median
            )
        if self.forfeits:
            name = say("{tiebreak} with forfeits", tiebreak=name)
        if self.limit:
            name = say(
                "{tiebreak} limit {shift}", "as in Koya limit +1", tiebreak=name, shift=f"{self.limit:+}"
            )
        if self.fore:
            name = say("{tiebreak} fore", "as in FIDE's Fore Buchholz", tiebreak=name)
        return say("{tiebreak} reversed", tiebreak=name) if self.reverse else name

    @property
    def label(self) -> str:
        return self.name if self.name == self.code else f"{self.name} ({self.code})"

    @property
    def head(self) -> str:
        """Its column's heading, for players who know no codes."""
        return said(self.family.head) if self.family.head and self.code == self.family.code else self.code

    @property
    def tallies(self) -> list[str]:
        return [tally for tally, _, _ in self.family.parts if tally]

    @property
    def meaning(self) -> str:
        return ", ".join([said(self.family.meaning), *self._provisos()])

    def _provisos(self) -> Iterator[str]:
        if self.score is Primary.MATCH_POINTS:
            yield say("on match points", "after a tie-break's meaning")
        if self.score is Primary.GAME_POINTS:
            yield say("on game points", "after a tie-break's meaning")
        if self.cut:
            yield self.family.cuts(self.cut)
        if self.median:
            yield say_n(
                "without the weakest and the strongest",
                "without the {count} weakest and the {count} strongest",
                self.median,
            )
        if self.forfeits:
            yield say("counting forfeits as played", "after a tie-break's meaning")
        if self.limit:
            yield say(
                "with that bar moved by {shift} × 0.5", "after a tie-break's meaning", shift=f"{self.limit:+}"
            )
        if self.fore:
            yield say("with the final round as draws", "after a tie-break's meaning")
        if self.lowest_first and not self.family.place:
            yield say("lowest first", "after a tie-break's meaning")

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
            return say("no value")
        return ordinal(int(value)) if self.family.place else self.show(value, places)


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
