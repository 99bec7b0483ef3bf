"""How many sit at a table, and how a field is split."""

import re
from typing import Self

from msgspec import Struct

from core import limits
from core.errors import Refusal
from core.language import say
from core.typed import folded

_USUAL, _FEWEST = 4, 3
_SIZE = re.compile(
    r"(?:(?:de|von) )?([0-9]{1,4})(?: ?(?:[-–—]|to|or|[aà]|bis|ou?|oder) ?([0-9]{1,4}))?"
    r"(?: (?:players|jugadores|jogadores|spieler|joueurs))?"
)


class PodSize(Struct, frozen=True):
    least: int
    most: int
    usual: int

    @classmethod
    def parse(cls, text: str) -> Self:
        """A plain size allows shorter tables. Of a range, four is preferred, or else the largest."""
        found = _SIZE.fullmatch(folded(text))
        least, most = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
        if not (found and 2 <= least <= most and _FEWEST <= most <= limits.POD):
            raise Refusal(
                say(
                    "Give a number from {fewest} to {most}, like 4, or a range like 3-5.",
                    fewest=_FEWEST,
                    most=limits.POD,
                )
            )
        if not found[2]:
            return cls(_FEWEST, most, most)
        return cls(least, most, _USUAL if least <= _USUAL <= most else most)

    def __str__(self) -> str:
        return (
            str(self.most)
            if (self.least, self.usual) == (_FEWEST, self.most)
            else f"{self.least}-{self.most}"
        )

    def split(self, field: int) -> list[int]:
        """The tables' sizes, largest first. They seat as many as can be, at as many of the usual size."""
        if field <= self.most:
            return [field] if field > 1 else []
        splits = (
            [self.usual] * usual + rest
            for seated in range(field, 0, -1)
            for usual in range(seated // self.usual, -1, -1)
            if (rest := self._evenly(seated - usual * self.usual)) is not None
        )
        return sorted(next(splits), reverse=True)

    def _evenly(self, players: int) -> list[int] | None:
        """At the fewest tables."""
        tables = -(-players // self.most)
        if players < tables * self.least:
            return None
        return [(players + table) // tables for table in range(tables)]
