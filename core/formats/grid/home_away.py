"""A grid in which each cell is a game of its own: the row's side at home to the column's."""

from collections.abc import Iterator
from itertools import combinations

from core.errors import Refusal
from core.formats.cells import Cells
from core.formats.columns import label
from core.formats.grid.columns import Row
from core.formats.marks import DIAGONAL, DOUBLE_FORFEIT, OPEN, mark, outcome_of, read_score
from core.tournament import Game, Outcome

GUESSED = (
    "The two cells of most pairs differ, so the grid is read as home and away: "
    "each cell is a game, with the score of its row's side first."
)
_WITHOUT_SCORE = {
    **dict.fromkeys((*DIAGONAL, "?", "_"), OPEN),
    "+/-": (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS),
    "-/+": (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_WIN),
    "-/-": DOUBLE_FORFEIT,
}


def heading_of(cells: Cells) -> str:
    """“homeaway” or “awayhome”, if a heading says which the rows are."""
    starts = (label("".join(row[:4]))[:8] for row in cells.rows)
    return next((start for start in starts if start in ("homeaway", "awayhome")), "")


def is_home_and_away(rows: list[Row], heading: str) -> bool:
    """Without a heading, one game a pair is likelier if a slip or an unfilled half explains the cells."""
    if any(len(row.results) != len(rows) for row in rows):
        return False
    scores = [list(map(read_score, row.results)) for row in rows]
    pairs = [(scores[a][b], scores[b][a]) for a, b in combinations(range(len(rows)), 2)]
    pairs = [pair for pair in pairs if any(pair)]
    mirrored = sum(bool(one and one.flipped() == other) for one, other in pairs)
    if heading == "awayhome" and mirrored < len(pairs):
        raise Refusal(
            "The rows of this grid are the away sides, so it is unclear whose score comes first. "
            "Give the home sides the rows, under the heading Home/Away."
        )
    if heading == "homeaway":
        return bool(pairs) and (mirrored < len(pairs) or mirrored < 3)
    unlike = sum(not (one and other in (one, one.flipped())) for one, other in pairs)
    both_halves_filled = any(one for one, _ in pairs) and any(other for _, other in pairs)
    return unlike > max(1, len(pairs) / 2) and both_halves_filled


def game(rows: list[Row], home: int, away: int) -> Game | None:
    """The game is in no round yet. None if its cell cannot be read."""
    cell = rows[home].results[away]
    if score := read_score(cell):
        return Game(0, home + 1, away + 1, outcome_of(score), outcome_of(score.flipped()), score)
    sides = _WITHOUT_SCORE.get(mark(cell))
    return sides and Game(0, home + 1, away + 1, *sides)


def meetings(rows: list[Row]) -> Iterator[list[Game]]:
    """Each pair's two games, one that was played before one that was not."""
    for one, other in combinations(range(len(rows)), 2):
        games = filter(None, (game(rows, one, other), game(rows, other, one)))
        yield sorted(games, key=lambda game: game.first_outcome is Outcome.OPEN)
