"""Words for rounds and players, shared by the working of every tie-break."""

from collections.abc import Iterable, Mapping, Sequence

from core.language import say
from core.scoring.sheet import FORFEITS, NOBODY, Sheet
from core.scoring.working import Table
from core.tournament import PENDING, Outcome
from core.typed import listed

_RESULTS = {
    Outcome.WIN: "won",
    Outcome.DRAW: "drew",
    Outcome.LOSS: "lost",
    Outcome.FORFEIT_WIN: "won",
    Outcome.FORFEIT_LOSS: "lost",
    Outcome.ZERO_BYE: "-",
    **dict.fromkeys((Outcome.PAIRING_BYE, Outcome.FULL_BYE, Outcome.HALF_BYE), "bye"),
    **dict.fromkeys(PENDING, "open"),
}
UNPLAYED = {
    Outcome.FORFEIT_WIN: "won by forfeit",
    Outcome.FORFEIT_LOSS: "lost by forfeit",
    Outcome.PAIRING_BYE: "bye",
    Outcome.FULL_BYE: "full-point bye",
    Outcome.HALF_BYE: "half-point bye",
    Outcome.ZERO_BYE: "missed",
    Outcome.OPEN: "still open",
    Outcome.POSTPONED: "postponed",
}


def result(sheet: Sheet, player: int, round_: int) -> str:
    """Four letters at most."""
    return _RESULTS[sheet.outcomes[player][round_]]


def who(sheet: Sheet, player: int, round_: int) -> str:
    """The opponent, or why there was none."""
    opponent, outcome = sheet.opponents[player][round_], sheet.outcomes[player][round_]
    if opponent == NOBODY:
        return "no game" if outcome is Outcome.ZERO_BYE and not sheet.swiss else UNPLAYED[outcome]
    return f"{sheet.names[opponent]} (forfeit)" if outcome in FORFEITS else sheet.names[opponent]


def round_table(
    sheet: Sheet,
    player: int,
    heads: Sequence[str],
    rows: Mapping[int, Sequence[str]],
    names: Mapping[int, str] | None = None,
    total: str | None = None,
) -> Table | None:
    """A row for each of those rounds, named for its opponent. Open play has a row a game, and no rounds."""
    numbered = not sheet.tournament.open_play
    kept = [round_ for round_ in rows if numbered or sheet.outcomes[player][round_] is not Outcome.ZERO_BYE]
    lines = [(say("Rd"), *heads), *((str(round_ + 1), *rows[round_]) for round_ in kept)]
    notes = [(names or {}).get(round_) or who(sheet, player, round_) for round_ in kept]
    if total is not None:
        lines.append((*[""] * len(heads), total))
        notes.append("total")
    head, *body = lines if numbered else [line[1:] for line in lines]
    return Table(head, tuple(body), tuple(notes)) if kept else None


def abridged(items: Sequence[str], most: int = 6) -> str:
    """Ana, Bo and Cy. Past `most`, the last place goes to a count of the rest, so that is never 1."""
    return listed(items, most=most if len(items) <= most else most - 1)


def rounds_named(rounds: Iterable[int]) -> str:
    """Round 3, or Rounds 3 and 4."""
    numbers = [str(round_ + 1) for round_ in sorted(rounds)]
    return f"{'Round' if len(numbers) == 1 else 'Rounds'} {abridged(numbers)}"
