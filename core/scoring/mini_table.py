"""The keys of a head-to-head table, on each tied player's totals. Nothing here needs a tournament."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from fractions import Fraction

from msgspec import Struct

from core.language import say
from core.numbers import Number, counted, rounded
from core.scoring.tiebreak import Group, split_by
from core.tournament import OpenMatches, Outcome, Points
from core.typed import listed


def _matches(count: int) -> str:
    return counted(count, "match", "matches")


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

    def aside(self, projected: bool) -> str:
        """What the played record leaves out, if anything."""
        to_play = "still to play, counted at their average so far" if projected else "still to play"
        counts = {
            to_play: self.open,
            "won by forfeit": self.forfeit_wins,
            "lost by forfeit": self.forfeit_losses,
        }
        return ", and ".join(f"{_matches(count)} {what}" for what, count in counts.items() if count)

    def marks(self, projected: bool) -> list[str]:
        marks = ["projected"] if projected else []
        if self.forfeit_losses:
            marks.append("forfeit")
        return marks

    def label(self, name: str, projected: bool) -> str:
        marks = ", ".join(self.marks(projected))
        return f"{name} ({marks})" if marks else name


class Key(ABC):
    """One column of the table, under one event's rules."""

    head: str
    lowest_first = False

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @abstractmethod
    def value(self, record: Record) -> Number: ...

    @abstractmethod
    def rule(self) -> str:
        """A sentence for someone who has never heard of this key."""

    @abstractmethod
    def origin(self, record: Record) -> str:
        """What `value` comes from, in words."""

    def obstacle(self, records: Collection[Record]) -> str | None:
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


_RECORD_ONLY = "open matches are set to record-only, which leaves out points and game scores"


class DirectPoints(Key):
    head = "Pts"

    def value(self, record: Record) -> Number:
        return sum(count * worth for count, worth, _ in self._terms(record)) + record.extra

    def _terms(self, record: Record) -> list[tuple[int, Fraction, tuple[str, str]]]:
        """How many, the worth of each, and what one and several are called."""
        points = self.rules.points
        terms = [
            (record.wins, points.win, ("win", "wins")),
            (record.draws, points.draw, ("draw", "draws")),
            (record.losses, points.loss, ("loss", "losses")),
        ]
        if self.projects(record):
            pace = Fraction(
                sum(count * worth for count, worth, _ in terms) + record.extra, record.played or 1
            )
            terms.append((record.open, pace, ("open match", "open matches")))
        if self.rules.forfeits_score:
            won, lost = points.of(Outcome.FORFEIT_WIN), points.of(Outcome.FORFEIT_LOSS)
            terms.append((record.forfeit_wins, won, ("win by forfeit", "wins by forfeit")))
            terms.append((record.forfeit_losses, lost, ("loss by forfeit", "losses by forfeit")))
        if self.rules.penalty:
            terms.append(
                (record.forfeit_losses, -self.rules.penalty, ("forfeit penalty", "forfeit penalties"))
            )
        return [term for term in terms if term[0]]

    def projects(self, record: Record) -> bool:
        return record.open > 0 and self.rules.open_matches is OpenMatches.AVERAGE

    def obstacle(self, records: Collection[Record]) -> str | None:
        return _RECORD_ONLY if self.rules.open_matches is OpenMatches.RECORD_ONLY else None

    def rule(self) -> str:
        rules = self.rules
        text = say(
            "Points from the matches among those level, at {points} for a win, draw and loss.",
            points=rules.points,
        )
        if rules.points.vary:
            text += " Points for scores and bonuses count too."
        if rules.open_matches is OpenMatches.AVERAGE:
            text += " An open match is projected at the player's average in those played."
        if not rules.forfeits_score:
            text += " A forfeit brings no points."
        if rules.penalty:
            text += f" Each match forfeited costs {counted(rules.penalty, 'point')}."
        return text

    def origin(self, record: Record) -> str:
        terms = []
        for count, worth, nouns in self._terms(record):
            term = counted(count, *nouns)
            terms.append(f"{term} worth {rounded(count * worth)}" if worth else term)
        if record.extra:
            terms.append(f"{rounded(record.extra)} for scores and bonuses")
        return listed(terms, most=len(terms)) if terms else "no match that counts"


class Rate(Key):
    head = "Rate"

    def value(self, record: Record) -> Number:
        return Fraction(2 * record.wins + record.draws, 2 * self._matches(record))

    def _matches(self, record: Record) -> int:
        return record.played + (record.open if self.rules.open_matches is OpenMatches.ZERO else 0)

    def obstacle(self, records: Collection[Record]) -> str | None:
        return None if all(record.played for record in records) else "someone has played none of the others"

    def rule(self) -> str:
        text = say("The share won of the matches played among those level. A draw is half a win.")
        zero = self.rules.open_matches is OpenMatches.ZERO
        return f"{text} An open match counts as lost." if zero else text

    def origin(self, record: Record) -> str:
        wins, draws = counted(record.wins, "win"), counted(record.draws, "draw")
        return f"{wins} and {draws} in {_matches(self._matches(record))}"


class Difference(Key):
    head = "Diff"

    def value(self, record: Record) -> Number:
        return record.games_for - record.games_against

    def obstacle(self, records: Collection[Record]) -> str | None:
        if self.rules.open_matches is OpenMatches.RECORD_ONLY:
            return _RECORD_ONLY
        return "a match has no game score" if any(record.unscored for record in records) else None

    def rule(self) -> str:
        return say(
            "Games or goals for, minus those against, in the matches among those level. Higher is better."
        )

    def origin(self, record: Record) -> str:
        return f"{rounded(record.games_for)} for and {rounded(record.games_against)} against"


class Forfeits(Key):
    head = "FF"
    lowest_first = True

    def value(self, record: Record) -> Number:
        return record.forfeit_losses

    def rule(self) -> str:
        return say("Matches forfeited against the others who are level. Fewer is better.")

    def origin(self, record: Record) -> str:
        return f"{_matches(record.forfeit_losses)} lost by forfeit"


class MutualMatch(Key):
    head = "Won"

    def value(self, record: Record) -> Number:
        return record.wins + (record.forfeit_wins if self.rules.forfeits_score else 0)

    def obstacle(self, records: Collection[Record]) -> str | None:
        return "more than two are level" if len(records) > 2 else None

    def rule(self) -> str:
        text = say("If exactly two are level, the one who beat the other more often goes first.")
        return text if self.rules.forfeits_score else f"{text} A forfeit does not count."

    def origin(self, record: Record) -> str:
        return f"{counted(self.value(record), 'win')} against the other"
