"""Making the top cut."""

from collections.abc import Sequence
from typing import NamedTuple

from core.errors import Refusal
from core.league.change import Change, moderators_only
from core.league.crosstable import Crosstable
from core.league.events import CutMade
from core.league.model import Cut
from core.league.rules.rounds import drafts
from core.league.state import League
from core.numbers import counted


class Line(NamedTuple):
    """Who is above the cut line, and who is level across it."""

    through: list[int]
    tied: list[int]
    places_left: int


def cut_line(league: League, size: int, picked: Sequence[int] = ()) -> Line:
    """`picked` are those whom the moderator has put through from the tie."""
    if league.ended:
        raise Refusal(
            f"{league.home.name} has ended. To make a cut after all, take the end back with /mod undo."
        )
    if not league.stage.has_table:
        raise Refusal("The cut has been made. /mod undo takes it back, if none of its games has begun.")
    if not league.played_out:
        raise Refusal(
            "The cut is made from the final table. Finish the games in /mod queue and any rounds left, "
            "or lower the number of rounds with /league set."
        )
    table = Crosstable(league)
    ranks = {table.entries[row.number]: row.rank for row in table.standings}
    ranks = {entry: rank for entry, rank in ranks.items() if league.entries[entry].active}
    if not 2 <= size <= len(ranks):
        raise Refusal(f"A cut takes at least 2 players, and {counted(len(ranks), 'player')} can still play.")
    last = list(ranks.values())[size - 1]
    through = [entry for entry, rank in ranks.items() if rank < last]
    level = [entry for entry, rank in ranks.items() if rank == last]
    if len(through) + len(level) == size:
        return Line(through + level, [], 0)
    through += [entry for entry in dict.fromkeys(picked) if entry in level][: size - len(through)]
    return Line(through, [entry for entry in level if entry not in through], size - len(through))


def by_lot(league: League, line: Line) -> list[int]:
    return sorted(line.tied, key=lambda entry: league.entries[entry].lots.tiebreak)[: line.places_left]


@moderators_only
def cut(change: Change, size: int, picked: Sequence[int] = ()) -> None:
    league = change.league
    line = cut_line(league, size, picked)
    if line.places_left:
        raise Refusal("The table has changed, and there is a tie across the cut line. Use /league cut again.")
    gone = frozenset(entry.id for entry in league.entries.values() if not entry.active)
    change.record(CutMade(Cut(tuple(line.through), league.round, gone)))
    drafts.publish(change)
