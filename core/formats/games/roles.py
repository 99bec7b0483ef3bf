"""What each column of a list of games is for, by its heading, its cells and the moderator's choice."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction

from core.formats.columns import GAME_ROLES
from core.formats.games.names import SIDES
from core.formats.games.results import find_result, is_number, is_two_sided
from core.formats.games.rounds import is_day
from core.formats.games.table import Table
from core.formats.marks import is_mark, is_plain, mark

ONE = "(?:white|home|hosts?|heim|first|(?:player|team|p)[1a])"
TWO = "(?:black|away|guests?|gast|second|opponent|visitors?|(?:player|team|p)[2b])"
_GOALS = "(?:score|goals|games|wins|result)"
HEADINGS = {
    "round": "(?:round|rd|rnd|r|week|matchday|runde|ronde|ronda)(?:no|nr|number)?",
    "date": "(?:match|game)?date(?:time|played)?",
    "first": f"{ONE}(?:player|team|neutral)?(?:name)?|name[1a]|weiss|blancs|blancas",
    "second": f"{TWO}(?:player|team|neutral)?(?:name)?|name[2b]|schwarz|noirs|negras",
    "result": "results?|res|outcome|ergebnis|r[eé]sultat|resultado",
    "winner": "winner|sieger",
    "loser": "loser|verlierer",
    "score": f"(?:final|match)?{_GOALS}",
    "first_score": f"{ONE}(?:team)?{_GOALS}|{_GOALS}(?:[1a]|{ONE})|(?:ft)?hg",
    "second_score": f"{TWO}(?:team)?{_GOALS}|{_GOALS}(?:[2b]|{TWO})|their{_GOALS}|(?:ft)?ag",
    "drawn": "draws|drawngames",
    "first_number": "(?:first|white)number",
    "second_number": "(?:second|black)number",
    "colour": "colou?r",
    # These have a role only if no other column has it.
    "either": "player|team|name",
    "full_time": "ftr?",
    "points": "pts|points|(?:player|team)score",
}
SCORES = ("first_score", "second_score")
FATES = ("winner", "loser")
RESULTS = ("result", *FATES, "score", *SCORES)
KICK_OFF = re.compile(r"^(?:1\d|2[0-3]):[0-5][05]$")
_UNLIKE_A_TIME = re.compile(r"\d-\d|^\d:\d$")
_SPARE = ("either", "full_time", "points")


def with_sides(found: list[str], labels: list[str]) -> list[str]:
    """“Player, Opponent” and “Team, Team” go by their order. Beside a player, a team is no side."""
    roles, sides = list(found), places_of(found, *SIDES)
    hosts = [at for at in sides if labels[at].startswith(("host", "guest"))]
    for at in hosts if len(hosts) != 2 or hosts != sides else ():  # alone, a host is where it was played
        roles[at] = ""
    for side in SIDES:
        places = places_of(roles, side)
        if any("team" not in labels[at] for at in places):
            for at in places:
                if "team" in labels[at]:
                    roles[at] = ""
    missing = [side for side in SIDES if side not in roles]
    alike = [
        [at for at in places_of(roles, "either") if labels[at] == word] for word in ("player", "name", "team")
    ]
    for side, at in zip(missing, max(alike, key=lambda places: min(len(places), len(missing))), strict=False):
        roles[at] = side
    return roles


def settled(table: Table, chosen: Mapping[int, str]) -> list[str]:
    """A role for each column, or "". Results are from the side of the one that is `first`."""
    roles = _with_choice(table, chosen)
    free = [at for at in range(len(roles)) if at not in chosen]
    if not places_of(roles, *SIDES) and sorted(role for role in roles if role in FATES) == sorted(FATES):
        for at, side in zip(places_of(roles, *FATES), SIDES, strict=True):
            roles[at] = side
    if is_turned(table, roles):  # “Home score” stays with “Home”
        for at in free:
            if roles[at].endswith(("_score", "_number")):
                roles[at] = _other_side(roles[at])
    for at in free:
        cells = table.sample(at)
        if roles[at] == "full_time" and not places_of(roles, "result", "score"):
            roles[at] = "result"
        elif roles[at] == "round" and cells and all(map(is_day, cells)):
            roles[at] = "date"
        if roles[at] == "date" and roles.index("date") < at:
            roles[at] = ""
    if all(side in roles for side in SIDES):
        _pair_scores(table, roles, free)
        _drop_other_scores(table, roles, free)
    return [
        role if role in GAME_ROLES or (at in free and role not in _SPARE) else ""
        for at, role in enumerate(roles)
    ]


def _with_choice(table: Table, chosen: Mapping[int, str]) -> list[str]:
    """The guessed roles, less those that a chosen column takes over."""
    roles, taken = table.guess, set(chosen.values())
    if taken.isdisjoint(SIDES) and _reads_from_the_left(table):
        roles = [_other_side(role) if role in SIDES else role for role in roles]
    if taken.issuperset(SCORES):
        taken.add("score")
    elif "score" in taken:
        taken.update(SCORES)
    return [chosen.get(at, "" if role in taken else role) for at, role in enumerate(roles)]


def winning_side(table: Table, roles: list[str], chosen: Mapping[int, str]) -> str | None:
    """In a list of winners and losers, whose columns are the sides."""
    return next(
        (roles[at] for at in places_of(roles, *SIDES) if "winner" in (chosen.get(at), table.guess[at])), None
    )


def kick_offs(table: Table, roles: list[str]) -> list[str]:
    """The roles under which 15:30 is a time, since the scores there look nothing like it."""
    return [
        roles[at]
        for at in places_of(roles, "result", "score")
        if table.has(at, KICK_OFF.match) and table.has(at, _UNLIKE_A_TIME.search)
    ]


def is_turned(table: Table, roles: list[str]) -> bool:
    """Whether the first side is the one headed Away or Black."""
    return any(
        role in SIDES and guess == _other_side(role) for role, guess in zip(roles, table.guess, strict=True)
    )


def has_colours(table: Table) -> bool:
    firsts = places_of(table.guess, "first")
    return any(table.labels[at].startswith(("white", "weiss", "blanc")) for at in firsts)


def places_of(roles: list[str], *wanted: str) -> list[int]:
    return [at for at, role in enumerate(roles) if role in wanted]


def _other_side(role: str) -> str:
    return role.replace("first", "second") if role.startswith("first") else role.replace("second", "first")


def _reads_from_the_left(table: Table) -> bool:
    """Under “Away, Home”, 7-3 is the away side's win. But 1-0 is White's wherever White stands."""
    sides = places_of(table.guess, *SIDES)
    if [table.guess[at] for at in sides] != ["second", "first"] or "first_number" in table.guess:
        return False
    results = places_of(table.guess, "result", "score", "full_time")
    if any(re.search(r"\bh(?:ome)?\W+a(?:way)?\b", table.headings[at].casefold()) for at in results):
        return False
    cells = [cell for at in results for cell in table.sample(at)]
    if has_colours(table):
        return any(
            result.score.first + result.score.second > 1
            for result in map(find_result, cells)
            if result and result.score
        )
    return not table.labels[sides[0]].startswith("opponent") and any(map(is_two_sided, cells))


def _pair_scores(table: Table, roles: list[str], free: list[int]) -> None:
    """Two columns of numbers that do not say whose they are go in the order of the sides."""
    missing = [role for role in SCORES if role not in roles]
    if roles.index("second") < roles.index("first"):
        missing.reverse()
    headed = ["score", "result"]
    if not places_of(roles, "result", "winner", "score") and not has_colours(table):
        headed.append("points")
    for role in headed:
        places = [at for at in places_of(roles, role) if at in free and _is_one_sided(table, at)]
        if len(places) == 1 and len(missing) == 2 and table.holds_numbers(places[0]):
            places += [at for at in _second_half(table, places[0]) if at in free]
        fewest = 2 if role == "result" else 1  # a lone Result column is no side's score
        if len(places) == len(missing) >= fewest:
            for at, score in zip(places, missing, strict=True):
                roles[at] = score
            return


def _is_one_sided(table: Table, at: int) -> bool:
    return table.holds_numbers(at) or all(is_number(cell) or is_mark(cell) for cell in table.sample(at))


def _second_half(table: Table, at: int) -> Iterator[int]:
    """The column under a heading that spans two, perhaps with a dash between them."""
    for other in range(at + 1, min(at + 3, len(table.headings))):
        cells = table.sample(other)
        if table.headings[other] or table.guess[other]:
            return
        if not {*map(mark, cells)} <= {"-", ":"}:
            alike = len(cells) == len(table.sample(at))
            if alike and table.holds_numbers(other) and all(len(mark(cell)) < 4 for cell in cells):
                yield other
            return


def _drop_other_scores(table: Table, roles: list[str], free: list[int]) -> None:
    """One side's score adds nothing to a result, and the points so far are not the game's."""
    places = places_of(roles, *SCORES)
    spare = len(places) == 1 and {"result", "winner", "score"} & set(roles)
    if set(places) <= set(free) and (spare or (len(places) == 2 and _are_running(table, roles))):
        for at in places:
            roles[at] = ""


def _are_running(table: Table, roles: list[str]) -> bool:
    """Whether the scores are points so far: nobody's falls, and they start at 0 or misfit the results."""
    if not set(SCORES) <= set(roles):
        return False
    if re.search("goals|games|wins|^ft|^[ha]g$", table.labels[roles.index("first_score")]):
        return False
    latest: dict[str, Fraction] = {}
    starts, misfits = [], 0
    for row in table.rows():
        cells = dict(zip(roles, row, strict=False))
        texts = [mark(cells.get(role, "")) for role in SCORES]
        result = find_result("-".join(texts))
        if not result or not result.score:
            continue
        for side, points in zip(SIDES, (result.score.first, result.score.second), strict=True):
            if (name := cells.get(side, "")) not in latest:
                starts.append(points == 0)
            elif points < latest[name]:
                return False
            latest[name] = points
        said = find_result(cells.get("result", "")) if "result" in roles else None
        unplayed = not cells.get("result") and (is_plain(result.score) or not has_colours(table))
        if said and said.sides != result.sides and not unplayed:
            misfits += 1
    return misfits > 1 or (bool(starts) and 5 * sum(starts) >= 4 * len(starts))
