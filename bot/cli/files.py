"""`roundkeeper standings` and `roundkeeper pair`: a tournament file in, a table or JSON out."""

import json
import re
import sys
import textwrap
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from core import limits
from core.errors import Refusal

if TYPE_CHECKING:
    from core.pairing import Pairing
    from core.scoring import Explanation, Standings
    from core.tournament import Tournament

# Control characters, and those that break a line or turn its direction.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")

_file = click.argument("file", type=click.Path(path_type=Path, readable=False))
_columns_option = click.option(
    "--columns",
    metavar="ROLES",
    help="What a table's columns are, by heading, letter or number, like first=Away,second=Home,result=D.",
)
_sheet = click.option("--sheet", metavar="NAME", help="Which sheet of a workbook.")
_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, with exact values.")


@click.command()
@_file
@click.option("--format", "kind", type=click.Choice(["swiss", "round-robin"]), help="Whose rules apply.")
@click.option("--tiebreaks", metavar="LIST", help="The order after points, like BH/C1,SB.")
@click.option("--points", metavar="W,D,L", help="Points for a win, a draw and a loss, like 3,1,0.")
@click.option("--after-round", type=int, metavar="K", help="Count only the first K rounds.")
@click.option(
    "--unplayed", metavar="RULE", help="Byes and forfeits: fide, exclude, zero, average or manual:N."
)
@click.option(
    "--why", type=int, metavar="NUMBER", help="Explain the rank of the player with this start number."
)
@_columns_option
@_sheet
@_json
def standings(
    file: Path,
    kind: str | None,
    tiebreaks: str | None,
    points: str | None,
    after_round: int | None,
    unplayed: str | None,
    why: int | None,
    columns: str | None,
    sheet: str | None,
    as_json: bool,
) -> None:
    """Rank the players in a TRF or PGN file, a crosstable or a list of games. Options override the file."""
    from msgspec.structs import replace

    from core import scoring
    from core.tournament import Format, Points, Unplayed

    tournament = _read(file, columns, sheet)
    if kind is not None:
        tournament = replace(tournament, format=Format(kind))
    if points is not None:
        tournament = replace(tournament, points=Points.parse(points))
    if unplayed is not None:
        tournament = replace(tournament, house=replace(tournament.house, unplayed=Unplayed.parse(unplayed)))
    if after_round is not None:
        tournament = tournament.after_round(after_round)
    table = scoring.standings(tournament, None if tiebreaks is None else [tiebreaks])
    explanation = () if why is None else scoring.explain(table, why)
    warnings = [*tournament.warnings, *table.warnings]
    if table.provisional:
        warnings.append("Some games are still open, so the standings are provisional.")
    _warn(warnings)
    if as_json:
        _print([_standings_json(table, explanation)])
    else:
        _print(_explanation_text(explanation) if explanation else _standings_text(tournament, table))


@click.command()
@_file
@click.option(
    "--engine",
    type=click.Choice(["swiss", "dutch"]),
    default="swiss",
    help="Roundkeeper's own pairer (the default), or FIDE Dutch, which needs the dutch extra.",
)
@_columns_option
@_sheet
@_json
def pair(file: Path, engine: str, columns: str | None, sheet: str | None, as_json: bool) -> None:
    """Pair the next round of a Swiss in a TRF file or a list of games."""
    from core.formats import Grid
    from core.pairing import pair_round
    from core.tournament import Format

    tournament = _read(file, columns, sheet)
    if isinstance(tournament, Grid):
        raise Refusal("A results grid has no rounds, so there is no next one to pair. Give a Swiss.")
    if tournament.format is Format.ROUND_ROBIN:
        raise Refusal(
            "This is a round robin, whose games are all fixed at the start. Only a Swiss is paired."
        )
    pairing = _pair_dutch(tournament) if engine == "dutch" else pair_round(tournament)
    _warn([*tournament.warnings, *pairing.warnings])
    if pairing.round > (tournament.planned_rounds or pairing.round):
        _warn([f"The file plans {tournament.planned_rounds} rounds; this is round {pairing.round}."])
    if as_json:
        games = [{"first": first, "second": second} for first, second in pairing.games]
        document = {
            "round": pairing.round,
            "games": games,
            "bye": pairing.bye,
            "rematches": pairing.rematches,
        }
        _print([json.dumps(document)])
        return
    names = {player.number: f"{player.name} ({player.number})" for player in tournament.players}
    boards = [
        (str(board), f"{names[first]} - {names[second]}")
        for board, (first, second) in enumerate(pairing.games, 1)
    ]
    bye = [] if pairing.bye is None else [("Bye", names[pairing.bye])]
    _print([f"Round {pairing.round}", "", *_columns([("Board", "White - Black"), *boards, *bye])])


