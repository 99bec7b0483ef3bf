"""The results grid of a round robin: a row a player, with the name and then the result against each."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NoReturn

from core.errors import Refusal
from core.formats.cells import GAPS, Cells
from core.formats.grid import checks
from core.formats.grid.columns import Row
from core.formats.grid.layout import has_diagonal, player_rows, under_header
from core.formats.grid.schedule import schedule
from core.formats.grid.values import SYSTEMS, likeliest_points
from core.formats.marks import is_plain, mark
from core.limits import NOTE_LENGTH, ROUND_ROBIN_PLAYERS
from core.numbers import counted, exact, parse_number
from core.tournament import Format, Game, Outcome, Player, Points, Tournament
from core.typed import listed, quoted

# With room for titles, notes and totals.
_MOST_ROWS = _MOST_COLUMNS = ROUND_ROBIN_PLAYERS + 36
_FAULTS_SHOWN = 8


class Grid(Tournament, frozen=True):
    """A grid does not say when a game was played or who had White: its rounds are made up."""

    def after_round(self, number: int) -> NoReturn:
        raise Refusal("A results grid does not say in which round each game was played.")


def read_grid(tables: Sequence[Cells]) -> Grid | None:
    """The first reading that passes every check. If none does, the faults of the likeliest are refused."""
    refusals = []
    for cells in tables:
        rows = player_rows(_corner(cells)) if cells.separator != GAPS else []
        if len(rows) > ROUND_ROBIN_PLAYERS or (len(rows) > 1 and len(cells.rows) > _MOST_ROWS):
            raise Refusal(
                f"A results grid has at most {ROUND_ROBIN_PLAYERS} players; "
                f"this has {len(cells.rows):,} rows."
            )
        if len(rows) > 1:
            points = likeliest_points([row.results for row in rows])
            faults = checks.faults(rows, points)
            if not faults:
                return _tournament(rows, points)
            refusals.append(faults)
    if not refusals:
        return None
    faults = refusals[0]
    shown = [f"• {fault}" for fault in faults[:_FAULTS_SHOWN]]
    if len(faults) > len(shown):
        shown.append(f"And {len(faults) - len(shown)} more.")
    raise Refusal("\n".join([f"The grid has {counted(len(faults), 'fault')}.", *shown]))


def shows_grid(cells: Cells) -> bool:
    """Whatever its faults."""
    rows = _corner(cells).rows
    return has_diagonal(rows) or bool(under_header(rows))


def _corner(cells: Cells) -> Cells:
    """As much as a grid could fill, so that a huge table costs no more."""
    rows = ([cell[:NOTE_LENGTH] for cell in row[:_MOST_COLUMNS]] for row in cells.rows[:_MOST_ROWS])
    return Cells.of(zip(cells.numbers, rows, strict=False), cells.separator)


def _tournament(rows: list[Row], points: Points) -> Grid:
    games = sorted(_games(len(rows), checks.results(rows, points)), key=lambda game: game.round)
    warnings = []
    # People also write dashes for a game that is still to come.
    if forfeited := [it for it in games if (it.first_outcome, it.second_outcome) == checks.DOUBLE_FORFEIT]:
        pairs = listed(
            (f"{rows[it.first - 1].name} v {rows[it.second - 1].name}" for it in forfeited), most=4
        )
        warnings.append(f"Read as a double forfeit: {pairs}. For a game not played yet, put ? in both cells.")
    # W, D and L leave the points to the totals.
    systems = SYSTEMS if points is SYSTEMS[0] else (points,)
    points = next((it for it in systems if not _wrong_totals(rows, games, it)), points)
    if points is not SYSTEMS[0]:
        warnings.append(f"The grid is read as giving {points} for a win, a draw and a loss.")
    if wrong := listed(_wrong_totals(rows, games, points), most=4):
        warnings.append(f"The totals do not fit the results, which are what counts: {wrong}.")
    return Grid(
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


def _games(size: int, results: checks.Results) -> Iterator[Game]:
    scores = {
        pair: one.score or (other.score and other.score.flipped()) for pair, (one, other) in results.items()
    }
    scored = not all(map(is_plain, filter(None, scores.values())))
    legs = {pair: checks.legs(cells) for pair, cells in results.items()}
    before = 0
    for cycle in range(max(map(len, legs.values()))):
        played = {
            pair: own[cycle]
            for pair, own in legs.items()
            if own[cycle:] and own[cycle][0] is not Outcome.OPEN
        }
        rounds = schedule(size, played.keys())
        for (first, second), number in rounds.items():
            one, other = played.get((first, second), (Outcome.OPEN, Outcome.OPEN))
            if cycle:
                yield Game(before + number, second + 1, first + 1, other, one)
            else:
                yield Game(
                    number, first + 1, second + 1, one, other, scores[first, second] if scored else None
                )
        before = max(rounds.values())


def _wrong_totals(rows: list[Row], games: list[Game], points: Points) -> list[str]:
    earned = [points.of(Outcome.OPEN)] * len(rows)
    for game in games if any(row.total for row in rows) else ():
        earned[game.first - 1] += points.of(game.first_outcome)
        earned[game.second - 1] += points.of(game.second_outcome)
    return [
        f"{row.name} has {exact(own)}, not {quoted(row.total)}"
        for row, own in zip(rows, earned, strict=True)
        if row.total and not _says(row.total, own)
    ]


def _says(total: str, points: Fraction) -> bool:
    try:
        return parse_number(mark(total).partition("/")[0]) == points  # 2.5/3
    except Refusal:
        return False
