"""From a notice to its messages, given the league as it is at delivery. Each feature shows its own."""

from collections.abc import Callable
from typing import Any, TypeVar

from bot.render.message import Message
from core.language import say, speaking
from core.league.notices import GameNotice, Notice
from core.league.state import League

N = TypeVar("N", bound=Notice)
Shown = TypeVar("Shown", bound=Message | list[Message])

CARDS: dict[type[Notice], Callable[[League, Any, int], Message | list[Message]]] = {}


def shows(kind: type[N]) -> Callable[[Callable[[League, N, int], Shown]], Callable[[League, N, int], Shown]]:
    """The card gets the league, the notice and the time. A GameNotice's game is sure to exist."""

    def register(card: Callable[[League, N, int], Shown]) -> Callable[[League, N, int], Shown]:
        CARDS[kind] = card
        return card

    return register


def render(league: League, notice: Notice, now: int) -> list[Message]:
    with speaking(league.language):
        if isinstance(notice, GameNotice) and notice.game not in league.pods:  # whose thread has a card too
            game = league.games.get(notice.game)
            if game is None or game.void:
                return [Message(say("This game is no longer part of the league."), outdated=True)]
        shown = CARDS[type(notice)](league, notice, now)
    return shown if isinstance(shown, list) else [shown]
