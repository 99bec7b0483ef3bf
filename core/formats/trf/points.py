"""The point system: as the file declares it, or else as its points column shows it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate
from math import lcm

from msgspec.structs import replace

from core.errors import Refusal
from core.formats.trf.fields import number_field
from core.formats.trf.players import Entry
from core.formats.trf.records import Record, Records
from core.numbers import counted, exact
from core.tournament import Bye, Game, Outcome, Points

# JaVaFo's keys are the finest, so the other records are translated into them.
_KEYS = {
    Outcome.WIN: "WW BW",
    Outcome.DRAW: "WD BD",
    Outcome.LOSS: "WL BL",
    Outcome.FORFEIT_WIN: "FW",
    Outcome.FORFEIT_LOSS: "FL",
    Outcome.PAIRING_BYE: "PAB",
    Outcome.FULL_BYE: "FPB",
    Outcome.HALF_BYE: "HPB",
    Outcome.ZERO_BYE: "ZPB",
}
_RESULTS = {"W": "WW BW FW FPB", "D": "WD BD HPB", "L": "WL BL"}
_DIALECTS = {
    "XXS": _RESULTS | {key: key for keys in _KEYS.values() for key in keys.split()},
    # X is the worth of an unknown result. Here that is an open game, and worth nothing yet.
    "162": _RESULTS | {"A": "ZPB FL", "Z": "ZPB FL", "P": "PAB", "F": "FPB", "H": "HPB", "X": ""},
    "BB": _RESULTS | {"Z": "ZPB", "F": "FL", "U": "PAB"},
}
_DIALECTS["362"] = {prefix + key: keys for key, keys in _DIALECTS["162"].items() for prefix in ("T", "")}
_MATCH_POINTS = Points(Fraction(2), Fraction(1), Fraction(0), bye=Fraction(1))
_LETTERS_OF_162 = {
    "W": Outcome.WIN,
    "D": Outcome.DRAW,
    "L": Outcome.LOSS,
    "A": Outcome.ZERO_BYE,
    "P": Outcome.PAIRING_BYE,
}
_COMMON_SYSTEMS = ("1/0.5/0", "3/1/0", "2/1/0", "5/2/0", "3/2/1", "1/0/0")


def read_points(
    records: Records, entries: dict[int, Entry], games: tuple[Game, ...], byes: tuple[Bye, ...], rounds: int
) -> Points:
    column = _Column(entries, games, byes, rounds)
    declarations = [
        record
        for record in records.all("162", "XXS", "BBW", "BBD", "BBL", "BBZ", "BBF", "BBU")
        if record.content
    ]
    points = _declared(declarations, Points()) if declarations else column.likeliest_system()
    if not declarations and points != Points():
        bye = "" if points.bye is None else f", with {exact(points.bye)} for the pairing bye"
        records.warnings.append(f"The file names no point system. Its points column fits {points}{bye}.")
    if misfits := column.misfits(points):
        more = len(misfits) - 1
        others = f" It is also off for {counted(more, 'other player')}." if more else ""
        records.warn(
            misfits[0].record,
            f"the points column says {misfits[0].total}, which the results do not add up to at {points}."
            f"{others} The results are what counts.",
        )
    return points


def read_match_points(records: Records) -> Points:
    record = records.last("362")
    return _declared([record], _MATCH_POINTS) if record else _MATCH_POINTS


def _by_key(points: Points) -> dict[str, Fraction]:
    return {key: points.of(outcome) for outcome, keys in _KEYS.items() for key in keys.split()}


def _declared(declarations: list[Record], usual: Points) -> Points:
    given = {key: value for record in declarations for key, value in _settings(record)}
    worth = _by_key(usual) | given
    last = declarations[-1]
    if "PAB" not in given and last.code != "XXS":  # JaVaFo alone leaves the bye at 1
        worth["PAB"] = worth["WD" if last.code == "362" else "WW"]
    if any(worth[f"W{result}"] != worth[f"B{result}"] for result in "WDL"):
        raise last.refusal("White and Black get different points, which Roundkeeper cannot score.")
    try:
        points = Points.parse("/".join(exact(worth[key]) for key in ("WW", "WD", "WL")))
    except Refusal as refusal:
        raise last.refusal(str(refusal)) from None
    if worth["PAB"] != points.win:
        points = replace(points, bye=worth["PAB"])
    declared = ((outcome, worth[keys.split()[0]]) for outcome, keys in _KEYS.items())
    unusual = tuple((outcome, value) for outcome, value in declared if value != points.of(outcome))
    return replace(points, unusual=unusual)


def _settings(record: Record) -> Iterator[tuple[str, Fraction]]:
    if record.code in _DIALECTS:
        dialect, text = _DIALECTS[record.code], record.content.upper()
    else:
        dialect, text = _DIALECTS["BB"], f"{record.code[2]} {record.content}"
    before, *parts = re.split(r"([A-Z]+)", text, maxsplit=100)
    if before or not dialect.keys() >= set(parts[::2]):
        like = "362 TW 2.0   TD 1.0   TL 0.0" if record.code == "362" else "162  W 3.0    D 1.0    L 0.0"
        raise record.refusal(f"these points cannot be read. Write them like “{like}”.")
    for name, value in zip(parts[::2], parts[1::2], strict=True):
        number = record.number(value.strip(" =\t"))
        for key in dialect[name].split():
            yield key, number


def fits_162(points: Points) -> bool:
    """Whether FIDE's own record holds the system exactly."""
    written = {
        key: points.of(outcome)
        for letter, outcome in _LETTERS_OF_162.items()
        for key in _DIALECTS["162"][letter].split()
    }
    return written == _by_key(points) and all(map(number_field, written.values()))


