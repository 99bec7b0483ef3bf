"""Rounds for a grid: the fewest possible, with the games that were played in the first of them."""

from collections import Counter
from collections.abc import Set
from itertools import combinations
from math import ceil
from random import Random

Pair = tuple[int, int]  # the lower index first
Round = dict[int, int]  # everyone's opponent

_STEPS_A_GAME = 60
_LEAST_STEPS = 10_000
_UPSETS = 0.05  # how readily an open game evicts a played one


def schedule(players: int, played: Set[Pair]) -> dict[Pair, int]:
    """Each pair's round, from 1.

    The best packing is an edge colouring, which is NP-hard. So the search is bounded, and may spread
    the played games over more rounds than they need; the schedule itself never has a round too many.
    """
    seats = players + players % 2  # whoever meets the empty seat is free

    def count(games: Round) -> int:
        return sum(pair in played for pair in games.items())

    rounds = _circle(seats)
    busiest = max(Counter(player for pair in played for player in pair).values(), default=0)
    fewest = max(busiest, ceil(len(played) / (players // 2)))
    in_use = sum(count(games) > 0 for games in rounds)
    for within in range(fewest, min(in_use, fewest + 3)):
        if found := _search(seats, played, within):
            rounds = found
            break
    rounds.sort(key=count, reverse=True)
    if 0 < len(played) < players * (players - 1) // 2:
        for early, late in combinations(rounds, 2):
            _bring_forward(early, late, played)
    return {
        (one, other): number
        for number, games in enumerate(sorted(rounds, key=count, reverse=True), 1)
        for one, other in sorted(games.items())
        if one < other < players
    }


def _circle(seats: int) -> list[Round]:
    """The Berger tables' pairs, in which the last seat meets whoever would be free."""
    last = seats - 1
    rounds = []
    for index in range(last):
        games = {seat: (index - seat) % last for seat in range(last)}
        free = index * (seats // 2) % last
        rounds.append(games | {free: last, last: free})
    return rounds


def _search(seats: int, played: Set[Pair], within: int) -> list[Round] | None:
    """Dinitz and Stinson's hill climb: put a game where one of its players is free, and evict the other's."""
    chance = Random(0)
    rounds: list[Round] = [{} for _ in range(seats - 1)]
    free = [set(range(seats - 1)) for _ in range(seats)]
    waiting = [pair for pair in combinations(range(seats), 2) if pair not in played]
    urgent, early, every = sorted(played), set(range(within)), set(range(seats - 1))
    taken: list[set[int]] = [set() for _ in range(seats)]  # the rounds of each one's played games
    for _ in range(max(_LEAST_STEPS, _STEPS_A_GAME * seats * seats // 2)):
        if not (queue := urgent or waiting):
            return rounds
        at = chance.randrange(len(queue))
        queue[at], queue[-1] = queue[-1], queue[at]
        one, other = queue.pop()
        if queue is urgent:
            allowed = early
        elif chance.random() < _UPSETS / seats**2:
            allowed = every
        else:
            allowed = every - taken[one] - taken[other] or every
        both, either = free[one] & free[other] & allowed, (free[one] | free[other]) & allowed
        # Without a jolt now and then, the last few games could chase each other for ever.
        if not both and chance.random() <= 1 / seats:
            either = allowed
        index = chance.choice(list(both or either or allowed))
        games = rounds[index]
        for seat in (one, other):
            if (evicted := games.pop(seat, None)) is not None:
                del games[evicted]
                free[evicted].add(index)
                taken[seat].discard(index)
                taken[evicted].discard(index)
                pair = min(seat, evicted), max(seat, evicted)
                back_in = urgent if pair in played else waiting
                back_in.append(pair)
            free[seat].discard(index)
        games[one], games[other] = other, one
        if queue is urgent:
            taken[one].add(index)
            taken[other].add(index)
    return None


def _bring_forward(early: Round, late: Round, played: Set[Pair]) -> None:
    """Two rounds' games form rings, and the halves of any ring can change places."""
    unseen = set(early)
    while unseen:
        ring, seat = [], min(unseen)
        while seat in unseen:
            ring += [seat, early[seat]]
            unseen -= {seat, early[seat]}
            seat = late[early[seat]]
        if (
            sum(((player, late[player]) in played) - ((player, early[player]) in played) for player in ring)
            > 0
        ):
            for player in ring:
                early[player], late[player] = late[player], early[player]
