"""The rows of a list of games, checked one by one."""

from collections.abc import Iterable
from functools import cache
from itertools import count

from core import limits
from core.errors import Refusal
from core.formats.cells import in_row
from core.formats.games.results import NO_GAMES, OPEN, Result, find_result, is_bye, named_bye, read_result
from core.formats.games.sentences import Line, round_number
from core.formats.marks import OPPOSITE, is_plain, mark, read_score
from core.formats.spreadsheet import date_problem, read_name
from core.tournament import Bye, Game, Outcome
from core.typed import folded, parse_whole, quoted

_SIDES = ("first", "second")
_AS_BYE = {
    Outcome.DRAW: Outcome.HALF_BYE,
    Outcome.LOSS: Outcome.ZERO_BYE,
    Outcome.FORFEIT_LOSS: Outcome.ZERO_BYE,
}


class Listing:
    """Games and byes name players by their index in `names`."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self.names: list[str] = []
        self.games: list[Game] = []
        self.byes: list[Bye] = []
        self.plain_byes: list[Bye] = []  # “bye”, which in a round robin is only a free round
        self.scored = False  # some score says more than who won
        self.warnings: list[str] = []
        self._indexes: dict[str, int] = {}
        self._numbers: dict[int, str] = {}
        self._seats: dict[tuple[int, int], tuple[int, Game | None]] = {}
        self._round = 0
        self._doubts: set[str] = set()
        # A long list has few different cells.
        self._player, self._is_nobody = cache(self._index), cache(_is_nobody)
        self._result, self._round_of = cache(self._read_result), cache(_read_round)
        note = None
        for number, cells in lines:
            if "note" in cells:
                note = note or (number, cells["note"])
                continue
            if note:
                raise in_row(
                    note[0], f"{quoted(note[1])} is not a game. Give the round, two players and a result."
                )
            try:
                self._read(number, cells)
            except Refusal as refusal:
                raise in_row(number, refusal) from None
        if note:
            self.warnings.append(f"Row {note[0]}, {quoted(note[1])}, and any below it are not read as games.")

    def start_numbers(self) -> list[int]:
        """As the list gives them, and otherwise in order of appearance."""
        given = {index: parse_whole(text, 1, 9999) for index, text in self._numbers.items()}
        if len(taken := set(given.values())) < len(given):
            twice = next(it for it in taken if list(given.values()).count(it) > 1)
            one, other, *_ = (quoted(self.names[index]) for index, it in given.items() if it == twice)
            raise Refusal(
                f"{one} and {other} both have the start number {twice}. Correct a name or a number."
            )
        free = count(max(taken, default=0) + 1)
        return [given.get(index) or next(free) for index in range(len(self.names))]

    def _read(self, number: int, cells: dict[str, str]) -> None:
        # A round is often written once, above or beside its first game.
        if cells.get("round"):
            self._round = self._round_of(cells["round"])
        players = [self._side(cells, side) for side in _SIDES]
        present = [player for player in players if player is not None]
        if not present:
            if any(cells.get(role) for role in ("result", "score", "winner", *_SIDES)):
                raise Refusal("it names no player.")
        elif cells.get("result") == NO_GAMES and len(present) == 1:
            return
        elif not self._round:
            raise Refusal("it has no round. Give the list a column headed Round, with numbers from 1.")
        elif len(present) == 1:
            self._add_bye(number, cells, present[0], flipped=players[0] is None)
        else:
            self._add_game(number, cells, *present)

    def _side(self, cells: dict[str, str], side: str) -> int | None:
        cell, start = cells.get(side, ""), cells.get(f"{side}_number")
        if not start:
            return None if self._is_nobody(cell) else self._player(cell)
        index = self._player(cell)
        if index not in self._numbers:
            parse_whole(start, 1, 9999)
        if self._numbers.setdefault(index, start) != start:
            raise Refusal(
                f"{quoted(cell)} has the start number {self._numbers[index]} above. Use one of them."
            )
        return index

    def _index(self, cell: str) -> int:
        name = read_name(cell)
        index = self._indexes.setdefault(folded(name), len(self.names))
        if index == limits.PLAYERS:
            raise Refusal(f"there are more players than the limit of {limits.PLAYERS:,}.")
        if index == len(self.names):
            self.names.append(name)
        return index

    def _read_result(self, said: str, score: str) -> Result:
        """A result and a score must agree, but a forfeit or a bye may be awarded one."""
        result = read_result(said or score)
        if said and score and mark(score) != "-":
            if not (given := read_score(score)):
                raise Refusal(
                    f"{quoted(score)} {date_problem(score) or 'is not a score. Write it like 2-1'}."
                )
            if result.sides == OPEN or (result.sides[0].played and result.sides != read_result(score).sides):
                raise Refusal(
                    f"the result {quoted(said)} and the score {quoted(score)} disagree. Correct one."
                )
            self.scored = True
            return Result(result.sides, given)
        if result.score and not is_plain(result.score) and str(result.score) != "0-0":
            self.scored = True
        return result

    def _add_game(self, number: int, cells: dict[str, str], first: int, second: int) -> None:
        if first == second:
            raise Refusal(f"{quoted(self.names[first])} is on both sides. Correct one of the names.")
        said = cells.get("result") or self._winner(cells.get("winner", ""), first, second)
        if said in ("-", "–", "—"):
            self._doubt(
                number, "a dash alone is read as a game still to be played. For a forfeit, write -/+."
            )
            said = ""
        result = self._result(said, _score(cells))
        game = Game(self._round, first, second, *result.sides, result.score)
        if "colour" in cells and mark(cells["colour"]) in ("b", "black"):
            game = _flipped(game)
        # Some lists have every game twice, once from each side.
        if (seat := self._seats.get((game.round, first))) and seat[1] == (
            game if "colour" in cells else _flipped(game)
        ):
            return
        for player in (first, second):
            self._seat(number, player, game)
        self.games.append(game)

    def _winner(self, cell: str, first: int, second: int) -> str:
        winner = self._indexes.get(folded(cell)) if cell else None
        if winner in (first, second):
            return "win" if winner == first else "loss"
        if cell and (winner is not None or mark(cell).isdigit() or not find_result(cell)):
            raise Refusal(f"the winner {quoted(cell)} is neither player. Give one of the names, or “draw”.")
        return cell

    def _add_bye(self, number: int, cells: dict[str, str], player: int, flipped: bool) -> None:
        other, said, score = cells.get(_SIDES[not flipped], ""), cells.get("result", ""), _score(cells)
        outcome = named_bye(said) or named_bye(other)
        if not (outcome or is_bye(said) or is_bye(other)):
            if not said and not score:
                raise Refusal(f"{quoted(self.names[player])} has no opponent. Name one, or write “bye”.")
            self._doubt(number, "a result without an opponent is read as a bye.")
        result = self._result("+" if named_bye(said) or is_bye(said) else said, score)
        own, awarded = result.sides[0], result.score
        # “1” is the player's own, on whichever side they stand, but “0-1” goes by the columns.
        if flipped and len(mark(said or score)) > 1 and not is_bye(said):
            own, awarded = OPPOSITE.get(own, own), awarded and awarded.flipped()
        if awarded and not outcome and not awarded.first:
            own = Outcome.LOSS
        outcome = outcome or _AS_BYE.get(own)
        self._seat(number, player, None)
        bye = Bye(self._round, player, outcome or Outcome.PAIRING_BYE, awarded)
        (self.byes if outcome else self.plain_byes).append(bye)

    def _seat(self, number: int, player: int, game: Game | None) -> None:
        earlier, _ = self._seats.setdefault((self._round, player), (number, game))
        if earlier != number:
            raise Refusal(
                f"{quoted(self.names[player])} is already in round {self._round}, in row {earlier}. "
                "A player has one game or bye a round."
            )

    def _doubt(self, number: int, doubt: str) -> None:
        if doubt not in self._doubts:
            self._doubts.add(doubt)
            self.warnings.append(f"Row {number}, and any like it: {doubt}")


def _is_nobody(cell: str) -> bool:
    if read_score(cell):
        raise Refusal(f"{quoted(cell)} stands where a name should be. A cell is missing or out of place.")
    return not mark(cell).strip("-") or is_bye(cell)


def _read_round(cell: str) -> int:
    number = round_number(cell)
    if not number:
        raise Refusal(f"{quoted(cell)} is not a round. Number the rounds from 1.")
    if number > limits.ROUNDS:
        raise Refusal(f"round {number} is past the limit of {limits.ROUNDS}.")
    return number


def _score(cells: dict[str, str]) -> str:
    """From one column, or one for each side."""
    if not (cells.get("first_score") or cells.get("second_score")):
        return cells.get("score", "")
    if "second_score" not in cells:
        return cells["first_score"]
    sides = (cells.get("first_score", ""), cells["second_score"], *filter(None, [cells.get("drawn")]))
    if sides[:2] == ("-", "-"):
        return ""
    return "-".join(map(mark, sides))


def _flipped(game: Game) -> Game:
    score = game.score and game.score.flipped()
    return Game(game.round, game.second, game.first, game.second_outcome, game.first_outcome, score)
