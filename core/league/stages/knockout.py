"""A knockout, derived from its seeds and its games."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from core.league.model import Cut, Game, Pair
from core.league.seeding import start_order
from core.league.settings import Elimination
from core.league.stages.base import Match, Stage
from core.league.stages.brackets import Part, Place, Source, shape

if TYPE_CHECKING:
    from core.league.state import League

_PARTS = {
    Part.THIRD_PLACE: "Third-place match",
    Part.GRAND_FINAL: "Grand final",
    Part.RESET: "Deciding game",
}
_LAST_ROUNDS = {2: "Final", 4: "Semi-finals", 8: "Quarter-finals"}  # by the players left


class Knockout(Stage):
    """Without a cut, it is the whole league before round 1, as its field would be seeded now."""

    has_bracket = has_fixtures = True
    has_postponements = False

    def __init__(self, league: League) -> None:
        super().__init__(league)
        self.first_round = league.cut.after + 1 if league.cut else 1

    @cached_property
    def _cut(self) -> Cut:
        league = self.league
        if league.cut:
            return league.cut
        playing, settings = league.available(), league.settings
        seeds = tuple(it for it in start_order(league) if it in playing)
        return Cut(seeds, 0, frozenset(), settings.elimination is Elimination.DOUBLE, settings.third_place)

    @property
    def cut_to_make(self) -> Cut | None:
        return None if self.league.cut else self._cut

    @property
    def seeds(self) -> tuple[int, ...]:
        return self._cut.seeds

    @property
    def _lives(self) -> int:
        return 2 if self._cut.double else 1

    @property
    def _places(self) -> tuple[Place, ...]:
        return shape(self._cut.depth, self._cut.double, self._cut.third_place)

    @property
    def rounds(self) -> int:
        usual = self._cut.depth * self._lives
        at_the_final = self._cut.double and self.league.round >= self.first_round + usual - 1
        replayed = at_the_final and self.matches[-1].first and self.matches[-1].second
        return usual + 1 if replayed else usual

    def round_name(self, number: int) -> str:
        time = number - self.first_round + 1
        if not self._cut.double:
            return self._name(Part.MAIN, time)
        final = {0: Part.GRAND_FINAL, 1: Part.RESET}.get(time - 2 * self._cut.depth)
        return _PARTS[final] if final else f"{'Knockout round' if self._cut.after else 'Round'} {time}"

    def round_words(self, number: int) -> str:
        return _in_words(self.round_name(number))

    def _name(self, part: Part, depth: int) -> str:
        left = 2 ** max(self._cut.depth - depth + 1, 1)
        if part is Part.LOSERS:
            return "Losers' final" if depth == 2 * self._cut.depth - 2 else f"Losers' round {depth}"
        if part is Part.MAIN and self._cut.double:
            return "Winners' final" if left == 2 else f"Winners' round {depth}"
        return _PARTS.get(part) or _LAST_ROUNDS.get(left, f"Last {left}")

    def description(self) -> Iterator[str]:
        cut = self._cut
        yield describe(len(cut.seeds) if cut.after else None, cut.double, cut.third_place)

    @cached_property
    def matches(self) -> list[Match]:
        """In the order of its shape."""
        places, games = self._places, self._games()
        seeds, losses = dict(enumerate(self.seeds, 1)), Counter[int]()
        found: dict[int, Match] = {}

        def side(source: Source) -> tuple[int | None, bool]:
            if source.kind == "seed":
                return seeds.get(source.number), True
            feeding = found[source.number]
            return feeding.winner if source.kind == "winner" else feeding.loser, feeding.settled

        for index, place in sorted(enumerate(places), key=lambda it: it[1].time):
            (first, first_known), (second, second_known) = map(side, place.sources)
            number, name = self.first_round + place.time - 1, self._name(place.part, place.depth)
            game = games.get((number, first)) if first and second else None
            match = Match(place.part, name, number, first, second, game)
            if game and game.decision:
                match = self._decided(match, game, losses)
            elif first_known and second_known and not (first and second):
                match = match._replace(settled=True, winner=first or second)
            found[index] = match
        return [found[index] for index in range(len(places))]

    def _games(self) -> dict[tuple[int, int | None], Game]:
        rounds = (it for it in self.league.rounds if it >= self.first_round)
        return {
            (it, side): game for it in rounds for game in self.league.meetings_in(it) for side in game.sides
        }

    def _decided(self, match: Match, game: Game, losses: Counter[int]) -> Match:
        """If both forfeit and both stay in, the better seed keeps the winner's place, and the loss."""
        losses.update(it for it in game.sides if it != game.winner)
        ranked = sorted(game.sides, key=lambda it: (it != game.winner, self.seeds.index(it)))
        alive = [it for it in ranked if losses[it] < self._lives]
        out = tuple(it for it in game.sides if it not in alive or match.part is Part.THIRD_PLACE)
        winner, loser = game.winner, None
        if not self._cut.double:
            loser = game.opponent_of(winner) if winner else None
        elif len(alive) == 2:
            winner, loser = alive
        elif alive and not winner:
            winner, loser = (None, alive[0]) if match.part is Part.MAIN else (alive[0], None)
        return match._replace(settled=True, winner=winner, loser=loser, out=out)

    def _in_round(self, number: int) -> list[Match]:
        return [it for it in self.matches if it.round == number]

    def fixtures(self) -> list[tuple[Pair, ...]]:
        matches = self._in_round(self.league.round + 1)
        return [tuple((it.first, it.second) for it in matches if it.first and it.second)]

    @cached_property
    def _match_names(self) -> dict[int, str]:
        return {
            it.game.id: it.name for it in self.matches if it.game and it.name != self.round_name(it.round)
        }

    def match_name(self, game: Game) -> str:
        return self._match_names.get(game.id, "")

    @property
    def champion(self) -> int | None:
        return next(it for it in reversed(self.matches) if it.part is not Part.THIRD_PLACE).winner

    @property
    def has_winner(self) -> bool:
        return self.champion is not None

    def _exit(self, entry: int) -> Match | None:
        return next((it for it in self.matches if entry in it.out and it.part is not Part.THIRD_PLACE), None)

    def _next_match(self, entry: int) -> Match | None:
        return next((it for it in self.matches if entry in (it.first, it.second) and not it.settled), None)

    def progress(self) -> dict[int, int]:
        """By the round in which each went out, with a double forfeit below a loss. Those still in lead."""
        reached = dict.fromkeys(self.seeds, 4 * (self.last_round + 1))
        for match in self.matches:
            if match.part is not Part.THIRD_PLACE:
                both_forfeited = match.game and not match.game.winner
                reached.update(dict.fromkeys(match.out, 4 * match.round - (1 if both_forfeited else 0)))
            elif match.winner:
                reached[match.winner] += 1
        if self.champion and self.league.entries[self.champion].disqualified:
            reached[self.champion] = 0
        return reached

    def without_a_game(self, number: int) -> dict[int, str]:
        if not self._cut.double:
            byes = (it for it in self._in_round(number) if it.part is Part.MAIN and not it.game)
            return {it.winner: "a bye" for it in byes if it.winner}
        earlier = {entry for it in self.matches if it.round < number for entry in it.out}
        playing = {side for game in self.league.meetings_in(number) for side in game.sides}
        return {it: "no game this round" for it in self.seeds if it not in earlier and it not in playing}

    def how_far(self, entry: int) -> str:
        if entry not in self.seeds and self.league.entries[entry].declined:
            return "stayed out of the knockout"
        if entry not in self.seeds:
            return f"did not make the top {len(self.seeds)}" if self._cut.after else "did not play"
        if entry == self.champion:
            disqualified = self.league.entries[entry].disqualified
            return "won the knockout, was disqualified" if disqualified else "won the knockout"
        if coming := self._next_match(entry):
            return f"{'reached' if self.league.ended else 'is in'} {_in_words(coming.name)}"
        last = self._exit(entry)
        assert last and last.game
        winner = last.game.winner
        went = f"lost to {self.league.name(winner)} in" if winner else "went out in"
        bronze = any(it.part is Part.THIRD_PLACE and it.game and it.winner == entry for it in self.matches)
        words = f"{went} {_in_words(last.name)}"
        return f"{words}, won the third-place match" if bronze else words

    def is_still_in(self, entry: int) -> bool:
        return self._next_match(entry) is not None

    def why_no_game(self, entry: int) -> str:
        if entry not in self.seeds:
            if self.league.entries[entry].declined:
                return "You are not playing the knockout."
            return "You did not make the cut." if self._cut.after else "You are not in the bracket."
        if entry in self.without_a_game(self.league.round) and self.is_still_in(entry):
            rest = "You have no game this round." if self._cut.double else "You have a bye."
            return f"{rest} {self.what_next(entry)}"
        return self.what_next(entry)

    def what_next(self, entry: int) -> str:
        if (match := self._next_match(entry)) is None:
            return "You have won the knockout." if entry == self.champion else "You are out of the knockout."
        going = "are through to" if match.part in (Part.MAIN, Part.GRAND_FINAL) else "play on in"
        through = f"You {going} {_in_words(match.name)}"
        other, side = (match.second, 1) if match.first == entry else (match.first, 0)
        if other:
            return f"{through}, against {self.league.name(other)}."
        source = self._places[self.matches.index(match)].sources[side]
        if feeding := self.matches[source.number].game:
            return f"{through}, against the {source.kind} of {self.league.title(feeding)}."
        return f"{through}."


def _in_words(name: str) -> str:
    """Of a round or a match, inside a sentence."""
    name = name.lower()
    return name if "round" in name else f"the {name}"


def describe(size: int | None, double: bool, third_place: bool) -> str:
    """For the rules. Without a size, everyone plays."""
    who = f"The top {size} play" if size else "Everyone plays"
    if double:
        return (
            f"{who} a double knockout, without draws: you are out after your second loss, forfeits included."
        )
    for_third = ", and with a third-place match" if third_place else ""
    return f"{who} a knockout, without draws{for_third}."
