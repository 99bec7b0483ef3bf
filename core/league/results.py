"""How a game can end, and the scores that go with it."""

import re
from collections.abc import Sequence
from enum import Enum

from msgspec import Struct

from core.errors import Refusal
from core.language import Saying, say
from core.numbers import parse_number
from core.tournament import Outcome, Score, Tally, flipped
from core.typed import folded, listed, quoted


class Result(Struct, frozen=True):
    first: Outcome
    second: Outcome
    score: Score | None = None
    tallies: tuple[Tally, ...] = ()

    @property
    def played(self) -> bool:
        return self.first.played

    @property
    def counts_as_byes(self) -> bool:
        """Points given without play are a bye for each side, so the two have not met."""
        return self.first in (Outcome.HALF_BYE, Outcome.ZERO_BYE)

    @property
    def outcomes(self) -> tuple[Outcome, Outcome]:
        return self.first, self.second

    def flipped(self) -> "Result":
        return Result(self.second, self.first, self.score and self.score.flipped(), flipped(self.tallies))

    def agrees_with(self, other: "Result") -> bool:
        """A result that lacks a score or a tally agrees with the same result with it."""
        both = self.filled_from(other)
        return other.filled_from(both) == both

    def filled_from(self, other: "Result") -> "Result":
        """With the other's score and tallies wherever it has none. The tallies are in the other's order."""
        tallies = {tally.name.casefold(): tally for tally in (*other.tallies, *self.tallies)}
        return Result(self.first, self.second, self.score or other.score, tuple(tallies.values()))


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
    NO_POINTS = "no-points"

    @classmethod
    def of(cls, score: Score) -> "Verdict":
        if score.first == score.second:
            return cls.DRAW
        return cls.WIN if score.first > score.second else cls.LOSS

    def result(self, score: str | None = None, tallies: tuple[Tally, ...] = ()) -> Result:
        """The result has that player first."""
        own, other = _OUTCOMES[self]
        if tallies and not own.played:
            raise Refusal(say("A game that was not played has no tallies. Leave them out."))
        if not score or not score.strip():
            return Result(own, other, None, tallies)
        if not own.played:
            raise Refusal(say("A game that was not played has no score. Leave the score out."))
        parsed = parse_score(score)
        _check_agreement(self, parsed)
        return Result(own, other, parsed, tallies)


_OUTCOMES = {
    Verdict.WIN: (Outcome.WIN, Outcome.LOSS),
    Verdict.LOSS: (Outcome.LOSS, Outcome.WIN),
    Verdict.DRAW: (Outcome.DRAW, Outcome.DRAW),
    Verdict.FORFEIT_WIN: (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS),
    Verdict.FORFEIT_LOSS: (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_WIN),
    Verdict.DOUBLE_FORFEIT: (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS),
    Verdict.UNPLAYED_DRAW: (Outcome.HALF_BYE, Outcome.HALF_BYE),
    Verdict.HALF_POINT: (Outcome.HALF_BYE, Outcome.ZERO_BYE),
    Verdict.NO_POINTS: (Outcome.ZERO_BYE, Outcome.ZERO_BYE),
}
_DISAGREEMENTS = {  # by what the score means, and what was said
    (Verdict.WIN, Verdict.DRAW): Saying("A score of {score} is a win, not a draw."),
    (Verdict.WIN, Verdict.LOSS): Saying("A score of {score} is a win, not a loss."),
    (Verdict.DRAW, Verdict.WIN): Saying("A score of {score} is a draw, not a win."),
    (Verdict.DRAW, Verdict.LOSS): Saying("A score of {score} is a draw, not a loss."),
    (Verdict.LOSS, Verdict.WIN): Saying("A score of {score} is a loss, not a win."),
    (Verdict.LOSS, Verdict.DRAW): Saying("A score of {score} is a loss, not a draw."),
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
    raise Refusal(
        say("{text} is not a score. Write it like 2-1, or 1-1-1 with a drawn game.", text=quoted(text))
    )


def tallies_example(names: Sequence[str]) -> str:
    return ", ".join(("3-1", "12-9", "0-2")[: len(names)])


def read_tallies(text: str | None, names: Sequence[str]) -> tuple[Tally, ...]:
    """Read “3-0, 12-9” in the order of the names, or any of them by name: “180s 2-0, legs 12-9”."""
    if not text or not text.strip():
        return ()
    if not names:
        raise Refusal(say("This league counts nothing besides the score. Leave the tallies out."))
    wanted = say(
        "Give {names} for both sides, your own number first, like {example}.",
        names=listed(names),
        example=tallies_example(names),
    )
    joined = re.sub(r"(?<=[\d½])\s*(?:[-–—−:/]|\bto\b)\s*(?=[\d½])", "-", folded(text))
    *parts, rest = re.split(r"([\d.½]+-[\d.½]*[\d½])", joined)
    labels = [label.strip(" ,;:=&.").removeprefix("and").strip() for label in parts[::2]]
    known = [folded(name) for name in names]
    order = labels if any(labels) else known
    is_clear = len({*order} & {*known}) == len(order) == len(labels)
    if not is_clear or rest.strip(" ,;.") not in ("", *order[-1:]):
        raise Refusal(f"{say('I cannot read {text} as the tallies.', text=quoted(text))} {wanted}")
    scores = dict(zip(order, map(parse_score, parts[1::2]), strict=True))
    return tuple(
        Tally(name, score.first, score.second) for name in names if (score := scores.get(folded(name)))
    )


def _check_agreement(verdict: Verdict, score: Score) -> None:
    meant = Verdict.of(score)
    if meant is verdict:
        return
    fix = say("Check the result and the score.")
    if (meant, verdict) == (Verdict.LOSS, Verdict.WIN):
        fix = say("The player's own number comes first, so that win is {score}.", score=score.flipped())
    elif (meant, verdict) == (Verdict.WIN, Verdict.LOSS):
        fix = say("The player's own number comes first, so that loss is {score}.", score=score.flipped())
    raise Refusal(f"{_DISAGREEMENTS[meant, verdict](score=score)} {fix}")


def is_too_long(score: Score, best_of: int) -> bool:
    """A match may be cut short, and drawn games may be replayed, so only too many games are wrong."""
    most = max(score.first, score.second)
    return most > best_of // 2 + 1 or score.first + score.second > best_of or score.drawn > best_of
