"""How a game can end, and the scores that go with it."""

import re
from enum import Enum

from msgspec import Struct

from core.errors import Refusal
from core.numbers import parse_number
from core.tournament import Outcome, Score
from core.typed import quoted


class Result(Struct, frozen=True):
    first: Outcome
    second: Outcome
    score: Score | None = None

    @property
    def played(self) -> bool:
        return self.first.played

    @property
    def counts_as_byes(self) -> bool:
        """Points given without play are a bye for each side, so the two have not met."""
        return Outcome.HALF_BYE in self.outcomes

    @property
    def outcomes(self) -> tuple[Outcome, Outcome]:
        return self.first, self.second

    def flipped(self) -> "Result":
        return Result(self.second, self.first, self.score and self.score.flipped())

    def agrees_with(self, other: "Result") -> bool:
        """A result without a score agrees with the same result with one."""
        scores = {self.score, other.score} - {None}
        return self.outcomes == other.outcomes and len(scores) <= 1


class Verdict(Enum):
    """A result as one of the two players would put it."""

    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"
    FORFEIT_WIN = "forfeit-win"
    FORFEIT_LOSS = "forfeit-loss"
    DOUBLE_FORFEIT = "double-forfeit"
    UNPLAYED_DRAW = "unplayed-draw"
    HALF_POINT = "half-point"

    @classmethod
    def of(cls, score: Score) -> "Verdict":
        if score.first == score.second:
            return cls.DRAW
        return cls.WIN if score.first > score.second else cls.LOSS

    def result(self, score: str | None = None) -> Result:
        """The result has that player first."""
        own, other = _OUTCOMES[self]
        if not score or not score.strip():
            return Result(own, other)
        if not own.played:
            raise Refusal("A game that was not played has no score. Leave the score out.")
        parsed = parse_score(score)
        _check_agreement(self, parsed)
        return Result(own, other, parsed)


_OUTCOMES = {
    Verdict.WIN: (Outcome.WIN, Outcome.LOSS),
    Verdict.LOSS: (Outcome.LOSS, Outcome.WIN),
    Verdict.DRAW: (Outcome.DRAW, Outcome.DRAW),
    Verdict.FORFEIT_WIN: (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS),
    Verdict.FORFEIT_LOSS: (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_WIN),
    Verdict.DOUBLE_FORFEIT: (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS),
    Verdict.UNPLAYED_DRAW: (Outcome.HALF_BYE, Outcome.HALF_BYE),
    Verdict.HALF_POINT: (Outcome.HALF_BYE, Outcome.ZERO_BYE),
}


# From either side, and without scores.
EVERY_RESULT = tuple(way for verdict in Verdict for way in (verdict.result(), verdict.result().flipped()))


def parse_score(text: str) -> Score:
    """Read 2-1, 2:1, 2 to 1, 1½-½, or 1-1-1 with a drawn game."""
    parts = re.split(r"\s*(?:[-–—−:]|\bto\b)\s*|\s+", text.strip().lower())
    if len(parts) == 1:
        parts = parts[0].split("/")
    try:
        first, second, *drawn = map(parse_number, parts)
    except (Refusal, ValueError):
        pass
    else:
        if len(drawn) <= 1 and all(games.denominator == 1 for games in drawn):
            return Score(first, second, int(sum(drawn)))
    raise Refusal(f"{quoted(text)} is not a score. Write it like 2-1, or 1-1-1 with a drawn game.")


def _check_agreement(verdict: Verdict, score: Score) -> None:
    meant = Verdict.of(score)
    if meant is verdict:
        return
    fix = "Check the result and the score."
    if Verdict.DRAW not in (meant, verdict):
        fix = f"The player's own number comes first, so that {verdict.value} is {score.flipped()}."
    raise Refusal(f"A score of {score} is a {meant.value}, not a {verdict.value}. {fix}")


def is_too_long(score: Score, best_of: int) -> bool:
    """A match may be cut short, and drawn games may be replayed, so only too many games are wrong."""
    most = max(score.first, score.second)
    return most > best_of // 2 + 1 or score.first + score.second > best_of or score.drawn > best_of


def check_length(score: Score | None, best_of: int | None) -> None:
    if score and best_of and is_too_long(score, best_of):
        raise Refusal(
            f"Matches are best of {best_of}, so that score has too many games. Give games won, "
            f"like {best_of // 2 + 1}-0, with any drawn games as a third number."
        )
