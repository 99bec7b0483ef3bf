"""Standings and games as CSV that a spreadsheet opens without changing anything."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from io import StringIO

from core import limits
from core.formats.games.results import BYE_WORDS, GAME_WORDS, NO_GAMES
from core.formats.grid import MADE_UP_ROUNDS, Grid
from core.formats.roster.headings import STANDINGS_END, STANDINGS_START
from core.formats.spreadsheet import as_text
from core.formats.text import Written
from core.language import ENGLISH, speaking
from core.matches import players_event
from core.numbers import counted, exact, rounded
from core.scoring import Standings
from core.tournament import Format, Outcome, Points, Score, Tournament
from core.typed import folded, listed

_PLACES = 6
_OTHER_SEPARATORS = re.compile(r"[;|\t]")  # a spreadsheet may split on these as well as on commas
_AS_BYE = {
    Outcome.WIN: Outcome.FULL_BYE,
    Outcome.FORFEIT_WIN: Outcome.FULL_BYE,
    Outcome.DRAW: Outcome.HALF_BYE,
    **{outcome: outcome for outcome in BYE_WORDS},
}

Row = Sequence[str | int]


@speaking(ENGLISH)
def write_standings_csv(
    standings: Standings,
    people: Mapping[int, tuple[int | None, int | None]] | None = None,
    groups: Mapping[int, str] | None = None,
    more: Mapping[str, Mapping[int, str]] | None = None,
) -> Written:
    """`people` has each start number's rating and Discord ID, for two last columns that make it a roster.

    `more` has other columns, by heading and start number.
    """
    codes = list(dict.fromkeys(tiebreak.code for tiebreak in standings.tiebreaks))
    header = [*STANDINGS_START, *codes]
    others = {**({"Group": groups} if groups else {}), **(more or {})}
    header += others
    if people is not None:
        header += STANDINGS_END
    table: list[Row] = [header]
    for row in standings:
        cells: list[str | int] = [row.rank, row.number, as_text(row.name), as_number(row.points)]
        cells += [as_number(row.values[code]) for code in codes]
        cells += [column[row.number] for column in others.values()]
        if people is not None:
            rating, user = people.get(row.number, (None, None))
            cells += [rating or "", f"<@{user}>" if user else ""]  # a spreadsheet would round a bare ID
        table.append(cells)
    return Written(write_rows(table), _standings_notes(standings))


def _standings_notes(standings: Standings) -> tuple[str, ...]:
    notes = ["The standings hold no games, so they cannot be imported as results."]
    values = (value for row in standings for value in (row.points, *row.values.values()))
    if any(value and (value * 10**_PLACES).denominator > 1 for value in values):
        notes.append(f"Values that have no short decimal form are rounded to {_PLACES} places.")
    if shares := listed(tiebreak.code for tiebreak in standings.tiebreaks if tiebreak.percent):
        notes.append(f"Percentages are given as parts of 1, so 0.5 is 50%: {shares}.")
    if standings.provisional:
        notes.append("Some games are still open, so the standings are provisional.")
    return (*notes, *_on_apostrophes(row.name for row in standings))


@speaking(ENGLISH)
def write_games_csv(tournament: Tournament, evidence: Mapping[tuple[int, int], str] | None = None) -> Written:
    """`evidence` is by round and first player. If there is any, it gets a last column.

    Of a team event it lists the games on the boards, where the first player is the one with White.
    """
    notes = []
    if tournament.teams:
        notes.append("It has the games on the boards, but not the teams or their matches.")
    tournament = players_event(tournament, fixtures=True)
    names = _distinct_names(tournament)
    one, two = ("White", "Black") if tournament.colours else ("First", "Second")
    header = ("Round", f"{one} player", f"{two} player", "Result", "Score", f"{one} number", f"{two} number")
    guarded = {number: as_text(name) for number, name in names.items()}
    rows = sorted(_rows(tournament, guarded), key=lambda row: row[0])
    seen = {number for row in rows for number in row[5:]}
    idle = [
        ("", name, "", NO_GAMES, "", number, "") for number, name in guarded.items() if number not in seen
    ]
    notes += [*_not_held(tournament, names), *_on_apostrophes(names.values())]
    table: list[Row] = [header, *rows, *idle]
    for name in tournament.tallies:
        given = {
            (game.round, game.first): (exact(tally.first), exact(tally.second))
            for game in tournament.games
            for tally in game.tallies
            if tally.name.casefold() == name.casefold()
        }
        table = _with_columns(table, (f"{one} tally: {name}", f"{two} tally: {name}"), given)
    if evidence and any(evidence.values()):
        table = _with_columns(
            table, ("Evidence",), {game: (as_text(text),) for game, text in evidence.items() if text}
        )
    data = write_rows(table)
    if len(rows) + len(idle) >= limits.TABLE_ROWS or len(data) > limits.FILE_BYTES:
        notes.append("The list is too long for Roundkeeper to read again.")
    return Written(data, tuple(notes))


def _with_columns(table: Sequence[Row], heads: Row, cells: Mapping[tuple[int, int], Row]) -> list[Row]:
    """The cells are keyed by round and first player."""
    header, *rows = table
    keyed, empty = {f"{number}:{first}": own for (number, first), own in cells.items()}, [""] * len(heads)
    return [(*header, *heads), *((*row, *keyed.get(f"{row[0]}:{row[5]}", empty)) for row in rows)]


def write_decklists_csv(lists: Iterable[tuple[str, str]]) -> Written:
    """Each is a name and its list."""
    rows = [(as_text(name), as_text(deck)) for name, deck in lists if deck]
    return Written(write_rows([("Name", "Deck list"), *rows]), ())


def _rows(tournament: Tournament, names: dict[int, str]) -> Iterator[Row]:
    def bye(round_: int, player: int, outcome: Outcome, score: Score | None = None) -> Row:
        word = BYE_WORDS[_AS_BYE.get(outcome, Outcome.ZERO_BYE)][0]
        return round_, names[player], "", word, _score(score), player, ""

    for game in tournament.games:
        if words := GAME_WORDS.get((game.first_outcome, game.second_outcome)):
            yield (
                game.round,
                names[game.first],
                names[game.second],
                words[0],
                _score(game.score),
                game.first,
                game.second,
            )
        else:
            yield bye(game.round, game.first, game.first_outcome)
            yield bye(game.round, game.second, game.second_outcome)
    yield from (bye(other.round, other.player, other.outcome, other.score) for other in tournament.byes)


def _distinct_names(tournament: Tournament) -> dict[int, str]:
    uses = Counter(folded(player.name) for player in tournament.players)
    names = {}
    for player in tournament.players:
        numbered = f"{player.name[: limits.NAME_LENGTH - 7]} ({player.number})"
        names[player.number] = player.name if uses[folded(player.name)] == 1 else numbered
    return names


def _not_held(tournament: Tournament, names: dict[int, str]) -> Iterator[str]:
    players = tournament.players
    missing = {
        "the event's name": tournament.name,
        "the tie-breaks": True,
        f"the point system ({tournament.points})": tournament.points != Points(),
        "points from the score": tournament.points.per_score,
        "the bonuses": tournament.points.bonuses,
        "the number of rounds planned": tournament.planned_rounds and tournament.format is Format.SWISS,
        "ratings": any(player.rating for player in players),
        "who has left": any(player.withdrawn for player in players),
        "points given or taken": any(player.adjustment for player in players),
        "pairs kept apart": tournament.forbidden,
    }
    yield f"A list of games does not hold {listed((what for what, lost in missing.items() if lost), 'or')}."
    yield "It names no format, so it is read as a Swiss unless everyone meets everyone."
    if twins := listed(
        (names[player.number] for player in players if names[player.number] != player.name), most=5
    ):
        yield f"Players with the same name get their start number after it: {twins}."
    if count := sum((game.first_outcome, game.second_outcome) not in GAME_WORDS for game in tournament.games):
        yield f"A list has no result for the ruling in {counted(count, 'game')}, so each side is given a bye."
    if isinstance(tournament, Grid):
        yield MADE_UP_ROUNDS


def _on_apostrophes(names: Iterable[str]) -> Iterator[str]:
    if guarded := listed((name for name in names if as_text(name) != name), most=5):
        yield f"An apostrophe keeps a spreadsheet from taking these names for formulas or numbers: {guarded}."


def as_number(value: Fraction | None) -> str:
    return "" if value is None else rounded(value, _PLACES)


def _score(score: Score | None) -> str:
    """In words, since 2-1 would become a date, and 2:1 a time."""
    if not score:
        return ""
    words = f"{exact(score.first)} to {exact(score.second)}"
    return f"{words} with {score.drawn} drawn" if score.drawn else words


def write_rows(rows: Iterable[Row]) -> bytes:
    text = StringIO()
    plain, quoting = csv.writer(text), csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer = quoting if _OTHER_SEPARATORS.search("".join(map(str, row))) else plain
        writer.writerow(row)
    return text.getvalue().encode("utf-8-sig", "replace")
