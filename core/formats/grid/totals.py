"""A crosstable's own totals, checked against its results."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import TypeVar

from msgspec.structs import replace

from core.errors import Refusal
from core.formats.grid.values import CHESS, SYSTEMS
from core.formats.marks import mark
from core.numbers import exact, parse_number
from core.tournament import Points, Tournament
from core.typed import listed, quoted

Read = TypeVar("Read", bound=Tournament)


def with_totals(read: Read, totals: Mapping[int, str], what: str) -> Read:
    """With the points that the totals show, and a warning if none fit. `totals` are by start number."""
    # W, D and L leave the points to the totals.
    systems = SYSTEMS if read.points == CHESS else (read.points,)
    wrong = {points: _wrong(read, totals, points) for points in systems}
    points = next((it for it in systems if not wrong[it]), read.points)
    warnings = list(read.warnings)
    if points != CHESS:
        warnings.append(f"The {what} is read as giving {points} for a win, a draw and a loss.")
    if names := listed(wrong[points], most=4):
        warnings.append(f"The totals do not fit the results, which are what counts: {names}.")
    return replace(read, points=points, warnings=tuple(warnings))


def _wrong(read: Tournament, totals: Mapping[int, str], points: Points) -> list[str]:
    if not any(totals.values()):
        return []
    earned: defaultdict[int, Fraction] = defaultdict(Fraction)
    for game in read.games:
        earned[game.first] += points.of(game.first_outcome)
        earned[game.second] += points.of(game.second_outcome)
    for bye in read.byes:
        if bye.round <= read.rounds:
            earned[bye.player] += points.of(bye.outcome)
    return [
        f"{it.name} has {exact(earned[it.number])}, not {quoted(total)}"
        for it in read.players
        if (total := totals[it.number]) and not _says(total, earned[it.number])
    ]


def _says(total: str, points: Fraction) -> bool:
    try:
        return parse_number(mark(total).partition("/")[0]) == points  # 2.5/3
    except Refusal:
        return False
