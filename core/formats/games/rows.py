"""The rows of a list of games, checked one by one."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace

from core import limits
from core.errors import Refusal
from core.formats.cells import in_row
from core.formats.games.names import SIDES, Names, is_placeholder
from core.formats.games.results import NO_GAMES, is_bye, is_two_sided, named_bye
from core.formats.games.rounds import Line, by_date, read_round
from core.formats.games.table import SAMPLE
from core.formats.games.tallies import ROLE, tallies_in
from core.formats.games.verdicts import Verdicts, score_of
from core.formats.marks import OPPOSITE, mark
from core.tournament import Bye, Game, Outcome, flipped
from core.typed import quoted

_IN_A_SENTENCE = re.compile(r"^.* an? (?=(?:\S+ ){0,2}bye\.?$)", re.IGNORECASE)  # “Cat was given a bye”
_AS_BYE = {
    Outcome.DRAW: Outcome.HALF_BYE,
    Outcome.LOSS: Outcome.ZERO_BYE,
    Outcome.FORFEIT_LOSS: Outcome.ZERO_BYE,
}


class Listing:
    """Games and byes name players by their index in `names`."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.names = Names(lines)
        self.verdicts = Verdicts(self.names, self._doubt)
        self.games: list[Game] = []
        self.byes: list[Bye] = []
        self.plain_byes: list[Bye] = []  # “bye”, which in a round robin is only a free round
        self.unopposed = False  # some result has an empty cell for the opponent
        self.warnings: list[str] = []
        # By round and player: the row that has them, and its game.
        self._seats: dict[tuple[int, int], tuple[int, Game | None]] = {}
        self._latest: Counter[int] = Counter()  # each player's last round so far
        self._first_told: dict[tuple[str, int, int], int] = {}  # by date and players: the made-up round
        self._row = self._round = 0
        self._doubts: set[str] = set()
        self._round_of = cache(read_round)
        lines = self._without_notes(lines)
        self._has_tallies = any(role.startswith(ROLE) for _, cells in lines[:SAMPLE] for role in cells)
        self._made_up = not any(cells.get("round") for _, cells in lines)
        dated = by_date(lines) if self._made_up else None
        for self._row, cells in dated or lines:
            try:
                self._read(cells)
            except Refusal as refusal:
                raise in_row(self._row, refusal) from None
        if self._latest:
            order = "dates" if dated else "games"
            self.warnings.append(
                f"No rounds are given, so they are made up from the order of the {order}: "
                "each game is in the round after its players' last."
            )

    def _without_notes(self, lines: Sequence[Line]) -> Sequence[Line]:
        """Notes may follow the games. One among the games is refused, as it may be a game split wrongly."""
        at = next((at for at, (_, cells) in enumerate(lines) if "note" in cells), None)
        if at is not None:
            number, note = lines[at][0], quoted(lines[at][1]["note"])
            if any(cells.keys() - {"note", "date"} for _, cells in lines[at:]):
                raise in_row(number, f"{note} is not a game. Give the round, two players and a result.")
            self.warnings.append(f"Row {number}, {note}, and any below it are not read as games.")
        return lines[:at]

    def _read(self, cells: dict[str, str]) -> None:
        # A round is often written once, above or beside its first game.
        if cells.get("round"):
            self._round = self._round_of(cells["round"])
        players = [self.names.player(cells.get(side, ""), cells.get(f"{side}_number")) for side in SIDES]
        present = [player for player in players if player is not None]
        if not present:
            if any(is_placeholder(cells.get(side, "")) for side in SIDES):
                self._doubt("a game whose players are not yet known is left out.")
            elif any(cells.get(role) for role in ("result", "score", "winner", *SIDES)):
                raise Refusal("it names no player.")
            return
        if cells.get("result") == NO_GAMES and len(present) == 1:
            return
        if self._made_up:
            self._round = self._next_round(cells, present)
        if not self._round:
            raise Refusal("it has no round. Give the list a column headed Round, with numbers from 1.")
        if len(present) == 1:
            self._add_bye(cells, present[0], flipped=players[0] is None)
        else:
            self._add_game(cells, *present)

    def _next_round(self, cells: dict[str, str], players: list[int]) -> int:
        date, one, other = cells.get("date", ""), players[0], players[-1]
        if "own_view" in cells and (told := self._first_told.pop((date, other, one), None)):
            return told
        number = 1 + max(self._latest[one], self._latest[other])
        if number > limits.ROUNDS:
            raise Refusal(f"the games up to here need more rounds than the limit of {limits.ROUNDS}.")
        self._latest[one] = self._latest[other] = number
        if one != other:
            self._first_told[date, one, other] = number
        return number

    def _add_game(self, cells: dict[str, str], first: int, second: int) -> None:
        if first == second:
            raise Refusal(f"{self.names.quoted(first)} is on both sides. Correct one of the names.")
        result = self.verdicts.of_game(cells, first, second)
        game = Game(self._round, first, second, *result.sides, result.score)
        if self._has_tallies and game.first_outcome.played:
            game = replace(game, tallies=tallies_in(cells))
        if "colour" in cells and mark(cells["colour"]) in ("b", "black"):
            game = _flipped(game)
        # Some lists have every game twice, once from each side.
        _, earlier = self._seats.get((game.round, first), (0, None))
        if earlier and earlier == (game if "colour" in cells else _flipped(game)):
            return
        for player in (first, second):
            self._seat(player, game)
        self.games.append(game)

    def _add_bye(self, cells: dict[str, str], player: int, flipped: bool) -> None:
        other = cells.get("first" if flipped else "second", "")
        said, score = _IN_A_SENTENCE.sub("", cells.get("result", "")), score_of(cells)
        outcome = named_bye(said) or named_bye(other)
        if is_placeholder(other):
            self._doubt(f"{quoted(other)} is not read as a player, so the other has a round without a game.")
            if is_placeholder(said) or not (said or score):
                outcome, said = Outcome.ZERO_BYE, ""
        elif not (outcome or is_bye(said) or is_bye(other)):
            if not said and not score:
                raise Refusal(f"{self.names.quoted(player)} has no opponent. Name one, or write “bye”.")
            self.unopposed = True
            self._doubt("a result without an opponent is read as a bye.")
        result = self.verdicts.read("+" if named_bye(said) or is_bye(said) else said, score)
        own, awarded = result.sides[0], result.score
        # “1” is the player's own, on whichever side they stand, but “0-1” goes by the columns.
        if flipped and len(mark(said or score)) > 1 and not is_bye(said):
            own, awarded = OPPOSITE.get(own, own), awarded and awarded.flipped()
        if awarded and not outcome and awarded.first < 1:
            own = Outcome.DRAW if awarded.first else Outcome.LOSS
        if is_bye(other) and not outcome and is_two_sided(said or score) and (flipped or own in _AS_BYE):
            self._doubt(f"{quoted(other)} is taken for a bye. If it is a player, add to the name.")
        if not outcome and own is Outcome.OPEN and said:
            self._doubt(
                f"a bye whose result is {quoted(said)} gives no points. For one that does, write 1-0."
            )
            outcome = Outcome.ZERO_BYE
        outcome = outcome or _AS_BYE.get(own)
        self._seat(player, None)
        byes = self.byes if outcome else self.plain_byes
        byes.append(Bye(self._round, player, outcome or Outcome.PAIRING_BYE, awarded))

    def _seat(self, player: int, game: Game | None) -> None:
        earlier, _ = self._seats.setdefault((self._round, player), (self._row, game))
        if earlier != self._row:
            raise Refusal(
                f"{self.names.quoted(player)} is already in round {self._round}, in row {earlier}. "
                "A player has one game or bye a round."
            )

    def _doubt(self, doubt: str) -> None:
        if doubt not in self._doubts:
            self._doubts.add(doubt)
            self.warnings.append(f"Row {self._row}, and any like it: {doubt}")


def _flipped(game: Game) -> Game:
    score = game.score and game.score.flipped()
    sides = game.second, game.first, game.second_outcome, game.first_outcome
    return Game(game.round, *sides, score, (), flipped(game.tallies))
