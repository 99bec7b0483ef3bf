"""What the result of a listed game or bye can say."""

import re
from functools import lru_cache

from msgspec import Struct

from core.errors import Refusal
from core.formats.marks import DOUBLE_FORFEIT, OPEN, OPPOSITE, OUTCOMES, mark, outcome_of, read_score
from core.formats.spreadsheet import date_problem
from core.tournament import Outcome, Score
from core.typed import quoted

Sides = tuple[Outcome, Outcome]

NO_GAMES = "no games"
# The first of each is what we write: words, which no spreadsheet takes for a date.
GAME_WORDS: dict[Sides, tuple[str, ...]] = {
    (Outcome.WIN, Outcome.LOSS): ("first won", "white", "white won", "home won", "w-l"),
    (Outcome.LOSS, Outcome.WIN): ("second won", "black", "black won", "away won", "l-w"),
    (Outcome.DRAW, Outcome.DRAW): ("draw", "d-d", "=-=", "=/=", "remis"),
    (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS): ("first won by forfeit", "+-", "+/-", "+:-", "+--", "1f-0f"),
    (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_WIN): (
        "second won by forfeit",
        "-+",
        "-/+",
        "-:+",
        "--+",
        "0f-1f",
    ),
    DOUBLE_FORFEIT: ("double forfeit", "--", "-/-", "-:-", "---", "0f-0f"),
    OPEN: ("open", "*", "tbd", "pending", "not played", "unplayed", "v", "vs", "vs.", "?-?"),
    (Outcome.POSTPONED, Outcome.POSTPONED): ("postponed", "p-p", "adjourned"),
}
BYE_WORDS = {
    Outcome.PAIRING_BYE: ("pairing bye", "pairing", "u", "pab"),
    Outcome.FULL_BYE: ("full-point bye", "full", "f"),
    Outcome.HALF_BYE: ("half-point bye", "half", "½", "0.5", "1/2", "h"),
    Outcome.ZERO_BYE: ("zero-point bye", "zero", "0", "z", "absent"),
}
_FORFEIT = re.compile(r"(.+?) ?\(?(?:ff?|def\.?|(?:by )?forfeit|w/?o)\)?")
# The score at half-time or of each set, extra time, or the “Draw” of “1-1-0 Draw”.
_REMARK = re.compile(r"(.+?) ?(?:\((?=.*\d ?[-:] ?\d)(?:ht:? ?)?([^()]+)\)|\(?a\.?e\.?t\.?\)?|(draw))")
# Bracket sites give whoever is disqualified -1 or DQ for a score.
DISQUALIFIED = re.compile(r"(?:(-1|dq)|\d++|w) ?[-:] ?(?:(-1|dq)|(?(1)(?:\d++|w)|(?!)))")
_NUMBER = re.compile(r"\d+(?:\.\d+|½)?|\.5|½|1/2", re.ASCII)


def result_key(text: str) -> str:
    """One spelling for “Home win” and “host team wins”."""
    text = re.sub(r"(?<=\w) (?:(?:team|side|player) )?(?:wins?|won|victory)\b", "won", mark(text))
    return re.sub(r"^(?:guest|visitor)s?", "away", re.sub(r"^hosts?", "home", text)).replace(" ", "")


_GAMES = {text: (outcome, OPPOSITE[outcome]) for text, outcome in OUTCOMES.items()}
_GAMES |= {result_key(text): sides for sides, texts in GAME_WORDS.items() for text in texts}
_BYES = {result_key(text): outcome for outcome, texts in BYE_WORDS.items() for text in texts}


class Result(Struct, frozen=True):
    sides: Sides
    score: Score | None = None
    shoot_out: bool = False  # a draw, with a score in brackets that cannot be the one at half-time

    def flipped(self) -> "Result":
        return Result((self.sides[1], self.sides[0]), self.score and self.score.flipped(), self.shoot_out)


@lru_cache(maxsize=1024)  # a long list has few different results
def find_result(cell: str) -> Result | None:
    """The result is from the first player's side."""
    if sides := _GAMES.get(result_key(cell)):
        return Result(sides)
    if score := read_score(cell):
        return Result((outcome_of(score), OPPOSITE[outcome_of(score)]), score)
    if out := DISQUALIFIED.fullmatch(mark(cell)):
        first, second = (Outcome.FORFEIT_LOSS if own else Outcome.FORFEIT_WIN for own in out.groups())
        return Result((first, second))
    if forfeit := _FORFEIT.fullmatch(mark(cell)):
        score = read_score(forfeit[1])
        outcome = outcome_of(score) if score else OUTCOMES.get(forfeit[1])
        if score and not score.first and not score.second:
            return Result(DOUBLE_FORFEIT)
        if outcome in (Outcome.WIN, Outcome.LOSS):
            own = Outcome.FORFEIT_WIN if outcome is Outcome.WIN else Outcome.FORFEIT_LOSS
            return Result((own, OPPOSITE[own]))
    if (remark := _REMARK.fullmatch(mark(cell))) and (score := read_score(remark[1])):
        own, half = outcome_of(score), read_score(remark[2] or "0-0")
        if own is Outcome.DRAW:
            return Result((own, own), score, not half or max(half.first, half.second) > score.first)
        return None if remark[3] else Result((own, OPPOSITE[own]), score)
    return None


def read_result(cell: str) -> Result:
    if result := find_result(cell):
        return result
    problem = date_problem(cell) or (
        "is not a result. Write 1-0, ½-½, 0-1 or a score such as 2-1; +/- or -/+ for a forfeit; "
        "or nothing for a game still to be played"
    )
    raise Refusal(f"{quoted(cell)} {problem}.")


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(mark(cell)))


def is_two_sided(cell: str) -> bool:
    """Like 2-1 and +/-, which have a part for each side, and unlike W or “home win”."""
    return bool(re.search(r".(?:[-:/]| to ).|^\+-$|^-\+$", mark(cell)) and find_result(cell))


def named_bye(cell: str) -> Outcome | None:
    """Also “bye (½)”, “0 point bye” and the like."""
    worth = re.sub(r"bye|point|pt|[ ()-]", "", mark(cell)) if "bye" in mark(cell) else cell
    return _BYES.get(result_key(worth)) if worth != cell or not is_number(cell) else None


def is_bye(cell: str) -> bool:
    if re.fullmatch(r"bye ?[1-9]?|spielfrei|freilos|exempt", mark(cell).strip("()[]-*. ")):
        return True
    return len(cell) > 3 and bool(named_bye(cell))
