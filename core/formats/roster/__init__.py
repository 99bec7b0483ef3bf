"""A roster: names, each perhaps with a Discord user, a rating, an in-game name and a team."""

from msgspec import Struct

from core.errors import Refusal
from core.formats.cells import SPACES, Cells, trimmed
from core.formats.columns import GAME_ROLES, Choice, Column, Header, by_index, label
from core.formats.roster import bare, headings
from core.formats.roster.rows import RosterRow, read_rows
from core.typed import listed, quoted

__all__ = ["FaultyRoster", "Roster", "RosterRow", "read_bare_roster", "read_roster"]

_TOTALS = "This is a table of totals, without games"


class Roster(Struct, frozen=True):
    rows: tuple[RosterRow, ...]
    warnings: tuple[str, ...] = ()
    columns: tuple[Column, ...] = ()
    totals: bool = False  # it was read from standings

    @property
    def why_no_standings(self) -> str:
        what = (
            f"{_TOTALS}, and tie-breaks need to know who met whom. As a roster, it"
            if self.totals
            else "This looks like a roster: it has names, but no results. A roster"
        )
        return (
            f"{what} goes to /league import. For standings, give a TRF file, a crosstable or a list of games."
        )


class FaultyRoster(Refusal):
    """Its columns were understood, but a row was not."""

    def __init__(self, problem: str, columns: tuple[Column, ...]) -> None:
        super().__init__(problem)
        self.columns = columns


def read_roster(cells: Cells, choice: Choice) -> Roster | None:
    """One under a header, or any table whose columns are chosen as a roster's."""
    if GAME_ROLES.keys() & choice.values():
        return None
    if header := headings.find_header(cells):
        if headings.ranks_teams(header) and not choice:
            raise Refusal(
                "These are the standings of teams, without their players or games. "
                "Give the league's JSON or TRF, or a roster with a Name and a Team column."
            )
        if len(trimmed(header.labels)) == 1 or cells.separator == SPACES:
            return _bare(cells, cells.numbers[header.at], choice)
        return _by_columns(header, cells, choice)
    if not choice:
        return None
    if header := headings.unknown_header(cells, choice):
        return _by_columns(header, cells, choice)
    blank = [""] * max((len(trimmed(row)) for row in cells.rows), default=0)
    return _without_header(_bare(cells, 0, choice) or _by_columns(Header(-1, blank, blank), cells, choice))


def read_bare_roster(cells: Cells) -> Roster | None:
    """Nearly any text could be one, so it takes two rows, and says how it read them."""
    headings.check_for_names(cells)
    roster = _bare(cells, 0, {}) if len(cells.rows) > 1 else None
    return roster and _without_header(roster)


def _without_header(roster: Roster) -> Roster:
    first = quoted(roster.rows[0].name)
    doubt = f"There is no header, so every row is read as a player, from {first} on. Check the names."
    return Roster(roster.rows, (doubt, *roster.warnings), roster.columns)


def _bare(cells: Cells, below: int, choice: Choice) -> Roster | None:
    if (typed := bare.taken_apart(cells, below)) is None:
        return None
    header, cells = bare.as_table(cells, typed)
    if choice:
        return _by_columns(header, cells, choice)
    warnings: list[str] = []
    rows = read_rows(typed, warnings)
    return Roster(rows, tuple(warnings), _columns(header, cells, dict(enumerate(header.roles))))


def _by_columns(header: Header, cells: Cells, choice: Choice) -> Roster:
    chosen = by_index(choice, header.labels[: len(header.roles)])
    used = headings.columns_by_role(header, chosen, cells.numbers[header.at] if cells.numbers else 0)
    if "name" not in used:
        raise Refusal("No column is taken for the names. Choose one as Name.")
    typed = []
    for number, row in header.body(cells):
        own = {role: " ".join(row[at] for at in places).strip() for role, places in used.items()}
        if any(own.values()):
            typed.append((number, own))
    roles = {at: role for role, places in used.items() for at in places}
    totals = headings.has_totals(header)
    unused = listed(
        quoted(heading)
        for at, heading in enumerate(header.labels)
        if label(heading) and at not in roles | chosen
    )
    warnings = []
    if unused and not headings.is_own_export(header):
        lead = f"{_TOTALS}, so only its players are read. " if totals else ""
        warnings.append(f"{lead}These columns are not read: {unused}.")
    columns = _columns(header, cells, roles)
    try:
        rows = read_rows(typed, warnings, headings.is_form(header))
    except Refusal as refusal:
        raise FaultyRoster(str(refusal), columns) from None
    return Roster(rows, tuple(warnings), columns, totals)


def _columns(header: Header, cells: Cells, roles: dict[int, str]) -> tuple[Column, ...]:
    examples: dict[int, str] = {}
    for row in reversed(cells.rows[header.at + 1 :]):
        examples.update((at, cell) for at, cell in enumerate(row) if cell)
    found = [
        Column(heading, examples.get(at, ""), roles.get(at, ""))
        for at, heading in enumerate(header.labels[: len(header.roles)])
    ]
    while found and found[-1] == Column("", ""):
        found.pop()
    return tuple(found)
