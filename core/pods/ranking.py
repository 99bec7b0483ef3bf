"""Standings from the results of pods."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from core import limits
from core.errors import Refusal
from core.language import Saying
from core.pods.placing import DID_NOT_FINISH, Finish, Order, Worth, finishes
from core.typed import folded


@dataclass(frozen=True)
class Tiebreak:
    called: Saying
    means: Saying

    @property
    def name(self) -> str:
        return self.called()

    @property
    def meaning(self) -> str:
        return self.means()

    def __iter__(self) -> Iterator[str]:
        return iter((self.name, self.meaning))


WINS, COUNT_BACK, WIN_RATE = "WIN", "CB", "OWR"
TIEBREAKS = {
    WINS: Tiebreak(Saying("Wins", "a tie-break"), Saying("first places that were not shared")),
    COUNT_BACK: Tiebreak(
        Saying("Count-back", "a tie-break"), Saying("most first places, then most seconds, and so on")
    ),
    WIN_RATE: Tiebreak(
        Saying("Opponents' win rate", "a tie-break"),
        Saying("the share of a winner's points that your opponents took, each at least 20%"),
    ),
}
LEAST_RATE = Fraction(1, 5)
BYE_OPPONENTS = 3  # as TopDeck.gg counts a bye


def _letters(text: str) -> str:
    return re.sub("[^a-z]", "", folded(text))


def parse_tiebreaks(text: str) -> tuple[str, ...] | None:
    """None unless it names one that only pods have."""
    codes = {_letters(word): code for code, own in TIEBREAKS.items() for word in (code, own.called.english)}
    codes["opponentwinrate"] = WIN_RATE
    typed = [
        word
        for word in map(_letters, re.split(r"[,;>\n]|\b(?:then|and)\b", text))
        if word not in ("", "points")
    ]
    found = [codes.get(word, "") for word in typed]
    if not {COUNT_BACK, WIN_RATE} & {*found}:
        return None
    if not all(found):
        raise Refusal(ONLY_THESE())
    return tuple(dict.fromkeys(found))


ONLY_THESE = Saying(
    "Tables of several players have three tie-breaks: Wins, Count-back and Opponents' win rate.",
    "the three names are typed, and stay in English",
)


class Played(NamedTuple):
    round: int
    players: tuple[int, ...]
    order: Order


class Outing(NamedTuple):
    round: int
    finish: Finish
    others: tuple[int, ...]  # none for a bye


@dataclass
class Season:
    """One player's."""

    outings: list[Outing] = field(default_factory=list)
    adjusted: Fraction = Fraction(0)

    @cached_property
    def earned(self) -> Fraction:
        return sum((outing.finish.points for outing in self.outings), Fraction(0))

    @property
    def points(self) -> Fraction:
        return self.earned + self.adjusted

    @property
    def wins(self) -> int:
        return sum(outing.finish.place == 1 and not outing.finish.shared for outing in self.outings)

    @cached_property
    def places(self) -> Counter[int]:
        return Counter(outing.finish.place for outing in self.outings if outing.finish.place)

    @property
    def opponents(self) -> list[int]:
        """Each once, however often they met."""
        return list(dict.fromkeys(other for outing in self.outings for other in outing.others))

    @property
    def byes(self) -> int:
        return sum(not outing.others and outing.finish.place == 1 for outing in self.outings)


class Seasons:
    def __init__(
        self,
        adjusted: Mapping[int, Fraction],
        played: Sequence[Played],
        byes: Sequence[tuple[int, int, Finish]],
        worth: Worth,
    ) -> None:
        """`adjusted` has every player. A bye is its player, its round and what it counts as."""
        self.worth, self.of = worth, {player: Season(adjusted=points) for player, points in adjusted.items()}
        for number, players, order in played:
            found = finishes(order, worth)
            for player in players:
                others = tuple(other for other in players if other != player)
                self.of[player].outings.append(Outing(number, found.get(player, DID_NOT_FINISH), others))
        for player, number, finish in byes:
            self.of[player].outings.append(Outing(number, finish, ()))

    @cached_property
    def rates(self) -> dict[int, Fraction]:
        return {
            player: max(own.earned / (self.worth.places[0] * (len(own.outings) or 1)), LEAST_RATE)
            for player, own in self.of.items()
        }

    def opponents_rate(self, player: int) -> Fraction | None:
        own = self.of[player]
        rates = [self.rates[other] for other in own.opponents] + [LEAST_RATE] * BYE_OPPONENTS * own.byes
        return sum(rates, Fraction(0)) / len(rates) if rates else None

    def value(self, player: int, code: str) -> Fraction | None:
        """As a table shows it. For the count-back, that is their best place."""
        own = self.of[player]
        if code == WIN_RATE:
            return self.opponents_rate(player)
        return Fraction(own.wins) if code == WINS else Fraction(min(own.places)) if own.places else None

    def merit(self, player: int, code: str) -> tuple[Fraction | int, ...]:
        """The higher, the better."""
        if code == COUNT_BACK:
            return tuple(self.of[player].places[place] for place in range(1, limits.POD + 1))
        return (self.value(player, code) or 0,)
