"""The knockout after a top cut, derived from its seeds and its games."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from core.league.model import Cut, Pair
from core.league.stages.base import Match, Stage

if TYPE_CHECKING:
    from core.league.state import League


def seed_order(places: int) -> list[int]:
    """Top to bottom, so that seeds 1 and 2 can meet only in the final: 1, 8, 4, 5, 2, 7, 3, 6."""
    if places == 1:
        return [1]
    return [seed for upper in seed_order(places // 2) for seed in (upper, places + 1 - upper)]


class Knockout(Stage):
    has_bracket = has_fixtures = True
    has_draws = has_postponements = False

    def __init__(self, league: League, cut: Cut) -> None:
        super().__init__(league)
        self._cut = cut
        self.seeds = cut.seeds
        self.first_round = cut.after + 1

    @property
    def rounds(self) -> int:
        return self._cut.rounds

    def round_name(self, number: int) -> str:
        left = 2 ** (self.last_round - number + 1)
        return {2: "Final", 4: "Semi-finals", 8: "Quarter-finals"}.get(left, f"Last {left}")

    def description(self) -> Iterator[str]:
        yield f"The top {len(self.seeds)} play a knockout, without draws."

    def bracket(self) -> list[list[Match]]:
        seeds = dict(enumerate(self.seeds, 1))
        slots = [(seeds.get(seed), True) for seed in seed_order(2**self.rounds)]
        rounds = []
        for number in range(self.first_round, self.last_round + 1):
            games = {side: game for game in self.league.games_in(number) for side in game.sides}
            matches = []
            for (first, first_known), (second, second_known) in zip(slots[::2], slots[1::2], strict=True):
                if first and second:
                    game = games.get(first)
                    settled = bool(game and game.decision)
                    matches.append(Match(first, second, game, settled, game.winner if game else None))
                else:
                    settled = first_known and second_known
                    matches.append(
                        Match(first, second, None, settled, (first or second) if settled else None)
                    )
            rounds.append(matches)
            slots = [(match.winner, match.settled) for match in matches]
        return rounds

    def _matches(self, number: int) -> list[Match]:
        return self.bracket()[number - self.first_round]

    def fixtures(self) -> list[tuple[Pair, ...]]:
        matches = self._matches(self.league.round + 1)
        return [tuple((it.first, it.second) for it in matches if it.first and it.second)]

    def progress(self) -> dict[int, int]:
        survived = dict.fromkeys(self.seeds, 0)
        for count, matches in enumerate(self.bracket(), 1):
            survived.update((match.winner, count) for match in matches if match.winner)
        return survived

    @property
    def has_winner(self) -> bool:
        return self._matches(self.last_round)[0].winner is not None

    def without_a_game(self, number: int) -> dict[int, str]:
        return {match.winner: "a bye" for match in self._matches(number) if match.winner and not match.game}

    def why_no_game(self, entry: int) -> str:
        if entry not in self.seeds:
            return "You did not make the cut."
        through = self.progress()[entry] > self.league.round - self.first_round
        return f"{'You have a bye. ' * through}{self.what_next(entry)}"

    def what_next(self, entry: int) -> str:
        number = self.first_round + self.progress()[entry]
        if number > self.last_round:
            return "You have won the knockout."
        place, match = next(
            it for it in enumerate(self._matches(number)) if entry in (it[1].first, it[1].second)
        )
        if match.settled:
            return "You are out of the knockout."
        through = f"You are through to {self.round_words(number)}"
        if other := (match.second if match.first == entry else match.first):
            return f"{through}, against {self.league.name(other)}."
        feeding = self._matches(number - 1)[2 * place + (match.first == entry)].game
        return f"{through}, against the winner of {self.league.title(feeding)}." if feeding else f"{through}."
