"""Nothing fails silently: what the bot could not do, the moderators are told."""

from core.league.change import Change
from core.league.notices import Alert, Problem


def raise_(change: Change, problem: Problem) -> None:
    change.notify(Alert(problem, change.league.round))
