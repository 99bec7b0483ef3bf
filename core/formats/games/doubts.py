"""What a list of games is refused for, or warned of, once its columns have their roles."""

import re
from collections.abc import Iterator, Mapping

from core.errors import Refusal
from core.formats.cells import in_row
from core.formats.columns import GAME_ROLES, letter
from core.formats.games.names import SIDES
from core.formats.games.results import find_result, is_number, is_two_sided
from core.formats.games.roles import (
    RESULTS,
    SCORES,
    has_colours,
    is_turned,
    kick_offs,
    places_of,
    winning_side,
)
from core.formats.games.table import Table
from core.formats.marks import is_mark
from core.typed import listed, quoted

NO_RESULTS = "No result is filled in, so every game is read as still to be played."
_TELLING = re.compile(
    "score|goal|result|winner|loser|opponent|status|^(?:home|away|visitor|white|black)(?:team|player)$"
)
_RULING = re.compile("postpon|award|abandon|forfeit|walkover|cancel", re.IGNORECASE)


def check(table: Table, roles: list[str], chosen: Mapping[int, str]) -> None:
    def fault(problem: str) -> Refusal:
        if chosen or not table.header:
            return Refusal(problem[0].upper() + problem[1:])
        return in_row(table.cells.numbers[table.start - 1], problem)

    missing = [role for role in SIDES if role not in roles]
    if missing and not chosen:
        raise fault("only one column is headed as a player's. Head the two like “Player 1” and “Player 2”.")
    if set(SCORES) & set(roles) and not _one_score_is_enough(table, roles):
        missing += [role for role in SCORES if role not in roles]
    if missing:
        wanted = listed((f"the {GAME_ROLES[role].lower()}" for role in missing), "or")
        raise fault(f"no column is read as {wanted}. Choose which it is.")
    if twice := next((role for role in roles if role and roles.count(role) > 1), None):
        both = listed(_name(table, at) for at in places_of(roles, twice))
        raise fault(f"two columns could be the {twice.replace('_', ' ')}: {both}. Keep one of them.")


def _one_score_is_enough(table: Table, roles: list[str]) -> bool:
    """If it is the first side's, holds 1, ½ and 0, and shares its heading with no other column."""
    if "first_score" not in roles:
        return False
    at = roles.index("first_score")
    heading = table.labels[at]
    is_alone = not heading or table.labels.count(heading) == 1
    return is_alone and "goals" not in heading and all(map(find_result, table.sample(at)))


def doubts(table: Table, roles: list[str], chosen: Mapping[int, str]) -> Iterator[str]:
    if table.doubt and not (chosen and any(table.guess)):
        yield table.doubt
    if kick_offs(table, roles):
        yield "A time such as 15:30 among the scores is read as a game still to be played."
    if unread := " ".join(_on_what_is_not_read(table, roles, chosen)):
        yield unread
    results = places_of(roles, *RESULTS)
    first, second = map(roles.index, SIDES)
    cells = [cell for at in results if roles[at] in ("result", "score") for cell in table.sample(at)]
    if (second < first or is_turned(table, roles)) and any(
        is_two_sided(cell) or is_mark(cell) for cell in cells
    ):
        yield (
            f"Results are read from the side of {_name(table, first)}: "
            "1-0 is a win for the name in that column."
        )
    points = [cell for at in results if roles[at] in SCORES and at not in chosen for cell in table.sample(at)]
    if has_colours(table) and len(results) == 2 and not all(map(is_mark, points)):
        yield "The scores beside the names are read as those of the game, and not as points so far."


def _on_what_is_not_read(table: Table, roles: list[str], chosen: Mapping[int, str]) -> Iterator[str]:
    results = places_of(roles, *RESULTS)
    if not results and not winning_side(table, roles, chosen):
        yield "No column is headed Result, or chosen for it, so every game is read as still to be played."
    elif results and not any(table.sample(at) for at in results):
        yield NO_RESULTS
    unread = (at for at in places_of(roles, "") if at not in chosen and table.sample(at))
    if names := listed((_name(table, at) for at in unread if _matters(table, roles, at)), most=6):
        yield f"Not read, though it may hold results, scores or players: {names}."


def _matters(table: Table, roles: list[str], at: int) -> bool:
    """Whether a column looks like a result, a score or a side."""
    cells = table.sample(at)
    if table.guess[at] in ("either", "full_time", *SIDES, *RESULTS) or _TELLING.search(table.labels[at]):
        return True
    if table.labels[at] != "evidence" and table.has(at, _RULING.search):
        return True
    if 2 * sum(map(is_number, cells)) > len(cells):
        return _lacks_a_score(table, roles, at) and all(len(cell) < 4 for cell in cells)
    players = {name for side in SIDES for name in table.sample(roles.index(side))}
    return 2 * sum(cell in players or _tells_a_result(cell) for cell in cells) > len(cells)


def _tells_a_result(cell: str) -> bool:
    """A dash or the time of day does not count, though `find_result` reads those too."""
    return bool(find_result(cell)) and not re.fullmatch(r"[-.?*]|\d\d?:[0-5][05]", cell)


def _lacks_a_score(table: Table, roles: list[str], at: int) -> bool:
    """Numbers are mostly boards or ratings, but not where the result is missing or may be half of a score."""
    results = places_of(roles, *RESULTS)
    if re.match("board|bo$|table|no$|id$|game$|match$", table.labels[at]) or len(results) > 1:
        return False
    return not results or (bool(table.sample(results[0])) and table.holds_numbers(results[0]))


def _name(table: Table, at: int) -> str:
    heading = table.headings[at]
    if heading and table.headings.count(heading) == 1:
        return quoted(heading)
    return f"{quoted(heading)} in column {letter(at)}" if heading else f"column {letter(at)}"
