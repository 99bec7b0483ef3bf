"""Start numbers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from core.league.settings import Seeding

if TYPE_CHECKING:
    from core.league.state import League


def has_been_paired(league: League, entry: int) -> bool:
    return bool(league.pods_of(entry)) or any(
        entry in past.byes or league.game_of(entry, past.number) or league.match_of(entry, past.number)
        for past in league.rounds.values()
    )


def start_order(league: League) -> list[int]:
    """The entries in the table, top seed first. Whoever left without being paired is not in it."""
    seen = {entry for past in league.rounds.values() for entry in past.byes}
    seen.update(
        entry for game in league.games.values() if not game.void for entry in (game.first, game.second)
    )
    seen.update(entry for pod in league.pods.values() if pod.is_held for entry in pod.seats)
    seen.update(team for match in league.matches.values() for team in match.sides)
    seen.update(league.stage.seeds if league.round else ())  # a seed may have had only a bye so far
    entries = [
        entry
        for entry in league.entries.values()
        if (entry.active or entry.id in seen) and league.competes(entry.id)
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
    rostered = [member for team in start_order(league) for member in league.teams[team].members]
    seated = {
        side for match in league.matches.values() for board in match.boards for side in board.sides if side
    }
    return {entry: number for number, entry in enumerate([*rostered, *sorted(seated - {*rostered})], 1)}
