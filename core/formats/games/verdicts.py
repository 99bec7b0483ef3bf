"""Who won a listed game, from its result, score and winner, which must agree."""

import re
from collections.abc import Callable
from functools import cache

from core.errors import Refusal
from core.formats.games.names import Names
from core.formats.games.results import DISQUALIFIED, Result, find_result, read_result
from core.formats.marks import OPEN, is_plain, mark
from core.formats.spreadsheet import date_problem
from core.tournament import Outcome
from core.typed import quoted

_WON = re.compile(r"(.{1,80}?) (?:won|wins)\b[ ,:]*(.*)", re.IGNORECASE)
_DASHES = ("-", "–", "—")
_MISFIT = "the winner does not fit the result, and the result is taken."
_WINS = (Outcome.WIN, Outcome.FORFEIT_WIN)


class Verdicts:
    def __init__(self, names: Names, doubt: Callable[[str], None]) -> None:
        self.scored = False  # some score says more than who won
        self.read = cache(self._read)  # a long list has few different results
        self._names, self._doubt = names, doubt
        self._winner_first: bool | None = None  # how scores are written, once a second side has won

    def of_game(self, cells: dict[str, str], first: int, second: int) -> Result:
        said, score, winner = cells.get("result", ""), score_of(cells), cells.get("winner", "")
        if out := next(filter(DISQUALIFIED.fullmatch, map(mark, (score, said))), None):
            self._doubt("a score of -1 or DQ is read as a disqualification, and so as a forfeit.")
            said, score = out, ""
        if said and not find_result(said):
            won = _WON.fullmatch(said)
            name, how = (won[1], won[2]) if won else (said, "")
            if self._names.find(name) in (first, second):  # “Ann”, or “Ann won 2-1”
                forfeit = "f" in how.lower() and find_result(f"1-0 {how}")
                winner, said = name, "1-0 ff" if forfeit else how
        if (said or winner) in _DASHES:
            self._doubt("a dash alone is read as a game still to be played. For a forfeit, write -/+.")
            said = winner = ""
        index = self._names.find(winner) if winner else None
        if index in (first, second):
            result = self._won(said, score, winner, index == second, by_sides="second_score" in cells)
        elif winner and not said:
            if index is not None or mark(winner).isdigit() or not find_result(winner):
                raise Refusal(
                    f"the winner {quoted(winner)} is neither player. Give one of the names, or “draw”."
                )
            result = self.read(winner, score)
        else:
            result = self.read(said, score)
            if winner and result.sides[0].played:
                meant = find_result(winner)
                if not meant or meant.sides != result.sides:
                    self._doubt(_MISFIT)
        if result.shoot_out:
            self._doubt("the game is read as a draw, whatever the score in brackets.")
        return result

    def _won(self, said: str, score: str, winner: str, second: bool, by_sides: bool) -> Result:
        """Beside a winner's name, a score may have the winner's part first."""
        if not said and mark(score) in ("", "-"):
            return self.read("loss" if second else "win", "")
        result = self.read(said, score)
        self.scored |= bool(score and result.score)
        if said and result.sides[0] is Outcome.DRAW:
            self._doubt(_MISFIT)
            return result
        turned = second and not by_sides and result.sides[0] in _WINS
        if second and result.score and self._winner_first is None:
            self._winner_first = turned
        if turned and (self._winner_first or not result.score):
            self._doubt("the result is read from the winner's side.")
            result = result.flipped()
        if result.sides[1 if second else 0] not in _WINS:
            raise Refusal(
                f"the winner {quoted(winner)} and the result {quoted(said or score)} disagree. Correct one."
            )
        return result

    def _read(self, said: str, score: str) -> Result:
        """A result and a score must agree, but a forfeit or a bye may be awarded one."""
        result = read_result(said or score)
        if said and score and mark(score) != "-":
            found = find_result(score)
            if not found or not found.score:
                raise Refusal(
                    f"{quoted(score)} {date_problem(score) or 'is not a score. Write it like 2-1'}."
                )
            if result.sides == OPEN or (result.sides[0].played and result.sides != found.sides):
                raise Refusal(
                    f"the result {quoted(said)} and the score {quoted(score)} disagree. Correct one."
                )
            self.scored = True
            return Result(result.sides, found.score, found.shoot_out)
        if result.score and not is_plain(result.score) and str(result.score) != "0-0":
            self.scored = True
        return result


def score_of(cells: dict[str, str]) -> str:
    """The score comes from one column, or from one for each side."""
    if not (cells.get("first_score") or cells.get("second_score")):
        return cells.get("score", "")
    if "second_score" not in cells:
        return cells["first_score"]
    parts = [cells.get("first_score", ""), cells["second_score"]]
    if parts == ["-", "-"]:
        return ""
    if drawn := cells.get("drawn"):
        parts.append(drawn)
    return "-".join(map(mark, parts))
