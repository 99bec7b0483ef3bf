"""Round robins by the Berger tables (FIDE Handbook C.05, annex 1)."""

from core import limits
from core.errors import Refusal
from core.language import say
from core.numbers import thousands

Round = list[tuple[int, int]]


def berger_rounds(players: int, cycles: int) -> list[Round]:
    """Each round's games in board order, White first. An odd field's free player is left out."""
    if not 2 <= players <= limits.ROUND_ROBIN_PLAYERS:
        raise Refusal(
            say(
                "A round robin takes 2 to {most} players, not {count}.",
                most=limits.ROUND_ROBIN_PLAYERS,
                count=thousands(players),
            )
        )
    if cycles not in (1, 2):
        raise Refusal(say("In a round robin everyone meets once or twice, not {count} times.", count=cycles))
    seats = players + players % 2
    cycle = [[game for game in _round(seats, index) if max(game) <= players] for index in range(seats - 1)]
    if cycles == 1:
        return cycle
    returns = [[(black, white) for white, black in games] for games in cycle]
    # Without the swap, two players would have one colour three times running.
    return [*cycle[:-2], *reversed(cycle[-2:]), *returns]


def _round(seats: int, index: int) -> Round:
    """The others sit in a circle. One meets the last seat, and the rest pair off on either side of them."""
    boards, circle = seats // 2, seats - 1
    pivot = index * boards % circle
    top = (pivot + 1, seats) if pivot < boards else (seats, pivot + 1)
    return [top, *(((pivot + step) % circle + 1, (pivot - step) % circle + 1) for step in range(1, boards))]
