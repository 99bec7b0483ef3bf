"""Any event, in any layout and with any separator, reads back the same or is refused with the cause."""

import csv
import io
import os
from random import Random
from typing import NamedTuple

import pytest

from core.errors import Refusal
from core.formats import read_tournament
from core.tournament import Outcome

NAMES = [
    "Ann", "Bob Ray", "Fox, Cat", "Oak, Dan", "Eve van Dam", "Zoë", "O'Neil", "Jean-Luc", "TSM|Gus",
    "Hal 9000", "FC Red", "ivy_99", "Lee, J.", "Kim", "Max Power", "Łukasz",
]  # fmt: skip
MARKS = {
    Outcome.WIN: "1",
    Outcome.DRAW: "½",
    Outcome.LOSS: "0",
    Outcome.FORFEIT_WIN: "+",
    Outcome.FORFEIT_LOSS: "-",
}
RESULTS = [("1", "0"), ("0", "1"), ("½", "½")] * 2 + [("+", "-"), ("-", "+")]
WORTH = {"1": 1, "+": 1, "½": 0.5, "0": 0, "-": 0}
SEPARATORS = ["\t", ";", "|", ",", ", ", " ", "   "]


class Event(NamedTuple):
    names: list
    games: list  # round, first, second, and the mark of each
    byes: list  # round, player

    def marks_of(self, player):
        """By round: the opponent, the colour and the mark."""
        own = {
            number: (second, "w", mark) for number, first, second, mark, _ in self.games if first == player
        }
        return own | {number: (first, "b", mark) for number, first, at, _, mark in self.games if at == player}

    def points(self, player):
        won = sum(WORTH[mark] for _, _, mark in self.marks_of(player).values())
        return f"{won + sum(own == player for _, own in self.byes):g}"


def event(chance, all_play_all):
    size = chance.randint(3, 7) if all_play_all else chance.randint(5, 9)
    ring, games, byes = [*range(size), *[None] * (size % 2)], [], []
    for number in range(1, len(ring) if all_play_all else chance.randint(2, 4)):
        for pair in zip(ring[: len(ring) // 2], ring[::-1], strict=False):
            if None not in pair:
                games.append((number, *chance.sample(pair, 2), *chance.choice(RESULTS)))
            elif not all_play_all:
                byes.append((number, pair[pair[0] is None]))
        ring.insert(1, ring.pop())
    return Event(chance.sample(NAMES, size), games, byes)


def as_a_list(own, chance):
    style, dash = chance.randrange(5), chance.choice(["-", "-", " - ", ":"])
    rows = [
        [["Round", "White", "Black", "Result"]],
        [["Rd", "Player 1", "Score", "Player 2"]],
        [["Result", "Home", "Away", "Week"]],
        [],
        [["Round", "Match", "Result"]],
    ][style]
    lines = [
        (number, own.names[first], own.names[second], f"{one}{'/' if one in '+-' else dash}{other}")
        for number, first, second, one, other in own.games
    ]
    for number, first, second, result in sorted(
        [*lines, *((at, own.names[it], "bye", "") for at, it in own.byes)]
    ):
        plain = [number, first, second, result]
        turned = [[number, first, result, second], [result, first, second, number]]
        rows.append([plain, *turned, plain, [number, f"{first} v {second}", result]][style])
    return rows


def as_a_grid(own, chance):
    size, diagonal, half = len(own.names), chance.choice("*x-"), chance.choice(["½", "0.5", "0,5", "="])
    ranked, rated, totals, headed = (chance.random() < 0.5 for _ in range(4))
    rows = [[*["No."] * ranked, "Name", *["Rtg"] * rated, *range(1, size + 1), *["Pts."] * totals]] * headed
    for player, name in enumerate(own.names):
        marks = {other: mark.replace("½", half) for other, _, mark in own.marks_of(player).values()}
        before = [*[player + 1] * ranked, name, *[2000 - 50 * player] * rated]
        cells = (marks.get(other, diagonal) for other in range(size))
        rows.append([*before, *cells, *[own.points(player)] * (totals and headed)])
    return rows


def as_a_crosstable(own, chance):
    rounds, style = range(1, own.games[-1][0] + 1), chance.randrange(3)
    rows = [["No.", "Name", "Rtg", *(f"{number}.Rd" if style == 0 else number for number in rounds), "Pts."]]
    for player, name in enumerate(own.names):
        cells = {
            number: [
                f"{other + 1}{colour}{mark}",
                f"{'WDLXF'['1½0+-'.index(mark)]} {other + 1}",
                f"{mark} {other + 1}",
            ][style]
            for number, (other, colour, mark) in own.marks_of(player).items()
        }
        bye = ["-1", "B", "bye"][style]
        rows.append(
            [player + 1, name, 2000 - player, *(cells.get(it, bye) for it in rounds), own.points(player)]
        )
    return rows


def written(rows, separator, chance):
    out = io.StringIO()
    if separator.strip(" ") == separator:
        csv.writer(out, delimiter=separator, lineterminator="\n").writerows(rows)
    else:
        for row in rows:
            cells = (f'"{it}"' if separator == ", " and "," in str(it) else str(it) for it in row)
            print(separator.join(cells), file=out)
    title = chance.choice(["", "", "Club night\n", "Spring cup, Berlin\n\n", "Results 2026/27\n"])
    return (title + out.getvalue()).replace("\n", chance.choice(["\n", "\r\n"]))


def facts(read):
    names = {player.number: player.name for player in read.players}
    games = {
        frozenset(
            {(names[it.first], MARKS.get(it.first_outcome)), (names[it.second], MARKS.get(it.second_outcome))}
        )
        for it in read.games
    }
    return games, {(bye.round, names[bye.player]) for bye in read.byes if bye.outcome is Outcome.PAIRING_BYE}


@pytest.mark.parametrize("separator", SEPARATORS)
@pytest.mark.parametrize("layout", [as_a_list, as_a_grid, as_a_crosstable])
def test_it_never_reads_back_differently(layout, separator):
    for seed in range(int(os.environ.get("ROUNDKEEPER_FILES", "20"))):
        chance = Random(f"{seed}{separator}")
        own = event(chance, layout is as_a_grid or (layout is as_a_list and seed % 2))
        text = written(layout(own, chance), separator, chance)
        try:
            read = facts(read_tournament(text.encode()))
        except Refusal as refusal:
            # Only spaces can leave it unclear where a name ends.
            assert separator.isspace() and separator != "\t", f"{refusal}\n{text}"
            continue
        games = {frozenset({(own.names[a], one), (own.names[b], other)}) for _, a, b, one, other in own.games}
        assert read == (games, {(number, own.names[player]) for number, player in own.byes}), text
