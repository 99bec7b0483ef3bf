"""How soon each lane's requests go. A lane keeps its order, so it is as urgent as its most urgent notice."""

from collections.abc import Sequence

from bot.delivery.pacing import Errand, Rank
from core.league import notices
from core.league.notices import Notice

_USUAL = {
    Notice.lane: Rank.FOR_PLAYERS,
    notices.ModeratorNotice.lane: Rank.FOR_MODERATORS,
    notices.Redraw.lane: Rank.LAST,
}


def hurried(step: Sequence[Notice]) -> dict[Notice, Rank]:
    """Of the notices that one step of a person's made, those that somebody is waiting for."""
    if pairings := [notice for notice in step if isinstance(notice, notices.Pairings)]:
        return dict.fromkeys(pairings, Rank.PUBLISHED_BY_HAND)
    return {notice: Rank.AWAITED for notice in step if not isinstance(notice, notices.Redraw)}


class Urgency:
    """Of one lane, which is read from the outbox and delivered in passes."""

    def __init__(self, lane: str) -> None:
        self._usual = _USUAL.get(lane, Rank.BACKGROUND)
        self._this_pass: dict[Notice, Rank] = {}
        self._next_pass: dict[Notice, Rank] = {}
        self.errand = Errand(None, self._usual)

    def hurry(self, notice: Notice, rank: Rank) -> None:
        self._next_pass[notice] = rank
        self.errand.rerank(min(rank, self.errand.rank))

    def begin_pass(self) -> None:
        self._this_pass, self._next_pass = self._this_pass | self._next_pass, {}

    def delivered(self, notice: Notice) -> None:
        if self._this_pass.pop(notice, None):
            self._settle()

    def end_pass(self) -> None:
        """What is left was delivered early, by the pass before."""
        self._this_pass.clear()
        self._settle()

    def _settle(self) -> None:
        self.errand.rerank(min((self._usual, *self._this_pass.values(), *self._next_pass.values())))
