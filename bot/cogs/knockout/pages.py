"""A bracket in pages, each small enough for one picture."""

from itertools import groupby
from typing import NamedTuple

from core.league.stages import Match
from core.league.stages.brackets import Part

Rounds = list[list[Match]]

_DEPTH = 4  # of a tree
_MOST_LISTED = 16


class BracketPage(NamedTuple):
    tree: Rounds  # each round has half the matches of the one before
    listed: Rounds  # under it, round by round

    @property
    def rounds(self) -> Rounds:
        return [*self.tree, *self.listed]


def pages(matches: list[Match]) -> list[BracketPage]:
    """The main bracket as trees, then the rest in order of play, without what byes have left empty."""
    main = _by_name([it for it in matches if it.part is Part.MAIN])
    rest = [it for it in matches if it.part is not Part.MAIN and (it.game or not it.settled)]
    rest = [it for it in rest if it.part is not Part.RESET or it.first]
    trees = [BracketPage(it, []) for it in _trees(main)]
    if len(rest) <= 2:
        return [*trees[:-1], trees[-1]._replace(listed=_by_name(rest))]
    starts = range(0, len(rest), _MOST_LISTED)
    return [*trees, *(BracketPage([], _by_name(rest[at : at + _MOST_LISTED])) for at in starts)]


def _by_name(matches: list[Match]) -> Rounds:
    return [list(group) for _, group in groupby(matches, lambda it: it.name)]


def _trees(rounds: Rounds) -> list[Rounds]:
    """Each narrows to one match. The last ends in the final, and may repeat rounds to be as deep."""
    found, last = [], max(0, len(rounds) - _DEPTH)
    for start in (*range(0, last, _DEPTH), last):
        span = rounds[start : start + _DEPTH]
        count = len(span[-1])
        found += [[_share(matches, place, count) for matches in span] for place in range(count)]
    return found


def _share(matches: list[Match], place: int, count: int) -> list[Match]:
    """One of `count` equal parts of a round."""
    size = len(matches) // count
    return matches[size * place : size * (place + 1)]
