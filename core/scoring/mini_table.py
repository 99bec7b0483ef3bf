"""The keys of a head-to-head table, on each tied player's totals. Nothing here needs a tournament."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping
from fractions import Fraction

from msgspec import Struct

from core.language import Saying, say
from core.numbers import Number, local, rounded, say_n
from core.scoring.tiebreak import Group, split_by
from core.scoring.wording import PTS
from core.tournament import OpenMatches, Outcome, Points
from core.typed import listed

_MARKS = {
    "projected": Saying("projected", "a figure that includes open matches"),
    "forfeit": Saying("forfeit", "after the name of someone who lost by forfeit"),
}


def _wins(count: int) -> str:
    return say_n("{count} win", "{count} wins", count)


def _draws(count: int) -> str:
    return say_n("{count} draw", "{count} draws", count)


def _losses(count: int) -> str:
    return say_n("{count} loss", "{count} losses", count)


def _open_matches(count: int) -> str:
    return say_n("{count} open match", "{count} open matches", count)


def _forfeit_wins(count: int) -> str:
    return say_n("{count} win by forfeit", "{count} wins by forfeit", count)


def _forfeit_losses(count: int) -> str:
    return say_n("{count} loss by forfeit", "{count} losses by forfeit", count)


def _penalties(count: int) -> str:
    return say_n("{count} forfeit penalty", "{count} forfeit penalties", count)


class Rules(Struct, frozen=True):
    points: Points
    open_matches: OpenMatches
    penalty: Fraction  # for each forfeit loss
    forfeits_score: bool = False  # they bring their points, as in a round robin


class Record(Struct):
    """One player against the rest of the group. Forfeits stay outside the wins, draws and losses."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    games_for: Number = 0
    games_against: Number = 0
    open: int = 0
    forfeit_losses: int = 0
    forfeit_wins: int = 0
    extra: Number = 0  # points from the scores and bonuses of played matches
    unscored: bool = False  # a played match has no game score

    @property
    def played(self) -> int:
        return self.wins + self.draws + self.losses

    def asides(self, name: str, projected: bool) -> Iterator[str]:
        """What the played record leaves out."""
        if self.open and projected:
            yield say_n(
                "{name} also has {count} match still to play, counted at their average so far.",
                "{name} also has {count} matches still to play, counted at their average so far.",
                self.open,
                name=name,
            )
        elif self.open:
            yield say_n(
                "{name} also has {count} match still to play.",
                "{name} also has {count} matches still to play.",
                self.open,
                name=name,
            )
        if self.forfeit_wins:
            yield say_n(
                "{name} also has {count} match won by forfeit.",
                "{name} also has {count} matches won by forfeit.",
                self.forfeit_wins,
                name=name,
            )
        if self.forfeit_losses:
            yield say_n(
                "{name} also has {count} match lost by forfeit.",
                "{name} also has {count} matches lost by forfeit.",
                self.forfeit_losses,
                name=name,
            )

    def marks(self, projected: bool) -> list[str]:
        marks = ["projected"] if projected else []
        if self.forfeit_losses:
            marks.append("forfeit")
        return marks

    def label(self, name: str, projected: bool) -> str:
        marks = ", ".join(_MARKS[mark]() for mark in self.marks(projected))
        return f"{name} ({marks})" if marks else name


class Key(ABC):
    """One column of the table, under one event's rules."""

    head: Saying
    lowest_first = False

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @abstractmethod
    def value(self, record: Record) -> Number: ...

    @abstractmethod
    def rule(self) -> str:
        """A sentence for someone who has never heard of this key."""

    @abstractmethod
    def origin(self, record: Record, name: str, value: str) -> str:
        """A sentence on what the value, as it is shown, comes from."""

    def obstacle(self, records: Collection[Record]) -> Saying | None:
        """Why the key is skipped for this whole group."""
        return None

    def projects(self, record: Record) -> bool:
        return False

    def column(self, records: Mapping[int, Record]) -> dict[int, Number]:
        """The column is empty where the key is skipped."""
        if self.obstacle(records.values()):
            return {}
        return {player: self.value(record) for player, record in records.items()}

    def split(self, column: Mapping[int, Number], group: Group) -> list[Group]:
        if not column:
            return [group]
        parts = split_by(column, group)
        return parts[::-1] if self.lowest_first else parts


_RECORD_ONLY = Saying(
    "Open matches are set to record-only, which leaves out points and game scores.",
    "record-only is typed, and stays as it is",
)
_NONE_PLAYED = Saying("Someone has played none of the others.")
_UNSCORED = Saying("A match has no game score.")
_MORE_THAN_TWO = Saying("More than two are level.")


