"""Looking for games on the league's site."""

from typing import Any

from msgspec.structs import replace

from core.league.events.marks import GameMark, Mark
from core.league.sightings import Challenge, Sighting
from core.league.state import League


def _update(league: League, game: int, **changes: Any) -> None:
    league.update_game(game, look=replace(league.games[game].look, **changes))


class LookedUp(Mark, frozen=True):
    """Most looks find nothing, so many share an event that touches no card."""

    games: tuple[int, ...]
    at: int

    def apply(self, league: League) -> None:
        for game in self.games:
            _update(league, game, at=self.at)


class LookChanged(GameMark, frozen=True):
    failed: bool
    playing: int

    def apply(self, league: League) -> None:
        _update(league, self.game, failed=self.failed, playing=self.playing)


class Sighted(GameMark, frozen=True):
    sighting: Sighting

    def apply(self, league: League) -> None:
        known = {it.note: it for it in (*league.games[self.game].look.sightings, self.sighting)}
        _update(league, self.game, sightings=tuple(known.values()))


class Challenged(GameMark, frozen=True):
    challenge: Challenge | None  # None once it cannot be joined

    def apply(self, league: League) -> None:
        _update(league, self.game, challenge=self.challenge)
