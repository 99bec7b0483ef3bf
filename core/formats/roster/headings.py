"""A roster's header, and what each of its columns is for."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from core.formats.cells import SPACES, Cells, cell_at, in_row, trimmed
from core.formats.columns import Choice, Header, headers, label
from core.typed import folded, listed, quoted

# The headings around the tie-breaks in standings that Roundkeeper wrote to be a roster.
STANDINGS_START = ("Rank", "Number", "Name", "Points")
STANDINGS_END = ("Rating", "Discord user")

_HEADINGS = {
    "name": "(?:full|player|display|participant)?names?|players?|participants?|entrants?"
    "|spieler(?:name)?|teilnehmer|nom(?:complet)?|joueurs?|nom(?:br)?e(?:completo)?|j[ou]gador(?:es)?",
    "team": "teams?(?:names?)?|mannschaft|[eé]quipe|equip[oa]",
    "given": "(?:first|given)name|forename|vorname|pr[eé]nom",
    "family": "(?:last|family)name|surname|nachname|nomdefamille|apellidos?|sobrenome",
    "id": "(?:discord|discorduser|user)id|mention|id(?:d[eo])?discord",
    "user": "discord(?:user)?(?:name|tag|handle|account)?|(?:pseudo|nom|usu[aá]rio)(?:d[eo])?discord",
    "handle": "user(?:name)?|handle|benutzername|nomdutilisateur|(?:nom(?:br)?ede)?usu[aá]rio",
    "game_name": "(?:in)?game(?:name|id)|ign|gamertag|spielname|spitzname|pseudo(?:enjeu)?|apodo|apelido",
    "rating": "(?:fide|player|classement)?(?:rating|elo)|rtg|rtng|mmr|dwz|wertung",
    "place": "no|nr|number|seed|rank",
}
# Beside the first heading, the second is only the other half of a name.
_HALVES = {
    "vorname": ("name", "family"),
    "pr[eé]nom": ("nom", "family"),
    "apellidos?": ("nombre", "given"),
    "sobrenome": ("nome", "given"),
}
_RATING_OR_RANK = re.compile("classement|clasificaci[oó]n|classifica[cç][aã]o")
# What a form's question asks for. The first that fits counts.
_QUESTIONS = {
    "": r"^(?:do|did|are|have|will|can|would)\b|\b(?:change|performance|average|opponent|parent|partner)",
    "user": r"\bdiscord\W+(?:user|name|id|tag|handle|account)"
    r"|(?:name|handle|id|your|on)\W+discord\W*(?:\(|$)",
    "rating": r"\b(?:rating|elo|mmr)\b",
    "game_name": r"\bin.?game\W+(?:user ?)?(?:name|id)|\b(?:ign|gamertag|user ?name)\b",
    "given": r"\byour first name",
    "family": r"\byour (?:last name|surname)",
    "name": r"\b(?:your|full|real|preferred|and last) (?:player )?name\b",
    "team": r"\byour team\S* name|\bname of your team",
}
_TOTALS = re.compile(r"(?:total|match)?(?:pts|points?|score)|total|punkte|w|wins|won|record")
_OF_TEAMS = re.compile(r"(?:MPvGP|[MG]PTS|EDE\w*|E[MG][MG]SB|SSSC|BC|TBR|BBE|\w+:[MG]P)\b")
_LONGEST_QUESTION = 200
_NAMING = (("name",), ("given", "family"), ("team",), ("game_name",), ("handle",))


def find_header(cells: Cells) -> Header | None:
    found = (header for header in _headers(cells) if _is_header(header, cells))
    return max(found, key=lambda header: len(header.known_roles), default=None)


def roster_roles(cells: Cells) -> set[str]:
    return set(header.roles) if (header := find_header(cells)) else set()


def check_for_names(cells: Cells) -> None:
    """Refuses a roster's header that has no column for the names."""
    for header in headers(cells, _HEADINGS):
        if {"id", "user", "handle", "rating"} & set(header.roles) and all(header.roles):
            raise in_row(cells.numbers[header.at], "a roster needs a column headed Name.")


def unknown_header(cells: Cells, choice: Choice) -> Header | None:
    """The row with a chosen heading, or else a first full row of words above figures."""
    chosen = {folded(column) for column in choice if not re.fullmatch(r"#?\d+|[a-zA-Z]", column)}
    for header in headers(cells, _HEADINGS):
        if chosen & set(map(folded, header.labels)):
            return header
    top = max(
        headers(cells, _HEADINGS), key=lambda header: (len(trimmed(header.labels)), -header.at), default=None
    )
    if top and cells.separator != SPACES and not _has_figure(top.labels):
        below = cells.rows[top.at + 1 :]
        if below and all(map(_has_figure, below[:5])):
            return top
    return None


