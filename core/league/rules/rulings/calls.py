"""Calling a moderator to a game."""

from core.errors import Refusal
from core.language import say
from core.league.change import Change, moderators_only
from core.league.events import Called, Claimed
from core.league.model import Call
from core.league.rules.results.reports import open_game
from core.league.search import game_by_id


def call_moderator(change: Change, game_id: int, reason: str) -> None:
    game, entry = open_game(change, game_id)
    change.record(Called(game.id, Call(entry, change.note(reason))))


@moderators_only
def dismiss_call(change: Change, game_id: int) -> None:
    if game_by_id(change.league, game_id).call is None:
        raise Refusal(say("That call has been dealt with."))
    change.record(Called(game_id, None))


def close_case(change: Change, game_id: int) -> None:
    """More time is the moderator's answer to a claim or a call. A dispute needs a result."""
    game = change.league.games[game_id]
    if game.claim:
        change.record(Claimed(game_id, None))
    if game.call:
        change.record(Called(game_id, None))