class DirectPoints(Key):
    head = PTS

    def value(self, record: Record) -> Number:
        return sum(count * worth for count, worth, _ in self._terms(record)) + record.extra

    def _terms(self, record: Record) -> list[tuple[int, Fraction, Callable[[int], str]]]:
        """How many, the worth of each, and what says so many."""
        points = self.rules.points
        terms: list[tuple[int, Fraction, Callable[[int], str]]] = [
            (record.wins, points.win, _wins),
            (record.draws, points.draw, _draws),
            (record.losses, points.loss, _losses),
        ]
        if self.projects(record):
            pace = Fraction(
                sum(count * worth for count, worth, _ in terms) + record.extra, record.played or 1
            )
            terms.append((record.open, pace, _open_matches))
        if self.rules.forfeits_score:
            won, lost = points.of(Outcome.FORFEIT_WIN), points.of(Outcome.FORFEIT_LOSS)
            terms.append((record.forfeit_wins, won, _forfeit_wins))
            terms.append((record.forfeit_losses, lost, _forfeit_losses))
        if self.rules.penalty:
            terms.append((record.forfeit_losses, -self.rules.penalty, _penalties))
        return [term for term in terms if term[0]]

    def projects(self, record: Record) -> bool:
        return record.open > 0 and self.rules.open_matches is OpenMatches.AVERAGE

    def obstacle(self, records: Collection[Record]) -> Saying | None:
        return _RECORD_ONLY if self.rules.open_matches is OpenMatches.RECORD_ONLY else None

    def rule(self) -> str:
        rules = self.rules
        text = say(
            "Points from the matches among those level, at {points} for a win, draw and loss.",
            points=local(str(rules.points)),
        )
        if rules.points.vary:
            text += " " + say("Points for scores and bonuses count too.")
        if rules.open_matches is OpenMatches.AVERAGE:
            text += " " + say("An open match is projected at the player's average in those played.")
        if not rules.forfeits_score:
            text += " " + say("A forfeit brings no points.")
        if rules.penalty:
            text += " " + say_n(
                "Each match forfeited costs {count} point.",
                "Each match forfeited costs {count} points.",
                rules.penalty,
            )
        return text

    def origin(self, record: Record, name: str, value: str) -> str:
        terms = []
        for count, worth, so_many in self._terms(record):
            term, points = so_many(count), rounded(count * worth)
            terms.append(
                say("{results} worth {points}", "as in 2 wins worth 6", results=term, points=points)
                if worth
                else term
            )
        if record.extra:
            terms.append(say("{points} for scores and bonuses", points=rounded(record.extra)))
        if not terms:
            return say("{name} has {value}, from no match that counts.", name=name, value=value)
        return say(
            "{name} has {value}, from {results}.",
            name=name,
            value=value,
            results=listed(terms, most=len(terms)),
        )


class Rate(Key):
    head = Saying("Rate", "column: win rate")

    def value(self, record: Record) -> Number:
        return Fraction(2 * record.wins + record.draws, 2 * self._matches(record))

    def _matches(self, record: Record) -> int:
        return record.played + (record.open if self.rules.open_matches is OpenMatches.ZERO else 0)

    def obstacle(self, records: Collection[Record]) -> Saying | None:
        return None if all(record.played for record in records) else _NONE_PLAYED

    def rule(self) -> str:
        text = say("The share won of the matches played among those level. A draw is half a win.")
        zero = self.rules.open_matches is OpenMatches.ZERO
        return " ".join((text, say("An open match counts as lost."))) if zero else text

    def origin(self, record: Record, name: str, value: str) -> str:
        return say_n(
            "{name} has {value}, from {results} in {count} match.",
            "{name} has {value}, from {results} in {count} matches.",
            self._matches(record),
            name=name,
            value=value,
            results=listed([_wins(record.wins), _draws(record.draws)]),
        )


class Difference(Key):
    head = Saying("Diff", "column: difference")

    def value(self, record: Record) -> Number:
        return record.games_for - record.games_against

    def obstacle(self, records: Collection[Record]) -> Saying | None:
        if self.rules.open_matches is OpenMatches.RECORD_ONLY:
            return _RECORD_ONLY
        return _UNSCORED if any(record.unscored for record in records) else None

    def rule(self) -> str:
        return say(
            "Games or goals for, minus those against, in the matches among those level. Higher is better."
        )

    def origin(self, record: Record, name: str, value: str) -> str:
        return say(
            "{name} has {value}, from {scored} for and {conceded} against.",
            name=name,
            value=value,
            scored=rounded(record.games_for),
            conceded=rounded(record.games_against),
        )


class Forfeits(Key):
    head = Saying("FF", "column: forfeits")
    lowest_first = True

    def value(self, record: Record) -> Number:
        return record.forfeit_losses

    def rule(self) -> str:
        return say("Matches forfeited against the others who are level. Fewer is better.")

    def origin(self, record: Record, name: str, value: str) -> str:
        return say_n(
            "{name} has {value}, from {count} match lost by forfeit.",
            "{name} has {value}, from {count} matches lost by forfeit.",
            record.forfeit_losses,
            name=name,
            value=value,
        )


class MutualMatch(Key):
    head = Saying("Won", "column: matches won")

    def value(self, record: Record) -> Number:
        return record.wins + (record.forfeit_wins if self.rules.forfeits_score else 0)

    def obstacle(self, records: Collection[Record]) -> Saying | None:
        return _MORE_THAN_TWO if len(records) > 2 else None

    def rule(self) -> str:
        text = say("If exactly two are level, the one who beat the other more often goes first.")
        return text if self.rules.forfeits_score else " ".join((text, say("A forfeit does not count.")))

    def origin(self, record: Record, name: str, value: str) -> str:
        return say_n(
            "{name} has {value}, from {count} win against the other.",
            "{name} has {value}, from {count} wins against the other.",
            self.value(record),
            name=name,
            value=value,
        )
