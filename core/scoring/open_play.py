"""What ranks first in open play, where players have different numbers of games."""

from fractions import Fraction

from core.language import Saying, say
from core.numbers import rounded, say_n
from core.ratings import Rating
from core.scoring.sheet import POINTS, Sheet
from core.scoring.tiebreak import Tiebreak
from core.scoring.wording import amount, apart_on
from core.scoring.working import Section, Table
from core.tournament import OpenPlay, RankBy

OPEN_TIEBREAKS = ("PPG", "WIN", "DE", "OMW")
MEASURES = {
    RankBy.POINTS: POINTS,
    RankBy.AVERAGE: Saying("points a game", "what a table ranks by, inside a sentence"),
    RankBy.RATING: Saying("rating", "what a table ranks by, inside a sentence"),
}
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
            return say("no games", "what a player has, in place of points")
        if self.rank_by is RankBy.POINTS:
            return amount(value)
        if self.rank_by is RankBy.RATING:
            return say("a rating of {rating}", "what a player has, in place of points", rating=value)
        return say("{average} points a game", average=rounded(value))

    def comparison(self, player: int, rival: int) -> str:
        """Why the player is above or below the rival."""
        names, above = self._sheet.names, self.key(player) > self.key(rival)
        if bool(self.needed[player]) != bool(self.needed[rival]):
            if above:
                return say_n(
                    "Above {opponent}, as {opponent} has under {count} game.",
                    "Above {opponent}, as {opponent} has under {count} games.",
                    self._rules.min_games,
                    opponent=names[rival],
                )
            return say_n(
                "Below {opponent}, as {player} has under {count} game.",
                "Below {opponent}, as {player} has under {count} games.",
                self._rules.min_games,
                opponent=names[rival],
                player=names[player],
            )
        own, theirs = self.values[player], self.values[rival]
        if theirs is None:
            return say("Above {opponent}, as one of them has no games.", opponent=names[rival])
        if own is None:
            return say("Below {opponent}, as one of them has no games.", opponent=names[rival])
        places = 6 if rounded(own) == rounded(theirs) else 2  # rounding must not hide what decided
        return apart_on(self.measure, above, names[rival], rounded(own, places), rounded(theirs, places))

    def notes(self, player: int) -> list[str]:
        sheet, notes = self._sheet, []
        games, points = sheet.games_had[player], Fraction(sheet.points[player], sheet.scale)
        if self.rank_by is RankBy.AVERAGE and games:
            notes.append(
                say_n(
                    "That is {amount} ÷ {count} game.",
                    "That is {amount} ÷ {count} games.",
                    games,
                    amount=amount(points),
                )
            )
        if needed := self.needed[player]:
            notes.append(
                say_n(
                    "A place takes {count} game, so {player} stands below the line, and needs {needed} more.",
                    "A place takes {count} games, so {player} stands below the line, and needs {needed} "
                    "more.",
                    self._rules.min_games,
                    player=sheet.names[player],
                    needed=needed,
                )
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
            "Everybody starts at {rating}, and each week's results are rated together. "
            "Beating a higher rating gains more.",
            rating=_NEWCOMER,
        )
        names = tuple(say("week {number} of play", number=number) for number in range(1, len(rows) + 1))
        heads = say("Games", "column"), say("Change", "column: of a rating"), say("Rating", "column")
        table = Table(heads, rows, names) if rows else None
        return [Section(say("Rating: {rating}", rating=ratings[-1]), (how,), table)]
