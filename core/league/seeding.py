"""Start numbers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from core.league.settings import Seeding

if TYPE_CHECKING:
    from core.league.state import League


def has_been_paired(league: League, entry: int) -> bool:
    return any(
        entry in it.byes or league.game_of(entry, it.number) or league.match_of(entry, it.number)
        for it in league.rounds.values()
    )


def start_order(league: League) -> list[int]:
    """The entries in the table, top seed first. Whoever left without being paired is not in it."""
    seen = {entry for past in league.rounds.values() for entry in past.byes}
    seen.update(
        entry for game in league.games.values() if not game.void for entry in (game.first, game.second)
    )
    seen.update(team for match in league.matches.values() for team in match.sides)
    seen.update(league.stage.seeds if league.round else ())  # a seed may have had only a bye so far
    entries = [
        it for it in league.entries.values() if (it.active or it.id in seen) and league.competes(it.id)
    ]
    match league.settings.seeding:
        case Seeding.RATING:
            entries.sort(key=lambda entry: -(league.rating(entry.id) or 0))
        case Seeding.SHUFFLE:
            entries.sort(key=lambda entry: (entry.first_round, entry.lots.seed))
        case Seeding.HAND | Seeding.SERIES:
            places = {entry: place for place, entry in enumerate(league.seed_order)}
            entries.sort(key=lambda entry: places.get(entry.id, len(places)))
    return [entry.id for entry in entries]


def player_numbers(league: League) -> dict[int, int]:
    """In a team league: by team and board, and then whoever else has been in a match."""
    rostered = [it for team in start_order(league) for it in league.teams[team].members]
    seated = {side for match in league.matches.values() for it in match.boards for side in it.sides if side}
    return {entry: number for number, entry in enumerate([*rostered, *sorted(seated - {*rostered})], 1)}
