"""Words for rounds and players, shared by the working of every tie-break."""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce

from core.language import Saying, say
from core.numbers import Number, say_n
from core.scoring.sheet import FORFEITS, NOBODY, Sheet, Unit
from core.scoring.working import Table
from core.tournament import PENDING, Outcome
from core.typed import listed

RESULT = Saying("Result", "column")
SCORE_HEAD = Saying("Score", "column: a game's score, like 2-1")
PTS = Saying("Pts", "column: points")
OPP = Saying("Opp", "column: the opponent's points")
OWN = Saying("Own", "column: the team's own figure")
THEIRS = Saying("Theirs", "column: the other side's figure")

_WON = Saying("won", "a player's result, in a narrow column")
_LOST = Saying("lost", "a player's result, in a narrow column")
_BYE = Saying("bye", "a round without an opponent")
_RESULTS = {
    Outcome.WIN: _WON,
    Outcome.DRAW: Saying("drew", "a player's result, in a narrow column"),
    Outcome.LOSS: _LOST,
    Outcome.FORFEIT_WIN: _WON,
    Outcome.FORFEIT_LOSS: _LOST,
    **dict.fromkeys((Outcome.PAIRING_BYE, Outcome.FULL_BYE, Outcome.HALF_BYE), _BYE),
    **dict.fromkeys(PENDING, Saying("open", "a game without a result, in a narrow column")),
}
UNPLAYED = {
    Outcome.FORFEIT_WIN: Saying("won by forfeit"),
    Outcome.FORFEIT_LOSS: Saying("lost by forfeit"),
    Outcome.PAIRING_BYE: _BYE,
    Outcome.FULL_BYE: Saying("full-point bye"),
    Outcome.HALF_BYE: Saying("half-point bye"),
    Outcome.ZERO_BYE: Saying("missed", "a round"),
    Outcome.OPEN: Saying("still open", "a game without a result"),
    Outcome.POSTPONED: Saying("postponed", "a game"),
}


def result(sheet: Sheet, player: int, round_: int) -> str:
    """Short enough for a column."""
    return str(_RESULTS.get(sheet.outcomes[player][round_], "-"))


def who(sheet: Sheet, player: int, round_: int) -> str:
    """The opponent, or why there was none."""
    opponent, outcome = sheet.opponents[player][round_], sheet.outcomes[player][round_]
    if opponent == NOBODY:
        return say("no game") if outcome is Outcome.ZERO_BYE and not sheet.swiss else UNPLAYED[outcome]()
    name = sheet.names[opponent]
    return say("{opponent} (forfeit)", opponent=name) if outcome in FORFEITS else name


def round_table(
    sheet: Sheet,
    player: int,
    heads: Sequence[str | Saying],
    rows: Mapping[int, Sequence[str]],
    names: Mapping[int, str] | None = None,
    total: str | None = None,
) -> Table | None:
    """A row for each of those rounds, named for its opponent. Open play has a row a game, and no rounds."""
    numbered = not sheet.tournament.open_play
    kept = [round_ for round_ in rows if numbered or sheet.outcomes[player][round_] is not Outcome.ZERO_BYE]
    lines = [
        (say("Rd", "column: round"), *map(str, heads)),
        *((str(round_ + 1), *rows[round_]) for round_ in kept),
    ]
    notes = [(names or {}).get(round_) or who(sheet, player, round_) for round_ in kept]
    if total is not None:
        lines.append((*[""] * len(heads), total))
        notes.append(say("total", "the last row of a sum"))
    head, *body = lines if numbered else [line[1:] for line in lines]
    return Table(head, tuple(body), tuple(notes)) if kept else None


def abridged(items: Sequence[str], most: int = 6) -> str:
    """Ana, Bo and Cy. Past `most`, the last place goes to a count of the rest, so that is never 1."""
    return listed(items, most=most if len(items) <= most else most - 1)


def rounds_named(rounds: Iterable[int]) -> str:
    """Round 3, or Rounds 3 and 4."""
    numbers = [str(round_ + 1) for round_ in sorted(rounds)]
    return say_n("Round {numbers}", "Rounds {numbers}", len(numbers), numbers=abridged(numbers))


def in_turn(items: Iterable[str]) -> str:
    """A, then B, then C."""
    return reduce(lambda first, second: say("{first}, then {second}", first=first, second=second), items)


def amount(count: Number, unit: Unit = "point") -> str:
    if unit == "match point":
        return say_n("{count} match point", "{count} match points", count)
    if unit == "game point":
        return say_n("{count} game point", "{count} game points", count)
    return say_n("{count} point", "{count} points", count)


def points_title(unit: Unit) -> str:
    if unit == "match point":
        return say("Match points")
    return say("Game points") if unit == "game point" else say("Points")


def apart_on(criterion: str | Saying, above: bool, opponent: str, own: str, theirs: str) -> str:
    """Why a player stands above or below the opponent."""
    fields = {"opponent": opponent, "criterion": criterion, "own": own, "theirs": theirs}
    if above:
        return say("Above {opponent} on {criterion}: {own} against {theirs}.", **fields)
    return say("Below {opponent} on {criterion}: {own} against {theirs}.", **fields)
