"""Games and byes. Every game is on two lines, and they must agree."""

import re
from collections.abc import Callable, Container

from core import limits
from core.errors import Refusal
from core.formats.trf.players import Entry, start_numbers
from core.formats.trf.records import Records
from core.tournament import Board, Bye, Game, Outcome

Byes = dict[tuple[int, int], Outcome]  # by round and start number

# Each pair of results that makes a game: White's, then Black's.
_GAMES = {
    first + second: outcomes
    for firsts, seconds, outcomes in (
        ("1w", "0l", (Outcome.WIN, Outcome.LOSS)),
        ("0l", "1w", (Outcome.LOSS, Outcome.WIN)),
        ("=d", "=d", (Outcome.DRAW, Outcome.DRAW)),
        ("+", "-", (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS)),
        ("-", "+", (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_WIN)),
        ("-", "-", (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS)),
        (" z?*", " z?*", (Outcome.OPEN, Outcome.OPEN)),
    )
    for first in firsts
    for second in seconds
}
_LETTERS = {outcomes: letters for letters, outcomes in reversed(_GAMES.items())}
_LETTERS[Outcome.POSTPONED, Outcome.POSTPONED] = _LETTERS[Outcome.OPEN, Outcome.OPEN]
_PLAYED = "1w=d0l"
_BYES = {
    result: outcome
    for results, outcome in (
        ("u", Outcome.PAIRING_BYE),
        ("f+1w", Outcome.FULL_BYE),
        ("h=d", Outcome.HALF_BYE),
        ("z- 0l", Outcome.ZERO_BYE),
    )
    for result in results
}


def letters_of(game: Game | Board) -> str | None:
    """The usual way to write White's result and Black's, if TRF has one."""
    return _LETTERS.get((game.first_outcome, game.second_outcome))


def read_games(records: Records, entries: dict[int, Entry]) -> tuple[Game, ...]:
    """The games are in order of round."""
    games = []
    colourless = None
    for number, entry in entries.items():
        for index, opponent in enumerate(entry.opponents):
            if not opponent:
                continue
            other = entries.get(opponent)
            if other is None or other is entry:
                raise entry.record.refusal(
                    f"in round {index + 1}, player {number} meets {opponent}, but no other player has that "
                    "start number. Correct it, or add the missing line."
                )
            if index >= len(other.opponents) or other.opponents[index] != number:
                raise _disagreement(entry, other, index, "who played whom")
            if opponent < number:
                continue
            colours = entry.colours[index] + other.colours[index]
            if colours != "wb" and colours != "bw":
                if colours in ("ww", "bb"):
                    raise _disagreement(entry, other, index, "the colours")
                if not colourless and not colours.strip(" -") and entry.results[index] in _PLAYED:
                    colourless = entry.record
            first, second = (other, entry) if colours[0] == "b" or colours[1] == "w" else (entry, other)
            outcomes = _GAMES.get(first.results[index] + second.results[index])
            if outcomes is None:
                raise _disagreement(entry, other, index, "the result")
            games.append(Game(index + 1, first.player.number, second.player.number, *outcomes))
    if colourless:
        records.warn(
            colourless, "a played game has no colours. In such games the lower start number gets White."
        )
    return tuple(sorted(games, key=lambda game: game.round))


def _disagreement(entry: Entry, other: Entry, index: int, subject: str) -> Refusal:
    def shown(side: Entry) -> str:
        if index >= len(side.opponents):
            return "nothing"
        return f"“{side.opponents[index] or '0000'} {side.colours[index]} {side.results[index].upper()}”"

    return entry.record.refusal(
        f"in round {index + 1}, player {entry.player.number} has {shown(entry)}, but player "
        f"{other.player.number} on line {other.record.line} has {shown(other)}. "
        f"Make the two lines agree on {subject}."
    )


def read_byes(records: Records, entries: dict[int, Entry], rounds: int) -> tuple[Bye, ...]:
    """The byes on the player lines, and those booked by 240 and XXZ. A blank round is left as an absence."""
    byes = byes_on_player_lines(records, entries)
    book_byes(records, byes, entries, lambda at, number: any(entries[number].opponents[at - 1 : at]))
    for record in records.all("XXZ"):
        for number in start_numbers(record, record.content, entries):
            byes.setdefault((rounds + 1, number), Outcome.ZERO_BYE)
    return in_order(byes)


def in_order(byes: Byes) -> tuple[Bye, ...]:
    return tuple(Bye(round_, number, byes[round_, number]) for round_, number in sorted(byes))


def book_byes(
    records: Records,
    byes: Byes,
    entries: Container[int],
    paired: Callable[[int, int], bool],
    side: str = "player",
) -> None:
    """Add those of 240. `paired` is asked of a round and a start number."""
    for record in records.all("240"):
        if not record.content:
            continue
        found = re.match(r"([fhz]) +(\d{1,3})\b", record.content.lower(), re.ASCII)
        if not found or not 1 <= int(found[2]) <= limits.ROUNDS:
            raise record.refusal(
                f"give F, H or Z, a round from 1 to {limits.ROUNDS} and the {side}s, like “240 H 003 0012”."
            )
        round_, outcome = int(found[2]), _BYES[found[1]]
        for number in start_numbers(record, record.content[found.end() :], entries, side):
            if paired(round_, number) or byes.setdefault((round_, number), outcome) is not outcome:
                raise record.refusal(
                    f"{side} {number} already has a game or another bye in round {round_}. Remove one."
                )


def byes_on_player_lines(records: Records, entries: dict[int, Entry]) -> Byes:
    byes = {}
    doubtful = None
    for number, entry in entries.items():
        if all(entry.opponents):
            continue
        for round_, (opponent, result) in enumerate(zip(entry.opponents, entry.results, strict=True), 1):
            if opponent or (opponent is None and result == " "):
                continue
            if result not in _BYES:
                raise entry.record.refusal(
                    f"round {round_} has the result “{result}” but no opponent. A bye is U, F, H or Z."
                )
            if not doubtful and result in _PLAYED:
                doubtful = entry.record
            byes[round_, number] = _BYES[result]
    if doubtful:
        records.warn(doubtful, "a played result has no opponent. Such rounds are read as byes.")
    return byes
