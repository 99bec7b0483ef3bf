"""Stages whose games are tables of several players."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from core.language import say
from core.league.model import Pair, Pod
from core.league.pod_table import PodTable
from core.league.stages.base import Name, Stage, TableStage
from core.league.stages.knockout import round_of_the_last
from core.league.stages.open_play import OpenPlay
from core.league.stages.swiss import Swiss
from core.league.table import LeagueRow, LeagueTable, Summary, reranked
from core.numbers import ordinal, say_n
from core.pods.placing import finishes
from core.pods.sizes import PodSize
from core.scoring import Row

if TYPE_CHECKING:
    from core.league.state import League

Seats = tuple[int, ...]


class _OfPods(TableStage):
    has_postponements = False

    def table(self, after_round: int | None = None) -> LeagueTable:
        return PodTable(self.league, after_round).table

    def rows_after(self, entry: int, rounds: Iterable[int]) -> Sequence[Row]:
        return TableStage.rows_after(self, entry, rounds)


class PodSwiss(_OfPods, Swiss):
    def description(self) -> Iterator[str]:
        settings = self.league.settings
        seats = settings.table_size and settings.table_size.most
        if settings.rounds:
            yield say_n(
                "Tables of up to {seats}, over {count} round.",
                "Tables of up to {seats}, over {count} rounds.",
                settings.rounds,
                seats=seats,
            )
        else:
            yield say("Tables of up to {seats}, over as many rounds as the field needs.", seats=seats)
        yield say("You sit with players on a similar score, whom you have not met if that can be helped.")


class PodOpenPlay(_OfPods, OpenPlay):
    @property
    def is_over(self) -> bool:
        return bool(self.league.cut) or (super().is_over and not self.league.pods_to_play())

    @property
    def has_winner(self) -> bool:
        return any(pod.order for pod in self.league.pods_in(1))

    def description(self) -> Iterator[str]:
        size = self.league.settings.table_size
        yield say("Open play at tables of {size}: find one, or report one that you played.", size=size)
        yield from list(super().description())[1:]


def semi_finals(seeds: Seats, size: int) -> tuple[Seats, list[Seats]]:
    """Who goes straight to the final, and the tables whose winners fill its other seats."""
    if len(seeds) <= size:
        return seeds, []
    count = -(-(len(seeds) - size) // (size - 1))
    straight, tables = seeds[: size - count], [list[int]() for _ in range(count)]
    for at, seed in enumerate(seeds[len(straight) :]):
        lap, step = divmod(at, count)
        tables[-1 - step if lap % 2 else step].append(seed)
    return straight, list(map(tuple, tables))


def describe_finals(field: int, size: PodSize) -> str:
    if field <= size.most:
        return say("The top {count} play a final table.", count=field)
    straight, _ = semi_finals(tuple(range(field)), size.usual)
    if straight:
        final = say(
            "The final seats the top {count}, and the winner of each semi-final.", count=len(straight)
        )
    else:
        final = say("The final seats the winner of each semi-final.")
    return f"{say('The top {count} play on.', count=field)} {final}"


class PodFinals(Stage):
    """A final table, after tables of semi-finals if one cannot hold the cut."""

    has_bracket = has_fixtures = True
    has_postponements = False

    def __init__(self, league: League) -> None:
        super().__init__(league)
        assert league.cut and league.settings.table_size
        self._cut, self._size = league.cut, league.settings.table_size
        self.first_round = league.cut.after + 1
        fits = len(self._cut.seeds) <= self._size.most
        self._straight, self._semis = semi_finals(self.seeds, self._size.most if fits else self._size.usual)

    @property
    def takes_newcomers(self) -> bool:
        return False

    @property
    def seeds(self) -> Seats:
        return self._cut.seeds

    @property
    def rounds(self) -> int:
        return 2 if self._semis else 1

    @cached_property
    def _finalists(self) -> Seats:
        if self._final:
            return tuple(seed for seed in self.seeds if seed in self._final.seats)
        winners = {pod.winner for pod in self.league.pods_in(self.first_round)} if self._semis else set()
        through = (seed for seed in self.seeds if seed in self._straight or seed in winners)
        return tuple(seed for seed in through if not self.league.entries[seed].left)

    @cached_property
    def _final(self) -> Pod | None:
        return next(iter(self.league.pods_in(self.last_round)), None)

    def fixtures(self) -> list[tuple[Pair, ...]]:
        return [()]

    def pods_to_seat(self) -> list[Seats]:
        return [self._finalists] if self.league.round + 1 == self.last_round else self._semis

    def _round(self, number: int) -> Name:
        return round_of_the_last(2 if number >= self.last_round else 4)

    def round_name(self, number: int) -> str:
        return self._round(number).title

    def short_round_name(self, number: int) -> str:
        return self._round(number).short

    def round_words(self, number: int) -> str:
        return self._round(number).words

    def description(self) -> Iterator[str]:
        yield describe_finals(len(self.seeds), self._size)

    def without_a_game(self, number: int) -> dict[int, str]:
        return dict.fromkeys(self._straight, say("a seat in the final")) if number < self.last_round else {}

    def why_no_game(self, entry: int) -> str:
        if entry not in self.seeds:
            return say("You did not make the top {count}. /standings has the table.", count=len(self.seeds))
        return say("You have a seat in the final.") if entry in self._finalists else say("You are out.")

    def is_still_in(self, entry: int) -> bool:
        return entry in self._finalists or any(entry in pod.sides for pod in self.league.pods_to_play())

    @property
    def has_winner(self) -> bool:
        return bool(self._final and self._final.order)

    @cached_property
    def _places(self) -> dict[int, int]:
        order = (self._final and self._final.order) or ()
        return {
            entry: own.place or 0 for entry, own in finishes(order, self.league.settings.place_worth).items()
        }

    def how_far(self, entry: int) -> str:
        if place := self._places.get(entry):
            if place == 1:
                return say("won the final", "said of a player")
            return say("came {place} in the final", "said of a player", place=ordinal(place))
        if entry in self._finalists:
            return say("reached the final", "said of a player")
        if entry in self.seeds:
            return say("made the cut", "said of a player")
        return say("missed the cut", "said of a player")

    def _briefly(self, entry: int) -> str:
        if entry in self._finalists:
            return (
                say("Won", "a player's result") if self._places.get(entry) == 1 else say("Final", "a round")
            )
        if entry not in self.seeds:
            return ""
        return say("Semi", "short for Semi-finals") if self._semis else say("Left", "has left the league")

    def table(self, after_round: int | None = None) -> LeagueTable:
        """By the final's order, then by how far each got, and then as the table had them."""
        before = self.league.table_stage.table()

        def standing(row: LeagueRow) -> tuple[int, bool, bool, int]:
            place = self._places.get(row.entry, len(self.seeds) + 1)
            return place, row.entry not in self._finalists, row.entry not in self.seeds, row.rank

        rows = reranked(sorted(before.rows, key=standing), standing)
        head = say("Cut", "column head: the finals for the top players")
        return replace(before, rows=rows, summary=Summary(head, say("how far they got"), self._briefly))
