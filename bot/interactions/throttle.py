"""A limit for each person, well above real use, so that nobody floods a channel or the database."""

from cachetools import LRUCache

from bot.service import now
from core.errors import Refusal
from core.language import say

ALLOWANCE = 300
REGAINED_A_SECOND = 0.5
LOOK, CHANGE, ERASURE = 1, 4, 100
CHECK = 600  # a dozen requests to Discord; only moderators run it, at their share
MODERATOR_SHARE = 0.05  # entering a round for guests takes a command a game


class Throttle:
    def __init__(self) -> None:
        self._spent: LRUCache[int, tuple[float, int]] = LRUCache(10_000)

    def spend(self, account: int, cost: float) -> None:
        spent, at = self._spent.get(account, (0, 0))
        spent = max(0, spent - max(0, now() - at) * REGAINED_A_SECOND) + cost
        if spent > ALLOWANCE:
            raise Refusal(
                say("That is too many commands, too fast. Nothing was changed; wait a minute and try again.")
            )
        self._spent[account] = spent, now()
