"""Tie-breaks from ratings (article 10). They count played games only, at 1, ½ and 0."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial

from core.language import Saying, say
from core.numbers import exact, local, say_n
from core.scoring.column import Column, Mean, nearest, without_values
from core.scoring.sheet import Sheet
from core.scoring.terms import HALVES
from core.scoring.tiebreak import Family, Tiebreak
from core.scoring.wording import abridged
from core.scoring.working import Table

# fmt: off
# The rating difference that a score of 50%, 51% and so on stands for.
_DIFFERENCES = (
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65, 72, 80, 87, 95, 102, 110, 117, 125, 133, 141, 149, 158, 166, 175,
    184, 193, 202, 211, 220, 230, 240, 251, 262, 273, 284, 296, 309, 322, 336, 351, 366, 383, 401, 422, 444,
    470, 501, 538, 589, 677, 800,
)
# The widest rating gap at which the stronger player expects 50%, 51% and so on.
_GAPS = (
    3, 10, 17, 25, 32, 39, 46, 53, 61, 68, 76, 83, 91, 98, 106, 113, 121, 129, 137, 145, 153, 162, 170, 179,
    188, 197, 206, 215, 225, 235, 245, 256, 267, 278, 290, 302, 315, 328, 344, 357, 374, 391, 411, 432, 456,
    484, 517, 559, 619, 735,
)
# fmt: on
WIDEST = _DIFFERENCES[-1]


def _own_rating(sheet: Sheet, tiebreak: Tiebreak) -> Column:
    if tiebreak.lowest_first:
        how = say("It is the player's rating, and the lowest ranks first.")
    else:
        how = say("It is the player's rating, and the highest ranks first.")
    return Column(sheet, tiebreak, [player.rating for player in sheet.players], how)


def _average_rating(sheet: Sheet, tiebreak: Tiebreak) -> Mean:
    how = say("It averages the opponents' ratings, to the nearest whole number.")
    return Mean(sheet, tiebreak, _own_rating(sheet, tiebreak), say("Rating", "column"), how)


class _Performance(Column):
    """The rating that a player's results were worth."""

    def __init__(self, sheet: Sheet, tiebreak: Tiebreak, perfect: bool = False) -> None:
        self._perfect, self._average = perfect, _average_rating(sheet, tiebreak)
        self._halves = [
            sum(HALVES[outcomes[round_]] for round_ in games)
            for outcomes, games in zip(sheet.outcomes, sheet.games_played, strict=True)
        ]
        totals = [self._rating(player) if games else None for player, games in enumerate(sheet.games_played)]
        how = say(
            "It is the rating that the results were worth. Only played games count, scored 1, 0.5 or 0."
        )
        super().__init__(sheet, tiebreak, totals, how)

    def _rating(self, player: int) -> int:
        if self._perfect:
            opponents = list(map(int, self._average.terms[player].values()))
            return perfect_performance(opponents, 50 * self._halves[player])
        return int(self._average.totals[player] or 0) + difference(self._percent(player))

    def _percent(self, player: int) -> int:
        return nearest(Fraction(50 * self._halves[player], len(self._average.terms[player])))

    def notes(self, player: int) -> list[str]:
        if not (games := len(self._average.terms[player])):
            return [say("With no played game there is no value, which ranks last.")]
        score = local(exact(Fraction(self._halves[player], 2)))
        if not self._perfect:
            percent, average = self._percent(player), self._average.totals[player]
            worth = say_n(
                "The score is {score} from {count} game, or {percent}, for which FIDE's table gives "
                "{difference}.",
                "The score is {score} from {count} games, or {percent}, for which FIDE's table gives "
                "{difference}.",
                games,
                score=score,
                percent=f"{percent}%",
                difference=f"{difference(percent):+}",
            )
            added = say("That is added to the opponents' average rating, {rating}.", rating=average)
            return [f"{worth} {added}"]
        if not self._halves[player]:
            return [
                say_n(
                    "The score is 0 from {count} game, which counts as {gap} below the lowest-rated "
                    "opponent.",
                    "The score is 0 from {count} games, which counts as {gap} below the lowest-rated "
                    "opponent.",
                    games,
                    gap=WIDEST,
                )
            ]
        return [
            say_n(
                "The score is {score} from {count} game. {rating} is the lowest rating that FIDE's table "
                "expects that from.",
                "The score is {score} from {count} games. {rating} is the lowest rating that FIDE's table "
                "expects that from.",
                games,
                score=score,
                rating=self.totals[player],
            )
        ]

    def table(self, player: int) -> Table | None:
        return self._average.table(player)


