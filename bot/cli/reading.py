"""The file that a command is given, and the options for reading it."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.cli.printing import printable, warn
from core import limits
from core.errors import Refusal

if TYPE_CHECKING:
    from core.tournament import Tournament

file_argument = click.argument("file", type=click.Path(path_type=Path, readable=False))
columns_option = click.option(
    "--columns",
    metavar="ROLES",
    help="What a table's columns are, by heading, letter or number, like first=Away,second=Home,result=D.",
)
sheet_option = click.option("--sheet", metavar="NAME", help="Which sheet of a workbook.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, with exact values.")
tiebreaks_option = click.option("--tiebreaks", metavar="LIST", help="The order after points, like BH/C1,SB.")
points_option = click.option(
    "--points", metavar="W,D,L", help="Points for a win, a draw and a loss, like 3,1,0."
)


def read(file: Path, columns: str | None, sheet: str | None) -> "Tournament":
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
    found = reading.found
    roles = ", ".join(described(reading.columns))
    if found is None or isinstance(found, Roster):
        problem = found.why_no_standings if found else reading.problem
        hint = ""
        if len(reading.columns) > 2:
            now = f" (now {roles})" if roles else ""
            hint = f" If the columns were misread, give --columns{now}."
        raise Refusal(f"{printable(str(file))}: {problem}{hint}")
    if choice:
        warn([f"The columns are read as {roles}."])
    return found
