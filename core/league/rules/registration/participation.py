"""Taking part, which only members themselves can do. Being added, linked or invited is not that."""

from core.league.change import Change
from core.league.events import PlaceDeclined


def introduce(change: Change) -> None:
    """The actor takes part without doing anything else."""
    change.keep(change.person(change.member))


def participant(change: Change) -> int | None:
    """The actor's account, unless they changed nothing or only said that they want no part in the league."""
    if change.actor is None or not (change.events or change.records):
        return None
    entry = change.league.entry_of(change.actor.account)
    declines = any(isinstance(event, PlaceDeclined) for event in change.events)
    return None if declines or (entry and entry.left) else change.actor.account