def columns_by_role(header: Header, chosen: dict[int, str], row: int) -> dict[str, list[int]]:
    """Only a name can take several columns. `row` is the header's number."""
    roles = ["" if at in chosen else role for at, role in enumerate(header.roles)]

    def places(role: str) -> list[int]:
        return [at for at, own in enumerate(roles) if own == role]

    used: dict[str, list[int]] = {}
    for at, role in sorted(chosen.items()):
        used.setdefault(role, []).append(at)
    for role in ("name", "rating"):
        if role not in used and len(places(role)) > 1:
            both = listed(quoted(header.labels[at]) for at in places(role))
            raise in_row(row, f"{both} could each be the {role}. Keep one of them.")
    naming = next((naming for naming in _NAMING if all(map(places, naming))), ())
    used.setdefault("name", [places(role)[0] for role in naming])
    # “Username” is the Discord user, unless another column is.
    for role, kinds in (
        ("user", ("id", "user", "handle")),
        ("game_name", ("game_name", "handle")),
        ("rating", ("rating",)),
        ("team", ("team",)),
    ):
        taken = {at for own in used.values() for at in own}
        used.setdefault(role, [at for kind in kinds for at in places(kind) if at not in taken][:1])
    return {role: own if role == "name" else own[:1] for role, own in used.items() if role and own}


def has_totals(header: Header) -> bool:
    return any(_TOTALS.fullmatch(label(heading)) for heading in header.labels) and not is_form(header)


def heads_own_standings(cells: Cells) -> bool:
    """Whether Roundkeeper wrote it as standings, whose figures can fall into the pattern of a grid."""
    return any(tuple(row[:4]) == STANDINGS_START for row in cells.rows[:3])


def ranks_teams(header: Header) -> bool:
    """Standings that Roundkeeper wrote, with a tie-break that only teams have."""
    return tuple(header.labels[:4]) == STANDINGS_START and any(map(_OF_TEAMS.match, header.labels[4:]))


def is_own_export(header: Header) -> bool:
    labels = trimmed(header.labels)
    return (*labels[:4], *labels[-2:]) == (*STANDINGS_START, *STANDINGS_END)


def is_form(header: Header) -> bool:
    """It has a time stamp, or a column that is known only by what it asks."""
    known = re.compile("|".join([*_HEADINGS.values(), _RATING_OR_RANK.pattern]))
    labels = zip(map(label, header.labels), header.roles, strict=False)
    return any(
        heading == "timestamp" or (heading and role and not known.fullmatch(heading))
        for heading, role in labels
    )


def _headers(cells: Cells) -> Iterator[Header]:
    for header in headers(cells, _HEADINGS):
        roles = list(header.roles)
        if is_own_export(header):  # a tie-break may be called RTNG
            end = len(trimmed(header.labels)) - len(STANDINGS_END)
            roles[len(STANDINGS_START) : end] = [""] * len(roles[len(STANDINGS_START) : end])
        elif cells.separator != SPACES and not any(heading.isdigit() for heading in header.labels):
            for at, role in enumerate(header.roles):
                if not role and (asked := _asks(header.labels[at])) not in roles:
                    roles[at] = asked
        yield replace(header, roles=_in_context(header, roles, cells))


def _in_context(header: Header, roles: list[str], cells: Cells) -> list[str]:
    """Some headings mean one thing or another, by the rest of the table."""
    labels = list(map(label, header.labels[: len(roles)]))
    for beside, (half, role) in _HALVES.items():
        if half in labels and any(re.fullmatch(beside, heading) for heading in labels):
            roles[labels.index(half)] = role
    for at, heading in enumerate(labels):
        if "rating" not in roles and _RATING_OR_RANK.fullmatch(heading):
            column = {label(cell_at(row, at)) for row in cells.rows}
            if "1" not in column and any(re.fullmatch(r"\d{3,4}", cell) for cell in column):
                roles[at] = "rating"
    return roles


def _asks(heading: str) -> str:
    text = heading[:_LONGEST_QUESTION].casefold()
    return next((role for role, pattern in _QUESTIONS.items() if re.search(pattern, text)), "")


def _is_header(header: Header, cells: Cells) -> bool:
    roles = set(header.roles)
    if cells.separator == SPACES and "" in roles:  # “Player One” is a name
        return False
    if any(set(naming) <= roles for naming in _NAMING[:3]):
        return True
    # A site's list has only user names. Further down, “User” is more likely one of them.
    return (
        bool(roles & {"game_name", "handle"})
        and (header.at == 0 or len(header.known_roles) > 1)
        and not any(heading.isdigit() for heading in header.labels)
    )


def _has_figure(row: list[str]) -> bool:
    return any(re.match(r"[\d@<]", cell) for cell in row)
