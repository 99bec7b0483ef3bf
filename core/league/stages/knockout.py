"""A knockout, derived from its seeds and its games."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import structs

from core.language import say
from core.league.model import Cut, Game, Pair
from core.league.seeding import start_order
from core.league.settings import Elimination, Settings
from core.league.stages.base import Match, Name, PointsStage, Stage
from core.league.stages.brackets import Part, Place, Source, shape
from core.league.table import Figure, LeagueRow, LeagueTable, Summary, reranked
from core.tournament import Format

if TYPE_CHECKING:
    from core.league.state import League

_WON, _LOST = "won", "lost"


class Entrants(PointsStage):
    """What stands before a league that is a knockout from its first round: a field, without rounds."""

    has_fixtures = True
    scored_as = Format.SWISS

    @property
    def settled_rounds(self) -> int | None:
        return None

    def rounds_for(self, field: int) -> int:
        return 0

    def description(self) -> Iterator[str]:
        yield from ()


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
        seeds = tuple(entry for entry in start_order(league) if entry in playing)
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

    @property
    def takes_newcomers(self) -> bool:
        return not self.league.round

    def terms_of(self, meeting: Game) -> Settings:
        settings = self.league.settings
        length = settings.knockout_length
        if settings.final_length and meeting.id in self._finals:
            length = settings.final_length
        return structs.replace(settings, match_length=length, games_per_match=None) if length else settings

    @cached_property
    def _finals(self) -> set[int]:
        """The games that can win the league."""
        last = [match for match in self.matches if match.part is not Part.THIRD_PLACE][-self._lives :]
        return {match.game.id for match in last if match.game}

    def table(self, after_round: int | None = None) -> LeagueTable:
        """Players rank by how far they got, and then by the table before the cut."""
        league, progress = self.league, self._progress()
        before = league.table_stage.table()

        places = self._places_by_table(before, progress)

        def merit(row: LeagueRow) -> tuple[int, tuple[int, int]]:
            return -progress.get(row.entry, -1), places[row.entry]

        rows = reranked(sorted(before.rows, key=merit), merit) if progress else before.rows
        reached = (
            Summary(
                say("Got to", "column head: how far a player got"),
                self._how_to_read,
                self._reached().__getitem__,
            )
            if league.round
            else None
        )
        placing = replace(before, rows=rows, groups=(), summary=reached)
        if league.table_rounds:
            return placing
        won = Figure(_WON, say("Won", "column head: games won"))
        lost = Figure(_LOST, say("Lost", "column head: games lost"))
        return replace(placing, rows=self._with_records(rows), figures=[won, lost])

    def _places_by_table(self, before: LeagueTable, progress: Container[int]) -> dict[int, tuple[int, int]]:
        """By entry, the lowest first.

        A place in a group says little of one who left it, so they go below all who stayed and scored more.
        """
        places = {row.entry: (row.rank if before.rounds else 0, 0) for row in before.rows}
        if not (self._cut.leavers_last and before.groups):
            return places
        outside = [row for row in before.rows if row.entry not in progress]
        last_on = {row.points: row.rank for row in outside if row.entry not in self._cut.gone}
        for row in outside:
            if row.entry in self._cut.gone:
                last = max((rank for points, rank in last_on.items() if points > row.points), default=0)
                places[row.entry] = (last, row.rank) if last >= row.rank else places[row.entry]
        return places

    @property
    def _how_to_read(self) -> str:
        return (
            say("round of the losers' (L) or winners' (W) bracket")
            if self._cut.double
            else say("their last knockout round")
        )

    def _reached(self) -> defaultdict[int, str]:
        """By entry, in a word or two."""
        reached = defaultdict[int, str](lambda: "-")
        for match in sorted(self.matches, key=lambda match: match.round):
            if match.part is not Part.THIRD_PLACE:
                reached.update(dict.fromkeys(filter(None, (match.first, match.second)), match.name.short))
        for match in self.matches:
            if match.part is Part.THIRD_PLACE and match.game and match.winner:
                reached[match.winner] = say("Third", "how far a player got: third place")
        if self.champion and not self.league.entries[self.champion].disqualified:
            reached[self.champion] = say("Winner")
        return reached

    def _with_records(self, rows: Iterable[LeagueRow]) -> list[LeagueRow]:
        league = self.league
        games = [game for number in league.rounds for game in league.meetings_in(number) if game.decision]
        won = Counter(game.winner for game in games)
        lost = Counter(side for game in games for side in game.sides if side != game.winner)
        return [
            structs.replace(row, values={_WON: Fraction(won[row.entry]), _LOST: Fraction(lost[row.entry])})
            for row in rows
        ]

    def round_name(self, number: int) -> str:
        return self._round(number).title

    def round_words(self, number: int) -> str:
        return self._round(number).words

    def _round(self, number: int) -> Name:
        time = number - self.first_round + 1
        if not self._cut.double:
            return self._name(Part.MAIN, time)
        if final := {0: Part.GRAND_FINAL, 1: Part.RESET}.get(time - 2 * self._cut.depth):
            return self._name(final, 1)
        if self._cut.after:
            return Name(
                say("Knockout round {number}", number=time), say("knockout round {number}", number=time)
            )
        return Name(say("Round {number}", number=time), say("round {number}", number=time))

    def _name(self, part: Part, depth: int) -> Name:
        left = 2 ** max(self._cut.depth - depth + 1, 1)
        match part:
            case Part.THIRD_PLACE:
                return Name(say("Third-place match"), say("the third-place match"))
            case Part.GRAND_FINAL:
                return Name(say("Grand final"), say("the grand final"), say("Final", "a round"))
            case Part.RESET:
                return Name(say("Deciding game"), say("the deciding game"), say("Final", "a round"))
            case Part.LOSERS:
                return _losers_round(depth, is_last=depth == 2 * self._cut.depth - 2)
        return _winners_round(depth, is_last=left == 2) if self._cut.double else round_of_the_last(left)

    def description(self) -> Iterator[str]:
        cut = self._cut
        yield describe(len(cut.seeds) if cut.after else None, cut.double, cut.third_place)

    @cached_property
    def matches(self) -> list[Match]:
        """The matches are in the order of its shape."""
        places, games = self._places, self._games()
        seeds, losses = dict(enumerate(self.seeds, 1)), Counter[int]()
        found: dict[int, Match] = {}

        def side(source: Source) -> tuple[int | None, bool]:
            if source.kind == "seed":
                return seeds.get(source.number), True
            feeding = found[source.number]
            return feeding.winner if source.kind == "winner" else feeding.loser, feeding.settled

        for index, place in sorted(enumerate(places), key=lambda numbered: numbered[1].time):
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
        rounds = (number for number in self.league.rounds if number >= self.first_round)
        return {
            (number, side): game
            for number in rounds
            for game in self.league.meetings_in(number)
            for side in game.sides
        }

    def _decided(self, match: Match, game: Game, losses: Counter[int]) -> Match:
        """If both forfeit and both stay in, the better seed keeps the winner's place, and the loss."""
        losses.update(side for side in game.sides if side != game.winner)
        ranked = sorted(game.sides, key=lambda side: (side != game.winner, self.seeds.index(side)))
        alive = [side for side in ranked if losses[side] < self._lives]
        out = tuple(side for side in game.sides if side not in alive or match.part is Part.THIRD_PLACE)
        winner, loser = game.winner, None
        if not self._cut.double:
            loser = game.opponent_of(winner) if winner else None
        elif len(alive) == 2:
            winner, loser = alive
        elif alive and not winner:
            winner, loser = (None, alive[0]) if match.part is Part.MAIN else (alive[0], None)
        return match._replace(settled=True, winner=winner, loser=loser, out=out)

    def _in_round(self, number: int) -> list[Match]:
        return [match for match in self.matches if match.round == number]

    def fixtures(self) -> list[tuple[Pair, ...]]:
        matches = self._in_round(self.league.round + 1)
        return [tuple((match.first, match.second) for match in matches if match.first and match.second)]

    @cached_property
    def _match_names(self) -> dict[int, str]:
        whole_rounds = (Part.GRAND_FINAL, Part.RESET) if self._cut.double else (Part.MAIN,)
        return {
            match.game.id: match.name.title
            for match in self.matches
            if match.game and match.part not in whole_rounds
        }

    def match_name(self, game: Game) -> str:
        return self._match_names.get(game.id, "")

    @property
    def champion(self) -> int | None:
        return next(match for match in reversed(self.matches) if match.part is not Part.THIRD_PLACE).winner

    @property
    def has_winner(self) -> bool:
        return self.champion is not None

    def _exit(self, entry: int) -> Match | None:
        return next(
            (match for match in self.matches if entry in match.out and match.part is not Part.THIRD_PLACE),
            None,
        )

    def _next_match(self, entry: int) -> Match | None:
        return next(
            (match for match in self.matches if entry in (match.first, match.second) and not match.settled),
            None,
        )

    def _progress(self) -> dict[int, int]:
        """Progress goes by the round in which each went out, with a double forfeit below a loss.

        Those still in lead.
        """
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
            byes = (match for match in self._in_round(number) if match.part is Part.MAIN and not match.game)
            return {match.winner: say("a bye") for match in byes if match.winner}
        earlier = {entry for match in self.matches if match.round < number for entry in match.out}
        playing = {side for game in self.league.meetings_in(number) for side in game.sides}
        return {
            seed: say("no game this round")
            for seed in self.seeds
            if seed not in earlier and seed not in playing
        }

    def how_far(self, entry: int) -> str:
        own = self.league.entries[entry]
        if entry not in self.seeds:
            if own.declined:
                return say("stayed out of the knockout", "said of a player")
            if self._cut.after:
                return say("did not make the top {count}", "said of a player", count=len(self.seeds))
            return say("did not play", "said of a player")
        if entry == self.champion:
            if own.disqualified:
                return say("won the knockout, was disqualified", "said of a player")
            return say("won the knockout", "said of a player")
        if coming := self._next_match(entry):
            if self.league.ended or own.left:
                return say("reached {round}", "said of a player", round=coming.name.words)
            return say("is in {round}", "said of a player", round=coming.name.words)
        last = self._exit(entry)
        assert last and last.game
        if winner := last.game.winner:
            opponent = self.league.name(winner)
            went = say(
                "lost to {opponent} in {round}", "said of a player", opponent=opponent, round=last.name.words
            )
        else:
            went = say("went out in {round}", "said of a player", round=last.name.words)
        bronze = any(
            match.part is Part.THIRD_PLACE and match.game and match.winner == entry for match in self.matches
        )
        return f"{went}, {say('won the third-place match', 'said of a player')}" if bronze else went

    def is_still_in(self, entry: int) -> bool:
        return self._next_match(entry) is not None

    def why_no_game(self, entry: int) -> str:
        if entry not in self.seeds:
            if self.league.entries[entry].declined:
                return say("You are not playing the knockout.")
            return say("You did not make the cut.") if self._cut.after else say("You are not in the bracket.")
        if entry in self.without_a_game(self.league.round) and self.is_still_in(entry):
            rest = say("You have no game this round.") if self._cut.double else say("You have a bye.")
            return f"{rest} {self.what_next(entry)}"
        return self.what_next(entry)

    def what_next(self, entry: int) -> str:
        if (match := self._next_match(entry)) is None:
            return (
                say("You have won the knockout.")
                if entry == self.champion
                else say("You are out of the knockout.")
            )
        if match.part in (Part.MAIN, Part.GRAND_FINAL):
            through = say("You are through to {round}.", round=match.name.words)
        else:
            through = say("You play on in {round}.", round=match.name.words)
        return f"{through} {self._next_opponent(match, entry)}".strip()

    def _next_opponent(self, match: Match, entry: int) -> str:
        other, side = (match.second, 1) if match.first == entry else (match.first, 0)
        if other:
            return say("You play {opponent}.", opponent=self.league.name(other))
        source = self._places[self.matches.index(match)].sources[side]
        if not (feeding := self.matches[source.number].game):
            return ""
        if source.kind == "winner":
            return say("You play the winner of {game}.", game=self.league.title(feeding))
        return say("You play the loser of {game}.", game=self.league.title(feeding))


