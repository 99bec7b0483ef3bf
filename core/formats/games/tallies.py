"""Columns with one more number for both sides: “Home tries” and “Away tries”, or “Tries” with 3-1."""

import re
from collections.abc import Container, Iterator

from msgspec.structs import replace

from core.formats.columns import label
from core.formats.games.names import SIDES
from core.formats.games.results import find_result
from core.formats.games.roles import ONE, RESULTS, TWO, is_turned, places_of
from core.formats.games.table import Table
from core.tournament import Game, Tally, Tournament
from core.typed import listed, quoted

ROLE = "tally "  # and then first, second or both, and the name
_SIDED = {
    side: re.compile(rf"{words}(?:team|player)?(?:tally)?(.+)|(.+?){words}")
    for side, words in (("first", ONE), ("second", TWO))
}
_NO_TALLY = re.compile(
    "rating|rtg|elo|id$|no$|nr$|number|rank|seed|pts$|points$|date|time|year|season|odds|^ht|half|kick|start|clock"
)


def with_tallies(table: Table, roles: list[str], chosen: Container[int]) -> list[str]:
    """The roles, with one for each column that has no other and may be a tally."""
    free = [
        at
        for at, role in enumerate(roles)
        if not (role or at in chosen) and table.labels[at] and table.sample(at)
    ]
    sided = {
        (found[1] or found[2], side): at
        for at in free
        for side, pattern in _SIDED.items()
        if (found := pattern.fullmatch(table.labels[at])) and table.holds_numbers(at)
    }
    sides = dict(zip(SIDES, SIDES[::-1] if is_turned(table, roles) else SIDES, strict=True))
    named = {
        at: f"{sides[side]} {name}"
        for (name, side), at in sided.items()
        if all((name, one) in sided for one in SIDES)
    }
    if places_of(roles, *RESULTS):
        named |= {at: f"both {table.labels[at]}" for at in free if _holds_pairs(table, at)}
    return [
        ROLE + named[at] if at in named and not _NO_TALLY.search(named[at].partition(" ")[2]) else role
        for at, role in enumerate(roles)
    ]


def _holds_pairs(table: Table, at: int) -> bool:
    cells = table.sample(at)
    return not table.guess[at] and all(re.fullmatch(r"\d{1,3} ?(?:[-–]|to) ?\d{1,3}", cell) for cell in cells)


def tallies_in(cells: dict[str, str]) -> tuple[Tally, ...]:
    """One that cannot be read is left out. The standings then say so, if it counts."""
    found = []
    for role, own in cells.items():
        kind, _, name = role.removeprefix(ROLE).partition(" ")
        if role.startswith(ROLE) and kind != "second":
            pair = own if kind == "both" else f"{own}-{cells.get(f'{ROLE}second {name}', '')}"
            if (result := find_result(pair)) and result.score:
                found.append(Tally(name, result.score.first, result.score.second))
    return tuple(found)


def counting(tournament: Tournament, names: tuple[str, ...]) -> Tournament:
    """With only those tallies, under those names. A heading gives one in small letters, without spaces."""
    known = {label(name): name for name in names}

    def own(game: Game) -> Game:
        given = {label(tally.name): tally for tally in game.tallies}
        kept = tuple(replace(given[key], name=name) for key, name in known.items() if key in given)
        return replace(game, tallies=kept) if game.tallies else game

    return replace(tournament, tallies=names, games=tuple(map(own, tournament.games)))


def misfits(tournament: Tournament, names: tuple[str, ...]) -> Iterator[str]:
    """Warnings, where the file's tallies are not those that count."""
    found = dict.fromkeys(tally.name for game in tournament.games for tally in game.tallies)
    if unread := listed(quoted(name) for name in found if name not in map(label, names)):
        yield f"Not read: {unread}. To count such numbers, name them as tallies first."
    for name in names if any(game.first_outcome.played for game in tournament.games) else ():
        if label(name) not in found:
            yield f"The file has no {name}. Give each side a column, like “Home {name}” and “Away {name}”."
