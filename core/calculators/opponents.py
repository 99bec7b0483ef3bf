"""A player's rounds as people type them: “Ann: 6.5 W, 5 D, bye, 4 +”."""

import re
from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

from core import limits
from core.errors import Refusal
from core.formats.splitting import lines
from core.language import say
from core.numbers import parse_number
from core.tournament import Outcome
from core.typed import folded, listed, parse_name, quoted

_MOST_PLAYERS = 32
# A result in figures ends its round, so that it cannot be taken for the next opponent's score.
_FIGURE = r"(?<= )(?:{})(?= ?[,;]|$)".format
_RESULTS = {
    Outcome.FORFEIT_WIN: r"\+|forfeit win",
    Outcome.FORFEIT_LOSS: r"[-–—−]|forfeit loss",
    Outcome.WIN: "w|win|won|" + _FIGURE(r"1|1\.0"),
    Outcome.DRAW: "d|draw|drew|=|" + _FIGURE(r"0[.,]5|\.5|½"),
    Outcome.LOSS: "l|loss|lost|" + _FIGURE(r"0|0\.0"),
}
_BYES = {
    Outcome.HALF_BYE: r"(?:half|½|0[.,]5)(?:[ -]point)?[ -]?bye",
    Outcome.ZERO_BYE: r"(?:zero|0)(?:[ -]point)?[ -]?bye|absent",
    Outcome.PAIRING_BYE: r"(?:full(?:[ -]point)?[ -]?)?bye",
}


def _any_of(spellings: dict[Outcome, str]) -> str:
    return "|".join(f"(?P<{outcome.name}>{pattern})" for outcome, pattern in spellings.items())


_SCORE = r"[0-9]{1,4}(?:[.,][0-9]{1,4}| ?½)?|\.[0-9]{1,4}|½"
_ROUND = re.compile(rf"(?:(?P<score>{_SCORE}) ?(?:{_any_of(_RESULTS)})|{_any_of(_BYES)})(?:[ ,;]+|$)")


class Record(Struct, frozen=True):
    name: str  # a lone player needs none
    scores: tuple[Fraction, ...]  # each opponent's; 0 for a bye
    outcomes: tuple[Outcome, ...]


def read_records(text: str) -> list[Record]:
    found = _players(lines(text))
    if not 1 <= len(found) <= _MOST_PLAYERS:
        raise Refusal(
            say(
                "Give from 1 to {most} players, a line each, like “{example}”.",
                most=_MOST_PLAYERS,
                example="Ann: 6.5 W, 5 D, bye",
            )
        )
    records: dict[str, Record] = {}
    for number, line in found.items():
        try:
            record = _record(line)
            if len(found) > 1 and (not record.name or folded(record.name) in records):
                raise Refusal(
                    say(
                        "Start each player with a name of their own and a colon, like “{example}”.",
                        example="Ann: 6.5 W, 5 D",
                    )
                )
        except Refusal as refusal:
            raise Refusal(
                say("Line {number}: {problem}", number=number, problem=refusal)
                if len(found) > 1
                else str(refusal)
            ) from None
        records[folded(record.name)] = record
    return list(records.values())


def _players(found: list[str]) -> dict[int, str]:
    """The players are keyed by the line each starts on.

    A line with no name and one round carries on the player above.
    """
    players: dict[int, list[str]] = {}
    for number, line in enumerate(found, 1):
        words = _words(line)
        first = _ROUND.match(words)
        if not players or ":" in line or (first and first.end() < len(words)):
            players[number] = []
        players[next(reversed(players))].append(line.rstrip(" ,;"))
    return {number: ", ".join(parts) for number, parts in players.items()}


def _words(text: str) -> str:
    return " ".join(text.lower().split()).strip(" ,;")


def _record(line: str) -> Record:
    name, colon, rest = line.rpartition(":")
    rounds = list(_rounds(_words(rest)))
    if not 1 <= len(rounds) <= limits.ROUNDS:
        raise Refusal(
            say(
                "Give from 1 to {most} rounds, like “{example}”.",
                most=limits.ROUNDS,
                example="6.5 W, 5 D, bye",
            )
        )
    scores, outcomes = zip(*rounds, strict=True)
    return Record(parse_name(name) if colon else "", scores, outcomes)


def _rounds(text: str) -> Iterator[tuple[Fraction, Outcome]]:
    number = 1
    while text:
        found = _ROUND.match(text)
        if not found:
            typed = quoted(re.split(r",(?![0-9])", text)[0])
            raise Refusal(
                say(
                    "Round {number} reads {text}. Write the opponent's final score and then {letters} (or 1, "
                    "0.5 or 0), or + or - for a forfeit, like “{example}”; or else {byes}. A name goes "
                    "first, with a colon.",
                    number=number,
                    text=typed,
                    letters=listed("WDL", "or"),
                    example="6.5 W",
                    byes=listed(["bye", "half bye", "zero bye"], "or"),
                )
            )
        yield parse_number(found["score"] or "0"), Outcome[str(found.lastgroup)]
        text, number = text[found.end() :], number + 1
