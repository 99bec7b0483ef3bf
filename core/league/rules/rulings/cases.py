"""Which games need a moderator."""

from enum import Enum

from core.league.model import Game
from core.league.rules.deadlines.windows import awaited, open_window
from core.league.rules.rulings.suggestions import suggest
from core.league.state import League


class Trouble(Enum):
    DISPUTED = "disputed"
    CONTESTED = "no-show claim for you to judge"
    CALLED = "a player asks for a moderator"
    OVERDUE = "past its deadline"


def is_overdue(league: League, game: Game) -> bool:
    """Past its deadline, with no answer still to wait for. Reporting again and again buys no time."""
    waiting = open_window(league, game) and len(game.reports) <= 2
    return game.expired > 0 and game.expired == league.deadline_of(game) and not waiting


def rules_itself(league: League, game: Game) -> bool:
    unattended = not (game.manual or game.call or game.dispute or game.claim or game.reports)
    return (
        league.settings.auto_rule and unattended and is_overdue(league, game) and suggest(league, game).clear
    )


def trouble(league: League, game: Game) -> Trouble | None:
    if game.id not in league.undecided or league.ended:
        return None
    if game.dispute:
        return Trouble.DISPUTED
    if game.claim and not awaited(league, game):
        return Trouble.CONTESTED
    if game.call:
        return Trouble.CALLED
    return Trouble.OVERDUE if is_overdue(league, game) and not rules_itself(league, game) else None
