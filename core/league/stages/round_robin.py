"""Everyone meets everyone, once or twice. Round 1 fixes every game, by the Berger tables."""

from collections import defaultdict
from collections.abc import Iterator

from core import limits
from core.errors import Refusal
from core.language import say
from core.league.groups import members
from core.league.model import Pair
from core.league.stages.base import PointsStage
from core.numbers import say_n
from core.pairing import berger_rounds
from core.tournament import Format


class RoundRobin(PointsStage):
    has_fixtures = everyone_meets = True
    most_in_a_group = limits.ROUND_ROBIN_PLAYERS
    scored_as = Format.ROUND_ROBIN

    @property
    def _cycles(self) -> int:
        return self.league.settings.format.cycles

    @property
    def settled_rounds(self) -> int | None:
        return len(self.league.rounds) or None

    def _full_length(self, field: int) -> int:
        return self._cycles * (field - 1 + field % 2)

    def rounds_for(self, field: int) -> int:
        return min(self._full_length(field), self.league.settings.rounds or limits.ROUNDS)

    @property
    def is_shortened(self) -> bool:
        return bool(self.league.settings.rounds) and self.rounds < self._full_length(self.field)

    def rounds_of(self, group: int) -> int:
        size = sum(own == group for own in self.league.groups.values())
        return min(self.rounds, self.rounds_for(size)) if size > 1 else self.rounds

    def games_each(self, field: int) -> int:
        return min(self._cycles * max(field - 1, 1), self.rounds_for(max(field, 2)))

    def description(self) -> Iterator[str]:
        if self.is_shortened:
            yield say_n(
                "Round robin, shortened to {count} round of fixed games.",
                "Round robin, shortened to {count} rounds of fixed games.",
                self.rounds,
            )
        elif self.league.settings.groups and self._cycles == 1:
            yield say("Round robin: you meet everyone in your group once.")
        elif self.league.settings.groups:
            yield say("Round robin: you meet everyone in your group twice.")
        elif self._cycles == 1:
            yield say("Round robin: you meet everyone once.")
        else:
            yield say("Round robin: you meet everyone twice.")
        yield say("You can play any of your games early.")

    def fixtures(self) -> list[tuple[Pair, ...]]:
        league = self.league
        if league.round:
            return [tuple(game.sides for game in league.meetings_in(league.round + 1))]
        playing = league.available()
        rounds: defaultdict[int, list[Pair]] = defaultdict(list)
        for group in members(league):
            field = [entry for entry in group if entry in playing]
            if len(field) > self.most_in_a_group:
                raise Refusal(
                    say(
                        "A round robin holds {most} players. Set more groups, or the format to swiss.",
                        most=self.most_in_a_group,
                    )
                )
            for number, pairs in enumerate(berger_rounds(len(field), self._cycles)[: league.settings.rounds]):
                rounds[number] += ((field[first - 1], field[second - 1]) for first, second in pairs)
        return [tuple(pairs) for pairs in rounds.values()]

    def without_a_game(self, number: int) -> dict[int, str]:
        league = self.league
        playing = {side for game in league.meetings_in(number) for side in game.sides}
        done = {group for group in set(league.groups.values()) if self.rounds_of(group) < number}
        resting = (entry.id for entry in league.competitors() if league.groups.get(entry.id) not in done)
        idle = {entry: say("no game") for entry in resting if entry not in playing}
        return idle | super().without_a_game(number)