def printable(text: str) -> str:
    """Text from a file must not be able to steer the terminal."""
    return _UNPRINTABLE.sub("?", text)


def _pair_dutch(tournament: "Tournament") -> "Pairing":
    """In a worker, which is stopped at its time limit."""
    import asyncio

    from bot.worker import Worker, WorkerFailed
    from core.pairing import pair_dutch

    async def run() -> "Pairing":
        # Ctrl-C does not reach the worker's own session.
        with closing(Worker()) as worker:
            return await worker.run(pair_dutch, tournament)

    try:
        return asyncio.run(run())
    except WorkerFailed as failure:
        raise Refusal(f"{failure} The default pairer, swiss, can pair this round instead.") from None


def _read(file: Path, columns: str | None, sheet: str | None) -> "Tournament":
    from core.formats import Roster, read_file
    from core.formats.columns import described, parse_choice

    choice = parse_choice(columns) if columns else None
    try:
        with file.open("rb") as stream:
            reading = read_file(stream.read(limits.FILE_BYTES + 1), choice, sheet)
    except OSError as error:
        raise Refusal(printable(f"Cannot read {file}: {error.strerror}.")) from None
    except Refusal as refusal:
        raise Refusal(f"{printable(str(file))}: {refusal}") from None
    found, roles = reading.found, ", ".join(described(reading.columns))
    if found is None or isinstance(found, Roster):
        hint = f" If the columns were misread, give --columns{f' (now {roles})' if roles else ''}."
        problem = found.why_no_standings if found else reading.problem
        raise Refusal(f"{printable(str(file))}: {problem}{hint * (len(reading.columns) > 2)}")
    if choice:
        _warn([f"The columns are read as {roles}."])
    return found


def _standings_json(table: "Standings", explanation: "Explanation") -> str:
    from msgspec import to_builtins

    from core.numbers import exact

    rows = [
        {
            "rank": row.rank,
            "number": row.number,
            "name": row.name,
            "points": exact(row.points),
            "tiebreaks": {
                code: None if value is None else exact(value) for code, value in row.values.items()
            },
            "marks": sorted(row.marks),
        }
        for row in table
    ]
    why = {"why": to_builtins(explanation)} if explanation else {}
    return json.dumps({"standings": rows, "provisional": table.provisional, **why})


def _explanation_text(explanation: "Explanation") -> list[str]:
    lines = []
    for section in explanation:
        lines += ["", section.title]
        for line in section.lines:
            lines += textwrap.wrap(printable(line), 80, initial_indent="  ", subsequent_indent="  ")
        if table := section.table:
            rows = [(*row, name) for row, name in zip(table.rows, table.names, strict=True)]
            lines += ["", *(f"  {row}".rstrip() for row in _columns([(*table.heads, ""), *rows]))]
    return lines[1:]


def _standings_text(tournament: "Tournament", table: "Standings") -> list[str]:
    from core.formats import Grid
    from core.numbers import rounded

    legend = {tiebreak.code: tiebreak for tiebreak in table.tiebreaks}
    rows = [
        (
            f"={row.rank}" if row.shared else str(row.rank),
            str(row.number),
            rounded(row.points),
            *(legend[code].show(value) for code, value in row.values.items()),
            f"{row.name} ({', '.join(sorted(row.marks))})" if row.marks else row.name,
        )
        for row in table
    ]
    title = tournament.name or "Standings"
    if not isinstance(tournament, Grid):
        title += f", after round {tournament.rounds}" if tournament.rounds else ", before round 1"
    lines = [
        title,
        "",
        *_columns([("Rank", "No", "Pts", *legend, "Name"), *rows]),
        "",
        *(f"{code}: {tiebreak.name}, {tiebreak.meaning}" for code, tiebreak in legend.items()),
    ]
    if any(row.shared for row in table):
        lines.append("=: a shared rank")
    return lines


def _columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Numbers to the right, and names last, where their width cannot move anything."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join([*map(str.rjust, row[:-1], widths), row[-1]]) for row in rows]


def _warn(warnings: Iterable[str]) -> None:
    for warning in dict.fromkeys(warnings):
        click.echo(f"warning: {printable(warning)}", err=True)


def _print(lines: Iterable[str]) -> None:
    # A name that the terminal's encoding lacks is not worth failing for.
    encoding = sys.stdout.encoding or "utf-8"
    click.echo("\n".join(map(printable, lines)).encode(encoding, "replace").decode(encoding))
