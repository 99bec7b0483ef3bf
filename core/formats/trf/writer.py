"""A tournament as TRF-2026, in ASCII so that no reader can lose the columns."""

from collections import defaultdict
from collections.abc import Iterator

from core import limits
from core.formats.trf.fields import (
    NAME_WIDTH,
    adjustment_fields,
    ascii_text,
    name_field,
    number_field,
    rating_field,
)
from core.formats.trf.notes import notes
from core.formats.trf.points import fits_162, point_lines
from core.formats.trf.results import letters_of
from core.formats.written import Written
from core.scoring import Standings, standings
from core.tournament import Format, Outcome, Tournament

_KINDS = {
    Format.SWISS: ("Individual: Swiss-System", "CUSTOM_SWISS"),
    Format.ROUND_ROBIN: ("Individual: Round Robin", "CUSTOM_ROUNDROBIN"),
}
_ALONE = {
    Outcome.WIN: "F",
    Outcome.FORFEIT_WIN: "F",
    Outcome.FULL_BYE: "F",
    Outcome.DRAW: "H",
    Outcome.HALF_BYE: "H",
    Outcome.PAIRING_BYE: "U",
}


def write_trf(tournament: Tournament) -> Written:
    table = standings(tournament)
    lines = [
        *_header(tournament, table),
        *_players(tournament, table),
        *_booked_byes(tournament),
        *_forbidden_pairs(tournament),
        *_adjustments(tournament),
    ]
    return Written("".join(f"{line}\r\n" for line in lines).encode("ascii"), notes(tournament, table))


def _header(tournament: Tournament, table: Standings) -> Iterator[str]:
    kind, code = _KINDS[tournament.format]
    yield f"012 {ascii_text(tournament.name)}"
    yield f"062 {len(tournament.players)}"
    yield f"092 {kind}"
    if tournament.planned_rounds:
        yield f"142 {tournament.planned_rounds}"
    yield f"152 {'W' if tournament.top_seed_white else 'B'}"
    yield from point_lines(tournament.points)
    yield f"192 {code}"
    yield "212 " + ",".join(["PTS", *(tiebreak.code for tiebreak in table.tiebreaks)])


def _players(tournament: Tournament, table: Standings) -> Iterator[str]:
    rows, cells = {row.number: row for row in table}, _cells(tournament)
    # gacrux refuses totals that record 162 does not explain, but takes blank ones.
    with_totals = fits_162(tournament.points)
    for player in tournament.players:
        row, own = rows[player.number], cells[player.number]
        total = number_field(row.points) if with_totals else ""
        yield (
            f"001 {player.number:4}      {name_field(player):{NAME_WIDTH}} {rating_field(player):>4}"
            f"{total:>32} {row.rank:4}"
        ) + "".join(f"  {own.get(round_, ''):8}" for round_ in range(1, max(own, default=0) + 1))


def _cells(tournament: Tournament) -> defaultdict[int, dict[int, str]]:
    """By player and round. An absence has none, and stays blank."""
    cells: defaultdict[int, dict[int, str]] = defaultdict(dict)
    for game in tournament.games:
        if letters := letters_of(game):
            cells[game.first][game.round] = f"{game.second:4} w {letters[0]}"
            cells[game.second][game.round] = f"{game.first:4} b {letters[1]}"
        else:
            cells[game.first][game.round] = _bye_cell(game.first_outcome)
            cells[game.second][game.round] = _bye_cell(game.second_outcome)
    for bye in tournament.byes:
        if bye.round <= tournament.rounds or bye.outcome is Outcome.PAIRING_BYE:
            cells[bye.player][bye.round] = _bye_cell(bye.outcome)
    return cells


def _bye_cell(outcome: Outcome) -> str:
    return f"0000 - {_ALONE.get(outcome, 'Z')}"


def _booked_byes(tournament: Tournament) -> Iterator[str]:
    """Off the player lines, where gacrux would want their points counted already."""
    coming = tournament.rounds + 1
    letters = {}
    if tournament.format is Format.SWISS and coming <= (tournament.planned_rounds or limits.ROUNDS):
        letters = {(coming, player.number): "Z" for player in tournament.players if player.withdrawn}
    for bye in tournament.byes:
        if bye.round >= coming and bye.outcome is not Outcome.PAIRING_BYE:
            letters[bye.round, bye.player] = _ALONE.get(bye.outcome, "Z")
    lines: defaultdict[tuple[int, str], str] = defaultdict(str)
    for (round_, number), letter in sorted(letters.items()):
        lines[round_, letter] += f" {number:4}"
    for (round_, letter), numbers in lines.items():
        yield f"240 {letter} {round_:03}{numbers}"


def _forbidden_pairs(tournament: Tournament) -> Iterator[str]:
    for one, other in tournament.forbidden:
        yield f"260 001 {tournament.planned_rounds or limits.ROUNDS:03} {one:4} {other:4}"


def _adjustments(tournament: Tournament) -> Iterator[str]:
    """Round 999 makes them count in the standings, but not in tie-breaks or pairing."""
    for player in tournament.players:
        if player.adjustment:
            for points in adjustment_fields(player.adjustment):
                yield f"299{points:>14}  999 {player.number:4}"
