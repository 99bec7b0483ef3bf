"""Organisers' say in who meets whom."""

from core.errors import Refusal
from core.language import say
from core.league.change import Change, moderators_only, require_running
from core.league.events import KeptApart, Seeded
from core.league.rules.settings import set_values
from core.league.search import require_competitor
from core.league.seeding import start_order
from core.league.settings import Seeding


@moderators_only
def seed(change: Change, entry: int, number: int) -> None:
    """The others keep their order, and from now on newcomers go last."""
    require_running(change.league)
    order = start_order(change.league)
    if entry not in order or number > len(order):
        raise Refusal(
            say("Choose a player in the table, and a start number from 1 to {count}.", count=len(order))
        )
    order.remove(entry)
    order.insert(number - 1, entry)
    set_values(change, seeding=Seeding.HAND)
    change.record(Seeded(tuple(order)))


def seed_by_series(change: Change, order: tuple[int, ...]) -> None:
    if order != change.league.seed_order:
        change.record(Seeded(order))


@moderators_only
def keep_apart(change: Change, first: int, second: int, apart: bool) -> None:
    require_running(change.league)
    require_competitor(change.league, first, second)
    if first == second:
        raise Refusal(say("Name two different players."))
    if change.league.table_stage.everyone_meets:
        raise Refusal(say("In a round robin everyone meets. Rule on that game with /mod result instead."))
    pair = (min(first, second), max(first, second))
    if apart != (pair in change.league.apart):
        change.record(KeptApart(pair, apart))
