"""Who the names in a list of games are."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import count

from core import limits
from core.errors import Refusal
from core.formats.games.results import is_bye
from core.formats.games.rounds import Line
from core.formats.marks import mark, read_score
from core.formats.spreadsheet import read_name
from core.tournament import Player
from core.typed import folded, listed, parse_whole, quoted

SIDES = ("first", "second")
_PLACEHOLDER = re.compile(
    r"not paired|unpaired|no opponent|n/a|tb[ad]|\?|free (?:week|round)"
    r"|(?:winner|loser) (?:of )?(?:game|match|[qs]f|semi\S*) ?\d+|\d+(?:st|nd|rd|th) place"
)
_RATED = re.compile(r"(.*\S) ?[(\[](?:([1-9]\d{2,3})(?:[?*]|p\d*)?|unr\.?|unrated)[)\]]", re.IGNORECASE)


class Names:
    """A player is an index in `names`."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self.names: list[str] = []
        self._indexes: dict[str, int] = {}
        self._numbers: dict[int, str] = {}
        self._ratings: dict[int, int] = {}
        self._namesakes = _namesakes(lines)
        # A long list has few different cells.
        self._index, self._is_nobody = cache(self._add), cache(_is_nobody)

    def player(self, cell: str, start: str | None) -> int | None:
        """With a start number, as in our own lists, any name is a player's, just as it is written."""
        if not start:
            return None if self._is_nobody(cell) else self._index(cell, False)
        index = self._index(cell, True)
        if index not in self._numbers:
            parse_whole(start, 1, 9999)
        if self._numbers.setdefault(index, start) != start:
            raise Refusal(
                f"{quoted(cell)} has the start number {self._numbers[index]} above. Use one of them."
            )
        return index

    def find(self, cell: str) -> int | None:
        return self._indexes.get(folded(cell), self._indexes.get(folded(_unrated(cell)[0])))

    def quoted(self, index: int) -> str:
        return quoted(self.names[index])

    def players(self) -> list[Player]:
        """Numbered as the list has them, and otherwise in order of appearance."""
        given = {index: parse_whole(text, 1, 9999) for index, text in self._numbers.items()}
        owners: dict[int, int] = {}
        for index, number in given.items():
            if owners.setdefault(number, index) != index:
                raise Refusal(
                    f"{self.quoted(owners[number])} and {self.quoted(index)} both have the start number "
                    f"{number}. Correct a name or a number."
                )
        free = count(max(owners, default=0) + 1)
        return [
            Player(given.get(index) or next(free), name, self._ratings.get(index))
            for index, name in enumerate(self.names)
        ]

    def doubts(self) -> Iterator[str]:
        if self._ratings:
            yield "A number in brackets after a name is read as a rating, and each player's first is kept."
        spellings: defaultdict[str, list[str]] = defaultdict(list)
        for name in self.names:
            plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", _unrated(name)[0]).casefold())
            spellings["".join(sorted(re.findall(r"[^\W_]+", plain))) or name].append(name)
        if alike := listed((" / ".join(spelt[:3]) for spelt in spellings.values() if len(spelt) > 1), most=4):
            yield f"These are read as different players: {alike}. If they are not, spell the name one way."

    def _add(self, cell: str, exact: bool) -> int:
        written = read_name(cell)
        name, rating = _unrated(written)
        if exact or (self._namesakes and folded(name) in self._namesakes):
            name, rating = written, None
        index = self._indexes.setdefault(folded(name), len(self.names))
        if index == limits.PLAYERS:
            raise Refusal(f"there are more players than the limit of {limits.PLAYERS:,}.")
        if index == len(self.names):
            self.names.append(name)
        if rating:
            self._ratings.setdefault(index, rating)
        return index


def is_placeholder(cell: str) -> bool:
    return bool(_PLACEHOLDER.fullmatch(mark(cell).strip("()[]-*. ")))


def _is_nobody(cell: str) -> bool:
    if re.fullmatch(r"(?:\(?requested\)?|bye| )+", mark(cell)) and "requested" in mark(cell):
        raise Refusal(
            f"{quoted(cell)} does not say what it is worth. Write “half-point bye” or “zero-point bye”."
        )
    if read_score(cell) or re.search(r" (?:[\d½]-[\d½]|DQ)$", cell):
        raise Refusal(f"{quoted(cell)} stands where a name should be. A cell is missing or out of place.")
    return not mark(cell).strip("-") or is_bye(cell) or is_placeholder(cell)


def _unrated(name: str) -> tuple[str, int | None]:
    found = name.endswith((")", "]")) and _RATED.fullmatch(name)
    return (found[1], int(found[2] or 0) or None) if found else (name, None)


def _namesakes(lines: Iterable[Line]) -> set[str]:
    """Nobody has two ratings in one round, so those are two players, told apart by their brackets."""
    ratings: defaultdict[tuple[str | int, str], set[int]] = defaultdict(set)
    round_ = ""
    for number, cells in lines:
        round_ = cells.get("round") or round_
        for name, rating in (_unrated(cells.get(side, "")) for side in SIDES):
            if rating:
                ratings[round_ or number, name.casefold()].add(rating)
    return {folded(name) for (_, name), found in ratings.items() if len(found) > 1}