def _average_performance(sheet: Sheet, tiebreak: Tiebreak, perfect: bool = False) -> Mean:
    head = "PTP" if perfect else "TPR"
    how = say(
        "It averages the ratings that the opponents' results were worth ({code}), to a whole number.",
        code=head,
    )
    return Mean(sheet, tiebreak, _Performance(sheet, tiebreak, perfect), head, how)


def _needs_ratings(sheet: Sheet) -> str | None:
    unrated = [sheet.names[index] for index, player in enumerate(sheet.players) if player.rating is None]
    if sheet.players and not unrated:
        return None
    if unrated:
        return say(
            "Rating tie-breaks separate nobody unless every player has a rating, and there is none for "
            "{names}.",
            names=abridged(unrated, 3),
        )
    return say(
        "Rating tie-breaks separate nobody unless every player has a rating, and there are no ratings yet."
    )


def _if_rated(criterion: Callable[[Sheet, Tiebreak], Column], sheet: Sheet, tiebreak: Tiebreak) -> Column:
    """Article 10 drops them all when anyone is unrated."""
    if unsuited := _needs_ratings(sheet):
        return without_values(sheet, tiebreak, unsuited)
    return criterion(sheet, tiebreak)


FAMILIES = (
    Family(
        code="RTNG",
        name=Saying("Rating", "a tie-break"),
        meaning=Saying("the player's own rating"),
        criterion=partial(_if_rated, _own_rating),
        aliases=("Elo",),
        modifiers=("R",),
        caveat=_needs_ratings,
    ),
    Family(
        code="ARO",
        name=Saying("Average rating of opponents", "a tie-break"),
        meaning=Saying("opponents' ratings averaged"),
        criterion=partial(_if_rated, _average_rating),
        aliases=("average rating",),
        modifiers=("C", "M"),
        caveat=_needs_ratings,
    ),
    Family(
        code="TPR",
        name=Saying("Performance rating", "a tie-break"),
        meaning=Saying("the rating that the results were worth"),
        criterion=partial(_if_rated, _Performance),
        aliases=("tournament performance rating", "performance"),
        caveat=_needs_ratings,
    ),
    Family(
        code="PTP",
        name=Saying("Perfect performance", "a tie-break"),
        meaning=Saying("the lowest rating that would expect this score"),
        criterion=partial(_if_rated, partial(_Performance, perfect=True)),
        aliases=("perfect tournament performance",),
        caveat=_needs_ratings,
    ),
    Family(
        code="APRO",
        name=Saying("Average performance of opponents", "a tie-break"),
        meaning=Saying("opponents' performance ratings averaged"),
        criterion=partial(_if_rated, _average_performance),
        caveat=_needs_ratings,
    ),
    Family(
        code="APPO",
        name=Saying("Average perfect performance of opponents", "a tie-break"),
        meaning=Saying("opponents' perfect performances averaged"),
        criterion=partial(_if_rated, partial(_average_performance, perfect=True)),
        caveat=_needs_ratings,
    ),
)


def difference(percent: int) -> int:
    return _DIFFERENCES[percent - 50] if percent >= 50 else -_DIFFERENCES[50 - percent]


def expected(rating: int, opponent: int) -> int:
    edge = bisect_left(_GAPS, abs(rating - opponent))
    return 50 + edge if rating > opponent else 50 - edge


def perfect_performance(opponents: Sequence[int], hundredths: int) -> int:
    """The lowest rating that expects this score against these ratings."""
    ratings = range(min(opponents) - WIDEST, max(opponents) + WIDEST)
    return ratings[
        bisect_left(ratings, hundredths, key=lambda rating: sum(expected(rating, met) for met in opponents))
    ]
