"""Making the top cut."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from core.errors import Refusal
from core.language import say
from core.league.change import Change, moderators_only
from core.league.crosstable import Crosstable
from core.league.events import Configured, CutMade
from core.league.model import Cut
from core.league.rules.rounds import drafts
from core.league.settings import Elimination
from core.league.stages.brackets import kept_apart
from core.league.state import League
from core.scoring.qualifying import Slot, queue, split


class Line(NamedTuple):
    """Who is above the cut line, and who is level across it."""

    through: list[int]
    tied: list[int]
    places_left: int


def can_qualify(league: League, entry: int) -> bool:
    own = league.entries[entry]
    return league.competes(entry) and own.active and not (own.declined or league.lacks_games(entry))


def _require_final_table(league: League) -> None:
    if league.ended:
        raise Refusal(
            say(
                "{league} has ended. To make a cut after all, take the end back with /mod undo.",
                league=league.home.name,
            )
        )
    if not league.table_rounds:
        raise Refusal(say("This league is a knockout from its first round, so it has no cut to make."))
    if not league.stage.has_table:
        raise Refusal(say("The cut has been made. /mod undo takes it back, if none of its games has begun."))
    if league.without_rounds and not league.played_out:
        raise Refusal(
            say(
                "The cut is made from the final table. "
                "Wait until play has ended and the games in /mod queue are settled, or bring the end "
                "forward with /league set closes."
            )
        )
    if not league.played_out:
        raise Refusal(
            say(
                "The cut is made from the final table. "
                "Finish the games in /mod queue and any rounds left, or lower the number of rounds with "
                "/league set."
            )
        )


def qualifiers(league: League) -> int:
    return sum(can_qualify(league, entry) for entry in league.entries)


def _require_enough(league: League, size: int) -> None:
    field = qualifiers(league)
    if field < 2:
        raise Refusal(say("A cut takes at least 2, and too few can play on. /league end ends the league."))
    if size < 2:
        raise Refusal(say("A cut takes at least 2. Give /league cut a size from 2 to {field}.", field=field))
    if size > field:
        raise Refusal(
            say(
                "Only {count} can play on, too few for a top {size}. "
                "Give /league cut a size of {count} or less: the top seeds get any byes.",
                count=field,
                size=size,
            )
        )


def cut_line(league: League, size: int, picked: Sequence[int] = ()) -> Line:
    """`picked` are those whom the moderator has put through from the tie."""
    _require_final_table(league)
    if league.settings.table_size:
        _require_enough(league, size)
        if size > (most := league.settings.table_size.usual**2):
            raise Refusal(
                say(
                    "Semi-finals and a final hold {most} players. Give /league cut a smaller size.", most=most
                )
            )
        return line_by_rank(league, size, picked)
    table = Crosstable(league)
    slots = line_up(table)
    _require_enough(league, size)
    picks = [table.numbers[entry] for entry in dict.fromkeys(picked) if entry in table.numbers]
    holders = _holders(slots, picks)
    sure, level = split(slots, size)
    won = sorted(
        (slot for slot in level if holders[slot] in picks), key=lambda slot: picks.index(holders[slot])
    )
    taken = [*sure, *won][:size]
    counts = Counter(slot.level for slot in taken)
    unsettled = [
        slot for slot in taken if holders[slot] not in picks and counts[slot.level] < len(slot.level)
    ]
    if unsettled:
        contested, left = unsettled[:1], sum(slot.level == unsettled[0].level for slot in unsettled)
    else:
        contested, left = [slot for slot in level if slot not in won], size - len(taken)
    tied = [table.entries[number] for slot in contested for number in slot.level if number not in picks]
    settled = [slot for slot in taken if slot not in unsettled]
    if league.settings.groups and not left:
        settled = [settled[at] for at in kept_apart([(slot.pool, slot.place) for slot in settled])]
    through = [table.entries[holders[slot]] for slot in settled]
    return Line(through, tied if left else [], left)


def line_by_rank(league: League, size: int, picked: Sequence[int] = ()) -> Line:
    """For a table without groups. Within a tie, whoever was picked goes first."""
    rows = [row for row in league.table_stage.table().rows if can_qualify(league, row.entry)]
    first = {entry: at for at, entry in enumerate(picked)}
    rows.sort(key=lambda row: (row.rank, first.get(row.entry, len(first))))
    level = [row.entry for row in rows[size:] if row.rank == rows[size - 1].rank]
    unsure = [
        row.entry
        for row in rows[:size]
        if level and row.rank == rows[size - 1].rank and row.entry not in first
    ]
    through = [row.entry for row in rows[:size] if row.entry not in unsure]
    return Line(through, [*unsure, *level] if unsure else [], len(unsure))


def line_up(table: Crosstable) -> list[Slot]:
    eligible = {number for number, entry in table.whole.entries.items() if can_qualify(table.league, entry)}
    return queue([group.pool for group in table.whole.groups], eligible)


def _holders(slots: Sequence[Slot], picks: Sequence[int]) -> dict[Slot, int]:
    """Within a tie, whoever was picked takes its best place."""
    found: dict[Slot, int] = {}
    for tie, own in groupby(sorted(slots, key=lambda slot: (slot.pool, slot.place)), lambda slot: slot.level):
        found |= dict(zip(own, dict.fromkeys([*(pick for pick in picks if pick in tie), *tie]), strict=True))
    return found


def by_lot(league: League, size: int, picked: Sequence[int] = ()) -> tuple[int, ...]:
    """`picked`, and whoever else it takes to settle every tie."""
    while (line := cut_line(league, size, picked)).places_left:
        drawn = sorted(line.tied, key=lambda entry: league.entries[entry].lots.tiebreak)
        picked = (*picked, *drawn[: 1 if league.settings.groups else line.places_left])
    return tuple(picked)


def kind_of_cut(league: League, double: bool | None, third_place: bool | None) -> tuple[bool, bool]:
    if league.settings.has_pods and (double or third_place):
        raise Refusal(say("Here the cut is a final table, after any semi-finals. Give only its size."))
    double = league.settings.elimination is Elimination.DOUBLE if double is None else double
    if double and third_place:
        raise Refusal(
            say("Double elimination settles third place in its losers' final. Leave third_place out.")
        )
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
        raise Refusal(
            say("The table has changed, and there is a tie across the cut line. Use /league cut again.")
        )
    gone = frozenset(entry.id for entry in league.entries.values() if not entry.active)
    change.record(
        CutMade(Cut(tuple(line.through), league.round, gone, double, third_place, leavers_last=True))
    )
    drafts.publish(change)


def require_same_winners(change: Change) -> None:
    """A team match's winner follows from the scoring, which a setting or its undo can change."""
    before, league = change.before, change.league
    if not (before.matches and any(isinstance(event, Configured) for event in change.events)):
        return
    for number in league.rounds.keys() & before.rounds.keys():
        winners = {meeting.id: meeting.winner for meeting in before.meetings_in(number)}
        for meeting in filter(league.has_been_built_on, league.meetings_in(number)):
            if winners.get(meeting.id, meeting.winner) != meeting.winner:
                raise Refusal(
                    say("That would change who won a knockout match from which the next round was made.")
                )
