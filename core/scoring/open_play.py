"""What ranks first in open play, where players have different numbers of games."""

from fractions import Fraction

from core.language import say
from core.numbers import counted, exact, rounded
from core.ratings import Rating
from core.scoring.sheet import Sheet
from core.scoring.tiebreak import Tiebreak
from core.scoring.working import Section, Table
from core.tournament import OpenPlay, RankBy

OPEN_TIEBREAKS = ("PPG", "WIN", "DE", "OMW")
MEASURES = {RankBy.POINTS: "points", RankBy.AVERAGE: "points a game", RankBy.RATING: "rating"}
_BY_ROUNDS = ("PS", "REP", "FB", "KS", "STD", "US ", "OMW/PK", "OOMW/PK")
_NEWCOMER = round(Rating().rating)


def needs_rounds(tiebreak: Tiebreak) -> bool:
    """It goes by the order of rounds, or takes everybody to have had as many."""
    return bool(
        tiebreak.family.code.startswith(_BY_ROUNDS) or tiebreak.cut or tiebreak.median or tiebreak.fore
    )


class Lead:
    """Players are indexes, as in a Sheet."""

    def __init__(self, sheet: Sheet, rules: OpenPlay) -> None:
        self._sheet, self._rules = sheet, rules
        self.rank_by, self.measure = rules.rank_by, MEASURES[rules.rank_by]
        self.needed = [max(rules.min_games - games, 0) for games in sheet.games_had]
        self.values = self._values()

    def _values(self) -> list[Fraction | None]:
        sheet = self._sheet
        if self.rank_by is RankBy.RATING:
            latest = {week.player: week.rating for week in self._rules.ratings}
            return [Fraction(latest.get(player.number, _NEWCOMER)) for player in sheet.players]
        shares = sheet.games_had if self.rank_by is RankBy.AVERAGE else [1] * len(sheet.players)
        return [
            Fraction(points, sheet.scale * games) if games else None
            for points, games in zip(sheet.points, shares, strict=True)
        ]

    def key(self, player: int) -> tuple[bool, bool, Fraction]:
        """The highest is best."""
        value = self.values[player]
        return not self.needed[player], value is not None, value or Fraction()

    def amount(self, player: int) -> str:
        value = self.values[player]
        if value is None:
            return "no games"
        if self.rank_by is RankBy.POINTS:
            return counted(value, "point")
        return f"a rating of {value}" if self.rank_by is RankBy.RATING else f"{rounded(value)} points a game"

    def comparison(self, player: int, rival: int) -> str:
        """Why one is above the other, to follow the rival's name."""
        if bool(self.needed[player]) != bool(self.needed[rival]):
            short = player if self.needed[player] else rival
            return f", as {self._sheet.names[short]} has under {counted(self._rules.min_games, 'game')}"
        values = self.values[player], self.values[rival]
        if values[0] is None or values[1] is None:
            return ", as one of them has no games"
        places = 6 if rounded(values[0]) == rounded(values[1]) else 2  # rounding must not hide what decided
        return f" on {self.measure}: {rounded(values[0], places)} against {rounded(values[1], places)}"

    def notes(self, player: int) -> list[str]:
        sheet, notes = self._sheet, []
        games, points = sheet.games_had[player], Fraction(sheet.points[player], sheet.scale)
        if self.rank_by is RankBy.AVERAGE and games:
            notes.append(f"That is {counted(points, 'point')} ÷ {counted(games, 'game')}.")
        if needed := self.needed[player]:
            notes.append(
                f"A place takes {counted(self._rules.min_games, 'game')}, so {sheet.names[player]} stands "
                f"below the line, and needs {needed} more."
            )
        return notes

    def working(self, player: int) -> list[Section]:
        if self.rank_by is not RankBy.RATING:
            return []
        weeks = [week for week in self._rules.ratings if week.player == self._sheet.players[player].number]
        ratings = [_NEWCOMER, *(week.rating for week in weeks)]
        rows = tuple(
            (str(week.games), f"{week.rating - before:+}", str(week.rating))
            for week, before in zip(weeks, ratings, strict=False)
        )
        how = say(
            "It is a Glicko-2 rating from this league's played games. "
            "Everybody starts at {newcomer}, and each week's results are rated together. "
            "Beating a higher rating gains more.",
            newcomer=_NEWCOMER,
        )
        names = tuple(f"week {number} of play" for number in range(1, len(rows) + 1))
        table = Table((say("Games"), say("Change"), say("Rating")), rows, names) if rows else None
        return [Section(f"Rating: {exact(ratings[-1])}", (how,), table)]
