"""The cells of a crosstable. Opponents go by their line in it, since a rank can be shared."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.pictures.values import SHORT_ROUND, Mark, Tone
from core.language import Saying, say
from core.league.text.outcomes import WORDS
from core.numbers import local, rounded
from core.scoring import Row
from core.tournament import Outcome, Score, Tournament

_TONES: dict[Outcome | None, Tone] = {Outcome.WIN: Tone.WON, Outcome.DRAW: Tone.DREW, Outcome.LOSS: Tone.LOST}
_WHITE = Saying("w", "played as White, 1 small letter in a crosstable")
_BLACK = Saying("b", "played as Black, 1 small letter in a crosstable")


def tone_of(outcome: Outcome) -> Tone:
    return _TONES.get(WORDS[outcome].like, Tone.PLAIN)


def _marks() -> dict[Outcome, Mark]:
    return {outcome: Mark(words.sign, tone_of(outcome)) for outcome, words in WORDS.items()}


class Meeting(NamedTuple):
    round: int
    player: int
    opponent: int
    outcome: Outcome
    colour: str
    score: Score | None


def _meetings(tournament: Tournament, players: set[int]) -> Iterator[Meeting]:
    white, black = (_WHITE(), _BLACK()) if tournament.colours else ("", "")
    for game in tournament.games:
        if game.first in players:
            yield Meeting(game.round, game.first, game.second, game.first_outcome, white, game.score)
        if game.second in players:
            yield Meeting(
                game.round,
                game.second,
                game.first,
                game.second_outcome,
                black,
                game.score and game.score.flipped(),
            )


def key(marks: Sequence[Mark]) -> list[tuple[Mark, str]]:
    used = {mark.result for mark in marks}
    return [
        (mark, WORDS[outcome].key)
        for outcome, mark in _marks().items()
        if WORDS[outcome].key and mark.result in used
    ]


class WallChart:
    """A column for each round."""

    span = Saying("rounds {first}–{last}")
    turns = Saying("Earlier rounds"), Saying("Later rounds")

    def __init__(self, tournament: Tournament, ranked: Sequence[Row], shown: Sequence[Row]) -> None:
        self.heads = [SHORT_ROUND(number=number) for number in range(1, tournament.rounds + 1)]
        digits = len(str(len(ranked)))  # of the longest line number, which each cell has to hold
        self.per_page = {1: 11, 2: 11, 3: 9}.get(digits, 7)
        self._marks = marks = _marks()
        won, drew, lost = (marks[outcome].result for outcome in (Outcome.WIN, Outcome.DRAW, Outcome.LOSS))
        notes = [say("{W}, {D}, {L}: won, drew, lost against that line", W=won, D=drew, L=lost)]
        if tournament.colours:
            notes.append(say("{w}, {b}: as White, Black", w=_WHITE, b=_BLACK))
        self.note = f"{'; '.join(notes)}."
        lines = {row.number: line for line, row in enumerate(ranked, 1)}
        self._cells = {(bye.player, bye.round): marks[bye.outcome] for bye in tournament.byes}
        for meeting in _meetings(tournament, {row.number for row in shown}):
            self._cells[meeting.player, meeting.round] = marks[meeting.outcome]._replace(
                against=f"{lines[meeting.opponent]}{meeting.colour}"
            )

    def cell(self, player: int, column: int) -> list[Mark]:
        return [self._cells.get((player, column + 1), self._marks[Outcome.ZERO_BYE])]


class GameChart(WallChart):
    """For open play: each player's games, from the left."""

    span = Saying("games {first}–{last}")
    turns = Saying("Earlier games"), Saying("Later games")

    def __init__(self, tournament: Tournament, ranked: Sequence[Row], shown: Sequence[Row]) -> None:
        super().__init__(tournament, ranked, shown)
        self._games: dict[int, list[Mark]] = defaultdict(list)
        for (player, _), mark in self._cells.items():
            self._games[player].append(mark)
        most = max((len(self._games[row.number]) for row in shown), default=0)
        self.heads = [str(number) for number in range(1, most + 1)]

    def cell(self, player: int, column: int) -> list[Mark]:
        return self._games[player][column : column + 1]


class Grid:
    """A column for each opponent, with a mark for each meeting."""

    span = Saying("columns {first}–{last}")
    turns = Saying("Earlier columns"), Saying("Later columns")

    def __init__(self, tournament: Tournament, ranked: Sequence[Row]) -> None:
        self.heads = [str(line) for line in range(1, len(ranked) + 1)]
        self.note = say("Each line's results against the player with the column's number.")
        marks = _marks()
        self._players = [row.number for row in ranked]
        self._cells: dict[tuple[int, int], list[Mark]] = defaultdict(list)
        for meeting in sorted(_meetings(tournament, set(self._players)), key=lambda meeting: meeting.round):
            mark = marks[meeting.outcome]
            if meeting.outcome.played:
                mark = mark._replace(
                    result=local(str(meeting.score))
                    if meeting.score
                    else _points(tournament.points.of(meeting.outcome))
                )
            self._cells[meeting.player, meeting.opponent].append(mark)
        widest = max(
            (sum(len(shown.result) + 1 for shown in cell) for cell in self._cells.values()), default=1
        )
        self.per_page = min(max(48 // widest, 2), 16)

    def cell(self, player: int, column: int) -> list[Mark]:
        opponent = self._players[column]
        return [Mark("", Tone.SELF)] if opponent == player else self._cells[player, opponent]


def _points(points: Fraction) -> str:
    return "½" if points == Fraction(1, 2) else rounded(points)


def chart_for(
    tournament: Tournament, everyone_meets: bool, ranked: Sequence[Row], shown: Sequence[Row]
) -> Grid | WallChart:
    if everyone_meets:
        return Grid(tournament, ranked)
    return (GameChart if tournament.open_play else WallChart)(tournament, ranked, shown)
