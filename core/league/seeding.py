"""Start numbers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from core.league.settings import Seeding

if TYPE_CHECKING:
    from core.league.state import League


def has_been_paired(league: League, entry: int) -> bool:
    return any(entry in it.byes or league.game_of(entry, it.number) for it in league.rounds.values())


def start_order(league: League) -> list[int]:
    """The entries in the table, top seed first. Whoever left without being paired is not in it."""
    seen = {entry for past in league.rounds.values() for entry in past.byes}
    seen.update(
        entry for game in league.games.values() if not game.void for entry in (game.first, game.second)
    )
    entries = [entry for entry in league.entries.values() if entry.active or entry.id in seen]
    match league.settings.seeding:
        case Seeding.RATING:
            entries.sort(key=lambda entry: -(entry.rating or 0))
        case Seeding.SHUFFLE:
            entries.sort(key=lambda entry: (entry.first_round, entry.lots.seed))
        case Seeding.HAND | Seeding.SERIES:
            places = {entry: place for place, entry in enumerate(league.seed_order)}
            entries.sort(key=lambda entry: places.get(entry.id, len(places)))
    return [entry.id for entry in entries]