def round_of_the_last(players: int) -> Name:
    if players == 2:
        return Name(say("Final", "a round"), say("the final"), say("Final", "a round"))
    if players == 4:
        return Name(say("Semi-finals"), say("the semi-finals"), say("Semi", "short for Semi-finals"))
    last = say("Last {count}", "a knockout round: Last 16", count=players)
    if players == 8:
        return Name(say("Quarter-finals"), say("the quarter-finals"), last)
    return Name(last, say("the last {count}", "a knockout round: the last 16", count=players), last)


def _winners_round(number: int, is_last: bool) -> Name:
    if is_last:
        return Name(
            say("Winners' final"), say("the winners' final"), say("W-final", "short for Winners' final")
        )
    return Name(
        say("Winners' round {number}", number=number),
        say("winners' round {number}", number=number),
        say("W-{number}", "short for Winners' round 2", number=number),
    )


def _losers_round(number: int, is_last: bool) -> Name:
    if is_last:
        return Name(say("Losers' final"), say("the losers' final"), say("L-final", "short for Losers' final"))
    return Name(
        say("Losers' round {number}", number=number),
        say("losers' round {number}", number=number),
        say("L-{number}", "short for Losers' round 2", number=number),
    )


def describe(size: int | None, double: bool, third_place: bool) -> str:
    """Describe the knockout for the rules. Without a size, everyone plays."""
    if double and size:
        return say(
            "The top {count} play a double knockout, without draws: "
            "you are out after your second loss, forfeits included.",
            count=size,
        )
    if double:
        return say(
            "Everyone plays a double knockout, without draws: "
            "you are out after your second loss, forfeits included."
        )
    if third_place and size:
        return say(
            "The top {count} play a knockout, without draws, and with a third-place match.", count=size
        )
    if third_place:
        return say("Everyone plays a knockout, without draws, and with a third-place match.")
    if size:
        return say("The top {count} play a knockout, without draws.", count=size)
    return say("Everyone plays a knockout, without draws.")
