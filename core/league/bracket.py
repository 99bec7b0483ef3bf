"""The knockout after a top cut, derived from its seeds and its games."""

from typing import NamedTuple

from core.league.model import Game
from core.league.state import League


class Match(NamedTuple):
    """A side is None for a bye, or while the match that feeds it is open."""

    first: int | None
    second: int | None
    game: Game | None
    settled: bool
    winner: int | None  # nobody goes through after a double forfeit


def seed_order(places: int) -> list[int]:
    """Top to bottom, so that seeds 1 and 2 can meet only in the final: 1, 8, 4, 5, 2, 7, 3, 6."""
    if places == 1:
        return [1]
    return [seed for upper in seed_order(places // 2) for seed in (upper, places + 1 - upper)]


def bracket(league: League) -> list[list[Match]]:
    """The matches of each round, the final last."""
    cut = league.cut
    assert cut
    slots = [
        (cut.seeds[seed - 1] if seed <= len(cut.seeds) else None, True) for seed in seed_order(2**cut.rounds)
    ]
    rounds = []
    for number in range(cut.after + 1, cut.after + cut.rounds + 1):
        games = {side: game for game in league.games_in(number) for side in game.sides}
        matches = []
        for (first, first_known), (second, second_known) in zip(slots[::2], slots[1::2], strict=True):
            if first and second:
                game = games.get(first)
                settled = bool(game and game.decision)
                matches.append(Match(first, second, game, settled, game.winner if game else None))
            else:
                settled = first_known and second_known
                matches.append(Match(first, second, None, settled, (first or second) if settled else None))
        rounds.append(matches)
        slots = [(match.winner, match.settled) for match in matches]
    return rounds


def round_name(league: League, number: int) -> str:
    assert league.cut
    left = 2 ** (league.cut.after + league.cut.rounds - number + 1)
    return {2: "Final", 4: "Semi-finals", 8: "Quarter-finals"}.get(left, f"Last {left}")


def rounds_survived(league: League) -> dict[int, int]:
    assert league.cut
    survived = dict.fromkeys(league.cut.seeds, 0)
    for count, matches in enumerate(bracket(league), 1):
        survived.update((match.winner, count) for match in matches if match.winner)
    return survived
