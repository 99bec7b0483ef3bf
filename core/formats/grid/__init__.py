"""The results grid of a round robin: a row a player, with the name and then the result against each."""

from collections.abc import Iterable
from typing import NoReturn

from core.errors import Refusal
from core.formats.cells import Cells, readings
from core.formats.grid import checks
from core.formats.grid.layout import Row, player_rows
from core.limits import ROUND_ROBIN_PLAYERS
from core.numbers import counted
from core.tournament import Format, Game, Player, Tournament
from core.typed import listed

_MOST_CHARACTERS = 250_000
_FAULTS_SHOWN = 8


class Grid(Tournament, frozen=True):
    """A grid does not say when a game was played or who had White: its rounds are made up."""

    def after_round(self, number: int) -> NoReturn:
        raise Refusal("A results grid does not say in which round each game was played.")


def read_grid(text: str) -> Grid:
    if len(text) > _MOST_CHARACTERS:
        raise Refusal(
            f"This is too long for a results grid, which has at most {ROUND_ROBIN_PLAYERS} players."
        )
    return grid_from(readings(text))


def grid_from(tables: Iterable[Cells]) -> Grid:
    """The first table that passes every check. If none does, the faults of the likeliest are refused."""
    refusals = []
    for cells in tables:
        rows = player_rows(cells)
        if len(rows) > ROUND_ROBIN_PLAYERS:
            raise Refusal(
                f"A results grid has at most {ROUND_ROBIN_PLAYERS} players; this has {len(rows):,} rows."
            )
        if len(rows) > 1:
            faults = checks.faults(rows)
            if not faults:
                return _tournament(rows)
            refusals.append(faults)
    if not refusals:
        raise Refusal(
            "There are no players to rank here. A results grid has a row for each, like “Ann - 1” and "
            "“Bob 0 -”; on a single line, put ; between the rows."
        )
    faults = refusals[0]
    shown = [f"• {fault}" for fault in faults[:_FAULTS_SHOWN]]
    if len(faults) > len(shown):
        shown.append(f"And {len(faults) - len(shown)} more.")
    raise Refusal("\n".join([f"The grid has {counted(len(faults), 'fault')}.", *shown]))


def _tournament(rows: list[Row]) -> Grid:
    results = checks.results(rows)
    # The circle method, in which an even field's last player meets whoever would be free.
    rounds = len(rows) - 1 + len(rows) % 2
    games = [
        Game((first + (second if second < rounds else first)) % rounds + 1, first + 1, second + 1, *sides)
        for (first, second), sides in results.items()
    ]
    warnings = []
    # People also write dashes for a game that is still to come.
    if forfeited := [pair for pair, sides in results.items() if sides == checks.DOUBLE_FORFEIT]:
        pairs = listed((f"{rows[first].name} v {rows[second].name}" for first, second in forfeited), most=4)
        warnings.append(f"Read as a double forfeit: {pairs}. For a game not played yet, put ? in both cells.")
    return Grid(
        format=Format.ROUND_ROBIN,
        players=tuple(Player(number, row.name) for number, row in enumerate(rows, 1)),
        games=tuple(sorted(games, key=lambda game: game.round)),
        rounds=rounds,
        planned_rounds=rounds,
        colours=False,
        tiebreaks=("SB", "BH"),
        warnings=tuple(warnings),
    )
