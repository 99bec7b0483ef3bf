"""A workbook with a sheet for each round, as one list of games."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from core import limits
from core.formats.cells import Cells, cell_at
from core.formats.columns import Choice
from core.formats.games import GameList
from core.formats.tables import Reading, read_table
from core.tournament import Outcome, Tournament
from core.typed import folded, listed, quoted

_ROUND = re.compile(r"(?:r|rd|rnd|round|runde|ronde|ronda|wk|week|matchday)[\s.#_-]*([1-9]\d?\d?|0[1-9])\b.*")
_HEADER_ROWS = 50

Rounds = dict[str, tuple[int, Reading]]  # by sheet: its round, and how it reads by itself


class _Game(NamedTuple):
    """Players go by name, since each sheet numbers them afresh."""

    players: tuple[str, str]
    round: int
    first_won: bool


def read_sheet(name: str, cells: Cells, choice: Choice) -> Reading:
    """A list without rounds has the one that its sheet is named after."""
    reading, number = read_table(cells, choice), _number(name)
    if not number or (reading.found and not _lacks_rounds(reading)):
        return reading
    return _as_round(number, cells, choice)


def round_sheets(read: Mapping[str, Reading], tables: Mapping[str, Cells], choice: Choice) -> Rounds:
    """The sheets that are a round each, if several are."""
    if len(named := _by_name(read)) > 1:
        return named
    lists = (name for name in read if _lacks_rounds(read[name]))
    found = {name: (at, _as_round(at, tables[name], choice)) for at, name in enumerate(lists, 1)}
    games = [it for _, reading in found.values() if (it := _games(reading.found))]
    pairings = {frozenset(game.players for game in sheet) for sheet in games}
    players = [{side for game in sheet for side in game.players} for sheet in games]
    # Divisions share no players, and a copy or a sheet of fixtures has the pairs of its results.
    are_apart = len(pairings) == len(games) > 1 and not any(
        own < other for own in pairings for other in pairings
    )
    return found if are_apart and all(players[0] & others for others in players) else {}


def _number(name: str) -> int:
    found = _ROUND.fullmatch(folded(name))
    return int(found[1]) if found else 0


def _lacks_rounds(reading: Reading) -> bool:
    roles = {column.role for column in reading.columns}
    if reading.found and len({game.round for game in _games(reading.found)}) != 1:
        return False
    return {"first", "second"} <= roles and "round" not in roles


def _as_round(number: int, cells: Cells, choice: Choice) -> Reading:
    return read_table(Cells.of([(0, [f"Round {number}"]), *cells.numbered()]), choice)


def _by_name(read: Mapping[str, Reading]) -> Rounds:
    """Leave out the likes of “Round 2 standings” beside “Round 2”, and sheets that hold other rounds."""
    named = {name: number for name in sorted(read, key=_number) if (number := _number(name))}
    lists = {name for name in named if isinstance(read[name].found, GameList)}
    if any(game.round != named[name] for name in lists for game in _games(read[name].found)):
        return {}
    taken = {named[name] for name in lists}
    kept = (name for name in named if name in lists or not (read[name].found or named[name] in taken))
    return {name: (named[name], read[name]) for name in kept}


def read_rounds(rounds: Rounds, tables: Mapping[str, Cells], choice: Choice) -> Reading:
    """Joins the sheets. Their separate readings say which has a fault, and must give the same games."""
    for name, (_, reading) in rounds.items():
        only_a_header = name in tables and len(tables[name].rows) < 2
        if reading.problem and not only_a_header:
            return replace(reading, sheet=name)
    rounds = {name: pair for name, pair in rounds.items() if pair[1].found}
    if sum(len(row) for name in rounds for row in tables[name].rows) > limits.TABLE_CELLS:
        return Reading(None, str(limits.too_large("cells", limits.TABLE_CELLS)))
    joined = read_table(Cells.of(_joined(rounds, tables)), choice)
    names = listed(map(quoted, rounds))
    apart = Counter(game for _, reading in rounds.values() for game in _games(reading.found))
    if joined.problem or Counter(_games(joined.found)) != apart:
        cause = joined.problem or "Give them the same headings, or choose one."
        return replace(joined, found=None, problem=f"The sheets {names} do not read as one list. {cause}")
    numbers = listed(str(number) for number, _ in rounds.values())
    return joined.warned([f"The sheets {names} are read as one list, as rounds {numbers}."])


def _joined(rounds: Rounds, tables: Mapping[str, Cells]) -> Iterator[tuple[int, list[str]]]:
    """Each sheet's games below “Round N”, with the first sheet's header and in its order of columns."""
    order: list[str] = []
    for name, (number, reading) in rounds.items():
        cells, headings = tables[name], [folded(column.heading) for column in reading.columns]
        filled = {*headings} - {""}
        tops = enumerate(cells.rows[:_HEADER_ROWS], 1)
        below = next((at for at, row in tops if filled and filled <= {*map(folded, row)}), 0)
        header = [*map(folded, cells.rows[below - 1])] if below else []
        yield cells.numbers[0], [f"Round {number}"]
        if below and not order:
            order = header
            yield cells.numbers[below - 1], cells.rows[below - 1]
        places = _places(header, order)
        for at, row in cells.numbered(below):
            yield at, [cell_at(row, place) for place in places] if places else row


def _places(header: list[str], order: list[str]) -> list[int]:
    """Where each of the first sheet's columns is, if this sheet has moved them."""
    named = [heading for heading in order if heading]
    if header == order or len({*named}) < len(named) or not {*named} <= {*header}:
        return []
    return [header.index(heading) if heading else limits.TABLE_COLUMNS for heading in order]


def _games(found: object) -> list[_Game]:
    if not isinstance(found, Tournament):
        return []
    names = {player.number: folded(player.name) for player in found.players}
    return [
        _Game((names[game.first], names[game.second]), game.round, game.first_outcome is Outcome.WIN)
        for game in found.games
    ]
