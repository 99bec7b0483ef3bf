"""Making the top cut."""

from collections.abc import Sequence
from typing import NamedTuple

from core.errors import Refusal
from core.league.change import Change, moderators_only
from core.league.crosstable import Crosstable
from core.league.events import CutMade
from core.league.model import Cut
from core.league.rules.rounds import drafts
from core.league.settings import Elimination
from core.league.state import League
from core.numbers import counted


class Line(NamedTuple):
    """Who is above the cut line, and who is level across it."""

    through: list[int]
    tied: list[int]
    places_left: int


def can_qualify(league: League, entry: int) -> bool:
    return league.entries[entry].active and not league.entries[entry].declined


def cut_line(league: League, size: int, picked: Sequence[int] = ()) -> Line:
    """`picked` are those whom the moderator has put through from the tie."""
    if league.ended:
        raise Refusal(
            f"{league.home.name} has ended. To make a cut after all, take the end back with /mod undo."
        )
    if not league.table_rounds:
        raise Refusal("This league is a knockout from its first round, so it has no cut to make.")
    if not league.stage.has_table:
        raise Refusal("The cut has been made. /mod undo takes it back, if none of its games has begun.")
    if not league.played_out:
        raise Refusal(
            "The cut is made from the final table. Finish the games in /mod queue and any rounds left, "
            "or lower the number of rounds with /league set."
        )
    table = Crosstable(league)
    ranks = {table.entries[row.number]: row.rank for row in table.standings}
    ranks = {entry: rank for entry, rank in ranks.items() if can_qualify(league, entry)}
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


def kind_of_cut(league: League, double: bool | None, third_place: bool | None) -> tuple[bool, bool]:
    double = league.settings.elimination is Elimination.DOUBLE if double is None else double
    if double and third_place:
        raise Refusal("Double elimination settles third place in its losers' final. Leave third_place out.")
    return double, not double and (league.settings.third_place if third_place is None else third_place)


@moderators_only
def cut(
    change: Change,
    size: int,
    picked: Sequence[int] = (),
    double: bool | None = None,
    third_place: bool | None = None,
) -> None:
    """What is None is as the settings have it."""
    league = change.league
    double, third_place = kind_of_cut(league, double, third_place)
    line = cut_line(league, size, picked)
    if line.places_left:
        raise Refusal("The table has changed, and there is a tie across the cut line. Use /league cut again.")
    gone = frozenset(entry.id for entry in league.entries.values() if not entry.active)
    change.record(CutMade(Cut(tuple(line.through), league.round, gone, double, third_place)))
    drafts.publish(change)
