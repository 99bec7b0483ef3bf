"""Who has made the announced cut, between the last round and the knockout."""

from enum import Enum, auto

from core.league.crosstable import Crosstable
from core.league.rules.knockout import can_qualify, line_by_rank
from core.league.state import League
from core.scoring.qualifying import queue, shares


class Place(Enum):
    THROUGH = auto()
    LEVEL = auto()  # with others, across the line
    NEXT = auto()  # one refusal from above could bring them in
    OUT = auto()
    DECLINED = auto()


def place_of(league: League, entry: int) -> Place | None:
    """The player's, or their team's. None unless a cut is due, and they could be part of it."""
    competitor, size = league.competitor_for(entry), league.settings.cut_size
    if not (size and league.cut_is_due and league.entries[entry].active):
        return None
    if league.entries[competitor].declined:
        return Place.DECLINED
    if league.settings.has_pods:
        return _by_rank(league, competitor, size)
    table = Crosstable(league)
    eligible = {number for number, other in table.entries.items() if can_qualify(league, other)}
    own = table.numbers.get(competitor)
    if own not in eligible or len(eligible) < 2:
        return None
    pools = [group.pool for group in table.groups]
    slots = queue(pools, eligible)
    if share := shares(slots, size).get(own):
        return Place.THROUGH if share == 1 else Place.LEVEL
    # Who moves up depends on the group of whoever declines.
    decliners = {slot.pool: slot.level[0] for slot in slots[:size]}.values()
    is_next = any(own in shares(queue(pools, eligible - {decliner}), size) for decliner in decliners)
    return Place.NEXT if is_next else Place.OUT


def _by_rank(league: League, entry: int, size: int) -> Place | None:
    if not can_qualify(league, entry):
        return None
    line, longer = line_by_rank(league, size), line_by_rank(league, size + 1)
    if entry in line.through or entry in line.tied:
        return Place.THROUGH if entry in line.through else Place.LEVEL
    return Place.NEXT if entry in (*longer.through, *longer.tied) else Place.OUT