def point_lines(points: Points) -> Iterator[str]:
    """Record 162, as near as it can come, and then JaVaFo's if that is not exact."""
    # bbpPairings refuses the letter A, and an absence is worth nothing without it.
    letters = "WDLAP" if points.of(Outcome.ZERO_BYE) else "WDLP"
    yield "162  " + "    ".join(_fields(points, letters))
    if not fits_162(points):
        yield "XXS " + " ".join(f"{key}={exact(value)}" for key, value in _by_key(points).items())


def match_points_line(points: Points, bye_game_points: Fraction) -> str:
    """The pairing bye has a record of its own."""
    letters = "WDLA" if points.of(Outcome.ZERO_BYE) else "WDL"
    return "362 T" + "   T".join(_fields(points, letters, bye_game_points))


def _fields(points: Points, letters: str, *others: Fraction) -> Iterator[str]:
    # gacrux rounds the byes to as many places as the results are written with.
    values = [*map(points.of, _LETTERS_OF_162.values()), *others]
    places = max(1, *(len(exact(value).partition(".")[2]) for value in values))
    for letter in letters:
        value = points.of(_LETTERS_OF_162[letter])
        yield f"{letter}{number_field(value, places) or number_field(round(value, 1)):>4}"


class _Column:
    """The points column, beside the results that it should add up."""

    def __init__(
        self, entries: dict[int, Entry], games: tuple[Game, ...], byes: tuple[Bye, ...], rounds: int
    ) -> None:
        self._entries = [entry for entry in entries.values() if entry.total]
        distinct = {entry.total: entry.record for entry in reversed(self._entries)}
        self._totals = {total: record.number(total) for total, record in distinct.items()}
        self._outcomes = {number: [Outcome.ZERO_BYE] * rounds for number in entries}
        self._booked: defaultdict[int, list[Outcome]] = defaultdict(list)
        for game in games:
            self._outcomes[game.first][game.round - 1] = game.first_outcome
            self._outcomes[game.second][game.round - 1] = game.second_outcome
        for bye in byes:
            if bye.round <= rounds:
                self._outcomes[bye.player][bye.round - 1] = bye.outcome
            else:
                self._booked[bye.player].append(bye.outcome)

    def misfits(self, points: Points) -> list[Entry]:
        """Whose total is wrong. It may count the next booked byes already, and an adjustment or not."""
        scale = lcm(*(points.of(outcome).denominator for outcome in Outcome))
        worth = {outcome: int(points.of(outcome) * scale) for outcome in Outcome}.__getitem__
        scaled = {text: total * scale for text, total in self._totals.items()}
        totals = {text: int(total) for text, total in scaled.items() if total.denominator == 1}
        misfits = []
        for entry in self._entries:
            number, total = entry.player.number, totals.get(entry.total)
            earned = sum(map(worth, self._outcomes[number]))
            booked = map(worth, self._booked.get(number, ()))
            sums = list(accumulate(booked, initial=earned))
            adjustment = entry.player.adjustment
            if total not in sums and not (adjustment and scaled[entry.total] - adjustment * scale in sums):
                misfits.append(entry)
        return misfits

    def likeliest_system(self) -> Points:
        """The common system that fits best, if it fits three players in four. Otherwise 1/½/0."""
        best, fewest = Points(), len(self._entries) // 4 + 1
        if not any(self._totals.values()):  # the column was never filled in
            return best
        for system in map(Points.parse, _COMMON_SYSTEMS):
            for bye in (None, system.draw, Fraction(1), Fraction(0)):
                points = replace(system, bye=bye)
                if (misfits := len(self.misfits(points))) < fewest:
                    best, fewest = points, misfits
                if not fewest:
                    return best
        return best
