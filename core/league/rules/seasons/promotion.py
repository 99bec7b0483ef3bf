"""Who goes up and who goes down."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from core.errors import Refusal
from core.language import say
from core.league.model import Status
from core.league.rules.seasons.levels import level_numbers, levels, relegation_places
from core.league.rules.seasons.series import Season
from core.league.seeding import has_been_paired
from core.league.table import LeagueTable

NOWHERE = -1  # in place of a division


class Seat(NamedTuple):
    division: int  # an index into the season
    entry: int


Ranks = dict[Seat, tuple[int, int]]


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
            say("Teams and single players cannot swap divisions. Set promote to off, or part the series.")
        )
    for league in season:
        if not (league.ended or league.played_out):
            raise Refusal(
                say(
                    "{league} is still being played. Finish it, or end it with /league end.",
                    league=league.home.name,
                )
            )
        if not league.round and any(division.settings.promote for division in season[1:]):
            raise Refusal(
                say(
                    "{league} was never played, so it cannot say who goes up or down. Delete it first.",
                    league=league.home.name,
                )
            )


def _finish(season: Season, at: int, table: LeagueTable, ahead: Sequence[Seat]) -> Ranks:
    """Best first, each with a key that is equal for those who are level. Whoever left is last."""
    league, rows = season[at], table.rows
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

    def above_the_line(ranks: Ranks, seats: list[Seat], count: int, up: bool) -> list[Seat]:
        if 0 < count < len(seats) and (rank := ranks[seats[count]][0]) == ranks[seats[count - 1]][0]:
            parted.update(other for other in seats if ranks[other][0] == rank)
            level = [other for other in seats if ranks[other] == ranks[seats[count]]]
            if seats[count - 1] in level:
                ties.append(Tie(level, count - seats.index(level[0]), up))
        return seats[:count]

    level_of, relegated = level_numbers(season), relegation_places(season, final=True)
    rising: dict[int, list[Seat]] = {}
    falling: dict[int, list[Seat]] = {}
    for at, league in enumerate(season):
        level = level_of[at]
        placing = _finish(season, at, league.stage.table(), choices.ahead)
        # A knockout decides who goes up, but losing in it sends nobody down.
        by_table = (
            _finish(season, at, league.table_stage.table(), choices.ahead) if league.table_rounds else placing
        )
        stayed = [seat for seat in placing if not league.entries[seat.entry].left]
        able = [seat for seat in stayed if returns(season, seat) and not league.lacks_games(seat.entry)]
        up = above_the_line(placing, able, (league.settings.promote or 0) if level else 0, True)
        rest = [seat for seat in by_table if not league.entries[seat.entry].left and seat not in up]
        down = max(relegated[at] - (len(placing) - len(stayed)), 0)  # leavers take those places first
        safe = {*up, *above_the_line(by_table, rest, max(len(rest) - down, 0), False)}
        targets |= {seat: at if returns(season, seat) else NOWHERE for seat in placing}
        rising[at], falling[at] = up, [seat for seat in by_table if seat not in safe and targets[seat] == at]
    for upper, lower in pairwise(levels(season)):
        targets.update(
            _deal([seat for at in lower for seat in rising[at]], {at: relegated[at] for at in upper})
        )
        targets.update(
            _deal([seat for at in upper for seat in falling[at]], {at: len(rising[at]) for at in lower})
        )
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
            if target == at and level_of[at] >= level_of[other.division] and other not in by_hand
        ]
        for at in range(len(season))
    ]
    tie = next((tie for tie in ties if not by_hand.keys() >= set(tie.seats)), None)
    return Plan(targets, sizes, queues, tie, parted)


def _deal(movers: Sequence[Seat], places: Mapping[int, int]) -> Iterator[tuple[Seat, int]]:
    """In turn, to the divisions that have those places for them. Any beyond that are shared out too."""
    taken = Counter[int]()
    for seat in movers:
        target = max(places, key=lambda at: (taken[at] < places[at], -taken[at]))
        taken[target] += 1
        yield seat, target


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
