"""Archiving games' threads, as Discord caps how many a server has active."""

from collections.abc import Iterator
from math import ceil

from core.league.change import Change
from core.league.events import ThreadsArchived
from core.league.notices import ThreadArchive
from core.league.settings import DAY, HOUR, timings
from core.league.state import League


def archiving_times(league: League) -> Iterator[tuple[int, int]]:
    """When, and which game."""
    for game_id in league.live_threads:
        game, friendly = league.games.get(game_id), league.friendlies.get(game_id)
        if league.ended:
            yield league.logged_at + timings.SLIP, game_id
        elif pod := league.pods.get(game_id):
            if game_id not in league.open_pods:
                yield ceil(pod.decided_at / HOUR) * HOUR + (HOUR if pod.void else DAY), game_id
        elif game is None or game.void:
            if friendly is None or friendly.round < league.round:
                yield game.voided_at + HOUR if game and game.made else 0, game_id
        elif game.decision and not game.amendment:
            length = league.timings(game).nominal_length
            wait = min(DAY if game.round >= league.round else HOUR, length // 2)
            step = min(HOUR, wait)  # rounded up, so that they go together
            yield ceil((game.decided_at + wait) / step) * step, game_id


def archive(change: Change) -> None:
    games = tuple(sorted(game for at, game in archiving_times(change.league) if at <= change.now))
    change.record(ThreadsArchived(games))
    change.notify(*map(ThreadArchive, games))
