"""What a picture shows, with every figure already in words. A message's digest reads their repr."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from core.language import Saying

SHORT_ROUND = Saying("R{number}", "a column's head for a round, 1 letter and its number")


class Name(NamedTuple):
    text: str
    number: int  # the start number, which stands in for what the fonts cannot draw


class Tone(Enum):
    WON = auto()
    DREW = auto()
    LOST = auto()
    PLAIN = auto()
    SELF = auto()  # a grid's diagonal


class Mark(NamedTuple):
    result: str
    tone: Tone
    against: str = ""


class Line(NamedTuple):
    number: int
    name: Name
    cells: Sequence[Sequence[Mark]]
    figures: Sequence[str]
    shared_rank: int | None = None
    move: int = 0  # places gained


class Chart(NamedTuple):
    """A wall chart or a grid, or without cells the standings."""

    cell_heads: Sequence[str]
    figure_heads: Sequence[str]
    lines: Sequence[Line]
    key: Sequence[tuple[Mark, str]] = ()  # signs and their meanings
    points_at: int = 0  # which of the figures
    rules: Mapping[int, str] = {}  # labelled lines across it, by the number of lines above each


class Point(NamedTuple):
    round: int
    rank: int
    shared: bool


class Plot(NamedTuple):
    points: Sequence[Point]
    players: int


class Reading(NamedTuple):
    season: int
    rating: int
    deviation: int


class Curve(NamedTuple):
    readings: Sequence[Reading]


class Side(NamedTuple):
    name: Name | str  # words, where there is no player
    seed: str = ""
    score: str = ""
    tone: Tone = Tone.PLAIN


class Stage(NamedTuple):
    name: str
    matches: Sequence[tuple[Side, Side]]


class Bracket(NamedTuple):
    stages: Sequence[Stage]  # up to four rounds, which narrow to one match
    listed: Sequence[Stage] = ()  # others, under them


class Picture(NamedTuple):
    file_name: str
    title: Name | str
    subtitle: str
    subject: Chart | Plot | Curve | Bracket
    notes: Sequence[str]
    alt_text: str
