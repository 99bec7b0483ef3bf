"""The results grid of a round robin: a row a player, with the name and then the result against each."""

from collections.abc import Iterator
from itertools import combinations
from typing import NoReturn

from msgspec.structs import replace

from core.errors import Refusal
from core.formats.cells import GAPS, Cells
from core.formats.grid import checks, home_away
from core.formats.grid.checks import with_totals
from core.formats.grid.columns import Row
from core.formats.grid.layout import has_diagonal, player_rows, resembles_grid, under_header
from core.formats.grid.schedule import schedule
from core.formats.grid.values import CHESS, likeliest_points
from core.formats.marks import DOUBLE_FORFEIT, OPEN, is_plain
from core.limits import NOTE_LENGTH, ROUND_ROBIN_PLAYERS
from core.numbers import counted
from core.tournament import Format, Game, Outcome, Player, Points, Tournament
from core.typed import listed

# With room for titles, notes and totals.
_MOST_ROWS = _MOST_COLUMNS = ROUND_ROBIN_PLAYERS + 36
_FAULTS_SHOWN = 8
MADE_UP_ROUNDS = "A results grid does not say when each game was played, so the rounds are made up."


class Grid(Tournament, frozen=True):
    """A grid does not say when a game was played or who had White: its rounds are made up."""

    def after_round(self, number: int) -> NoReturn:
        raise Refusal("A results grid does not say in which round each game was played.")


def read_grid(cells: Cells) -> Grid | None:
    rows = player_rows(corner := _corner(cells))
    if len(rows) < 2 or not (resembles_grid(rows) or shows_grid(corner)):
        return None
    if len(rows) > ROUND_ROBIN_PLAYERS or len(cells.rows) > _MOST_ROWS:
        most = ROUND_ROBIN_PLAYERS
        raise Refusal(f"A results grid has at most {most} players; this has {len(cells.rows):,} rows.")
    names = [*dict.fromkeys(row.name for row in rows)]
    heads = ([cell for cell in row if cell in names] for row in corner.rows)
    if any(own != names and sorted(own) == sorted(names) for own in heads):
        raise Refusal("The grid's columns name the players in another order than its rows. Sort them alike.")
    if home_away.is_home_and_away(rows, heading := home_away.heading_of(corner)):
        if faults := checks.home_and_away_faults(rows):
            raise _refusal(faults)
        return _tournament(
            rows, list(home_away.meetings(rows)), CHESS, [] if heading else [home_away.GUESSED]
        )
    points = likeliest_points([row.results for row in rows])
    if faults := checks.faults(rows, points):
        raise _refusal(faults)
    doubts = ["Each pair's two cells mirror each other, so they are read as one game."] * bool(heading)
    return _tournament(rows, list(_meetings(checks.results(rows, points))), points, doubts)


def _refusal(faults: list[str]) -> Refusal:
    shown = [f"• {fault}" for fault in faults[:_FAULTS_SHOWN]]
    if len(faults) > len(shown):
        shown.append(f"And {len(faults) - len(shown)} more.")
    return Refusal("\n".join([f"The grid has {counted(len(faults), 'fault')}.", *shown]))


def shows_grid(cells: Cells) -> bool:
    """Whether it is plainly meant as a grid, whatever its faults."""
    rows = _corner(cells).rows
    return has_diagonal(rows) or bool(under_header(rows))


def _corner(cells: Cells) -> Cells:
    """Take only as much as a grid could fill, so that a huge table costs no more."""
    rows = ([cell[:NOTE_LENGTH] for cell in row[:_MOST_COLUMNS]] for row in cells.rows[:_MOST_ROWS])
    corner = Cells.of(zip(cells.numbers, rows, strict=False), cells.separator)
    return corner.as_words() if cells.separator == GAPS else corner


def _tournament(rows: list[Row], meetings: list[list[Game]], points: Points, warnings: list[str]) -> Grid:
    games = sorted(_in_rounds(len(rows), meetings), key=lambda game: game.round)
    if all(is_plain(game.score) for game in games if game.score):
        games = [replace(game, score=None) for game in games]
    # People also write dashes for a game that is still to come.
    if forfeited := [game for game in games if (game.first_outcome, game.second_outcome) == DOUBLE_FORFEIT]:
        pairs = listed(
            (f"{rows[game.first - 1].name} v {rows[game.second - 1].name}" for game in forfeited), most=4
        )
        warnings.append(f"Read as a double forfeit: {pairs}. For a game not played yet, put ? in both cells.")
    grid = Grid(
        format=Format.ROUND_ROBIN,
        players=tuple(Player(number, row.name, row.rating) for number, row in enumerate(rows, 1)),
        games=tuple(games),
        rounds=games[-1].round,
        planned_rounds=games[-1].round,
        points=points,
        colours=False,
        tiebreaks=("SB", "BH"),
        warnings=tuple(warnings),
    )
    return with_totals(grid, {number: row.total for number, row in enumerate(rows, 1)}, "grid")


def _meetings(results: checks.Results) -> Iterator[list[Game]]:
    """Each pair's games, in no round yet, where its two cells tell of the same ones."""
    cycles = max(len(checks.legs(cells)) for cells in results.values())
    for (first, second), (one, other) in results.items():
        leg, back, *_ = [*checks.legs((one, other)), OPEN]
        score = one.score or (other.score and other.score.flipped())
        game = Game(0, first + 1, second + 1, *leg, score)
        return_game = Game(0, second + 1, first + 1, back[1], back[0])
        yield [game, return_game][:cycles]


def _in_rounds(size: int, meetings: list[list[Game]]) -> Iterator[Game]:
    before = 0
    for cycle in zip(*meetings, strict=True):
        games = dict(zip(combinations(range(size), 2), cycle, strict=True))
        played = {pair: game for pair, game in games.items() if game.first_outcome is not Outcome.OPEN}
        rounds = schedule(size, played.keys())
        yield from (replace(games[pair], round=before + number) for pair, number in rounds.items())
        before += max(rounds.values())
