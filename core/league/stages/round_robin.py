"""Everyone meets everyone, once or twice. Round 1 fixes every game, by the Berger tables."""

from collections.abc import Iterator

from core import limits
from core.errors import Refusal
from core.league.model import Pair
from core.league.seeding import start_order
from core.league.stages.base import TableStage
from core.pairing import berger_rounds
from core.tournament import Format


class RoundRobin(TableStage):
    has_fixtures = everyone_meets = True
    noun = "a round robin"
    most_players = limits.ROUND_ROBIN_PLAYERS
    scored_as = Format.ROUND_ROBIN

    @property
    def _cycles(self) -> int:
        return self.league.settings.format.cycles

    @property
    def settled_rounds(self) -> int | None:
        return len(self.league.rounds) or None

    def rounds_for(self, field: int) -> int:
        return self._cycles * (field - 1 + field % 2)

    def description(self) -> Iterator[str]:
        yield f"Round robin: you meet everyone {'once' if self._cycles == 1 else 'twice'}."
        yield "You can play any of your games early."

    def fixtures(self) -> list[tuple[Pair, ...]]:
        league = self.league
        if league.round:
            return [tuple(game.sides for game in league.games_in(league.round + 1))]
        playing = league.available()
        field = [entry for entry in start_order(league) if entry in playing]
        if len(field) > self.most_players:
            raise Refusal(f"A round robin holds {self.most_players} players. Set the format to swiss.")
        tables = berger_rounds(len(field), self._cycles)
        return [tuple((field[first - 1], field[second - 1]) for first, second in pairs) for pairs in tables]

    def without_a_game(self, number: int) -> dict[int, str]:
        playing = {side for game in self.league.games_in(number) for side in game.sides}
        free = {it.id: "no game" for it in self.league.active_entries() if it.id not in playing}
        return free | super().without_a_game(number)
