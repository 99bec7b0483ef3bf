"""Who goes up and who goes down."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from core.errors import Refusal
from core.league.model import Status
from core.league.rules.seasons.series import Season
from core.league.seeding import has_been_paired

NOWHERE = -1  # in place of a division


class Seat(NamedTuple):
    division: int  # an index into the season
    entry: int


class Choices(Struct, frozen=True):
    """What the moderator has decided."""

    ahead: tuple[Seat, ...] = ()  # of those they are level with
    moved: tuple[tuple[Seat, int], ...] = ()


class Tie(NamedTuple):
    seats: list[Seat]
    places: int  # above the line
    to_go_up: bool  # or else to stay up


class Plan(NamedTuple):
    targets: dict[Seat, int]  # everyone, from the top division's winner down
    sizes: list[int]
    queues: list[list[Seat]]  # for each division, who moves up first if there is room
    tie: Tie | None
    parted: set[Seat]  # who were level across a line, until the moderator settled it


def require_over(season: Season) -> None:
    if len({bool(division.settings.boards) for division in season}) > 1 and any(
        division.settings.promote for division in season[1:]
    ):
        raise Refusal(
            "Teams and single players cannot swap divisions. Set promote to off, or part the series."
        )
    for league in season:
        if not (league.ended or league.played_out):
            raise Refusal(f"{league.home.name} is still being played. Finish it, or end it with /league end.")
        if not league.round and any(division.settings.promote for division in season[1:]):
            raise Refusal(
                f"{league.home.name} was never played, so it cannot say who goes up or down. Delete it first."
            )


def _finish(season: Season, at: int, ahead: Sequence[Seat]) -> dict[Seat, tuple[int, int]]:
    """Best first, each with a key that is equal for those who are level. Whoever left is last."""
    league = season[at]
    rows = league.stage.table().rows
    picks = {seat: place for place, seat in enumerate(ahead)}
    ranks = {}
    for row in rows:
        seat = Seat(at, row.entry)
        left = league.entries[seat.entry].left
        ranks[seat] = (len(rows) + row.number, 0) if left else (row.rank, picks.get(seat, len(picks)))
    order = sorted(ranks, key=lambda seat: (ranks[seat], league.entries[seat.entry].lots.tiebreak))
    return {seat: ranks[seat] for seat in order}


def plan(season: Season, choices: Choices) -> Plan:
    """A tie that is not settled is shown as the lots would have it."""
    require_over(season)
    targets: dict[Seat, int] = {}
    ties: list[Tie] = []
    parted: set[Seat] = set()

    def above_the_line(
        ranks: dict[Seat, tuple[int, int]], seats: list[Seat], count: int, up: bool
    ) -> list[Seat]:
        if 0 < count < len(seats) and (rank := ranks[seats[count]][0]) == ranks[seats[count - 1]][0]:
            parted.update(other for other in seats if ranks[other][0] == rank)
            level = [other for other in seats if ranks[other] == ranks[seats[count]]]
            if seats[count - 1] in level:
                ties.append(Tie(level, count - seats.index(level[0]), up))
        return seats[:count]

    swaps = [0, *(division.settings.promote or 0 for division in season[1:]), 0]
    for at, league in enumerate(season):
        ranks = _finish(season, at, choices.ahead)
        stayed = [other for other in ranks if not league.entries[other.entry].left]
        up = above_the_line(ranks, [other for other in stayed if returns(season, other)], swaps[at], True)
        rest = [other for other in stayed if other not in up]
        down = max(swaps[at + 1] - (len(ranks) - len(stayed)), 0)  # leavers take those places first
        safe = set(above_the_line(ranks, rest, max(len(rest) - down, 0), False))
        for seat in ranks:
            if not returns(season, seat):
                targets[seat] = NOWHERE
            elif seat in up:
                targets[seat] = at - 1
            else:
                targets[seat] = at if seat in safe else min(at + 1, len(season) - 1)
    sizes = [sum(other.division == at for other in targets) for at in range(len(season))]
    by_hand = {seat: target for seat, target in choices.moved if targets.get(seat, NOWHERE) != NOWHERE}
    for seat, target in by_hand.items():
        if target != NOWHERE:
            sizes[targets[seat]] -= 1
            sizes[target] += 1
    targets |= by_hand
    queues = [
        [
            other
            for other, target in targets.items()
            if target == at >= other.division and other not in by_hand
        ]
        for at in range(len(season))
    ]
    tie = next((tie for tie in ties if not by_hand.keys() >= set(tie.seats)), None)
    return Plan(targets, sizes, queues, tie, parted)


def returns(season: Season, seat: Seat) -> bool:
    """Somebody who changed division in mid-season goes by the one that they stayed in, or else the lower."""
    league = season[seat.division]
    entry = league.entries[seat.entry]
    account = league.player(seat.entry).account or 0
    elsewhere = [
        (at, own)
        for at, division in enumerate(season)
        if division is not league and (own := division.entry_of(account))
    ]
    if entry.left and any(
        not own.left or (at > seat.division and has_been_paired(season[at], own.id)) for at, own in elsewhere
    ):
        return False
    statuses = [entry.status, *(own.status for _, own in elsewhere)]
    return Status.DISQUALIFIED not in statuses and league.identity(entry.person) is not None
