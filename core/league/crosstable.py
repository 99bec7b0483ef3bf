"""A league as a Tournament, which is what scoring, pairing and the file formats work on."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from copy import copy
from fractions import Fraction
from functools import cache, partial
from typing import TYPE_CHECKING

from msgspec.structs import astuple, replace

from core import tournament
from core.language import say
from core.league.groups import members
from core.league.matches import counted_score, scored
from core.league.model import Game
from core.league.seeding import player_numbers, start_order
from core.league.settings.values import Engine
from core.league.table import POINTS, Figure, LeagueRow, LeagueTable, Summary, leading_figure
from core.league.table_cache import Scored, shared
from core.league.weeks import rated_weeks
from core.scoring import TEAM_TIEBREAKS, Standings, explain, standings
from core.scoring.qualifying import Pool
from core.scoring.season import records
from core.tournament import (
    PENDING,
    UNPLAYED_WINS,
    Bye,
    OpenPlay,
    Outcome,
    Player,
    Primary,
    RankBy,
    Score,
    Teams,
    Tournament,
)

if TYPE_CHECKING:
    from core.league.state import League

_TEAM_HEADS = {Primary.MATCH_POINTS: ("MP", "GP"), Primary.GAME_POINTS: ("GP", "MP")}
_NONE = Fraction(0)


def laid_out(games: Iterable[Game]) -> dict[int, int]:
    """A round for each game that has none: the first in which both its sides are free."""
    taken, rounds = defaultdict[int, int](int), {}  # each entry's rounds, as bits
    for game in games:
        busy = taken[game.first] | taken[game.second]
        free = ~busy & (busy + 1)
        taken[game.first] |= free
        taken[game.second] |= free
        rounds[game.id] = free.bit_length()
    return rounds


class Crosstable:
    """The league now, or as it stood after a round, with the way between entries and start numbers.

    A knockout is no part of it. The work is shared by all who ask about the same state.
    With groups, each has a Crosstable of its own, and the whole is ranked by place in the group.
    """

    def __init__(self, league: League, after_round: int | None = None) -> None:
        self.league = league
        self._stage = league.table_stage
        self._rounds = min(league.round, league.table_rounds)
        self._through = None if after_round is None or after_round >= league.table_rounds else after_round
        self.whole, self.group = self, 0
        self._show(shared(league, self._through, self._work_out))

    def _show(self, part: Scored) -> None:
        self._scored = part
        self.entries, self.numbers, self.tournament = part.entries, part.numbers, part.tournament

    def _work_out(self) -> Scored:
        self.entries = dict(enumerate(start_order(self.league), 1))
        self.numbers = {entry: number for number, entry in self.entries.items()}
        whole = self._tournament()
        part = whole if self._through is None else whole.after_round(self._through)
        if not self.league.settings.groups:
            return Scored(self.entries, self.numbers, part)
        groups = [self._work_out_group(part, *numbered) for numbered in enumerate(members(self.league), 1)]
        return Scored(self.entries, self.numbers, part, groups)

    def _work_out_group(self, whole: Tournament, group: int, entries: list[int]) -> Scored:
        numbers = {entry: self.numbers[entry] for entry in entries}
        inside = {number: entry for entry, number in numbers.items()}
        planned = self._stage.rounds_of(group) if self._stage.has_rounds else whole.rounds
        own = replace(
            whole,
            players=tuple(player for player in whole.players if player.number in inside),
            games=tuple(game for game in whole.games if game.first in inside),
            byes=tuple(bye for bye in whole.byes if bye.player in inside and bye.round <= planned),
            forbidden=tuple(pair for pair in whole.forbidden if inside.keys() >= set(pair)),
            rounds=min(whole.rounds, planned),
            planned_rounds=planned,
        )
        return Scored(inside, numbers, own, games_each=self._stage.games_each(len(entries)))

    @property
    def groups(self) -> list[Crosstable]:
        """A league without groups is one."""
        found = []
        for group, part in enumerate(self._scored.groups, 1):
            own = copy(self)
            own.group = group
            own._show(part)
            found.append(own)
        return found or [self]

    def of(self, entry: int) -> Crosstable:
        """The table that they play in."""
        return next((table for table in self.groups if entry in table.numbers), self)

    @property
    def pool(self) -> Pool:
        return self._scored.pool

    @property
    def games_each(self) -> int:
        return self._scored.games_each

    @property
    def standings(self) -> Standings:
        return self._scored.standings

    def after(self, round_number: int) -> Standings:
        """The same as `Crosstable(league, round_number)` gives, without reading the whole league again."""
        if round_number == self.tournament.rounds:
            return self.standings
        players = list(self.tournament.players)
        for place, player in enumerate(players):
            if made := self.league.adjustments(self.entries[player.number]):
                so_far = sum((one.points for one in made if one.round <= round_number), _NONE)
                players[place] = replace(player, adjustment=so_far)
        return standings(replace(self.tournament.after_round(round_number), players=tuple(players)))

    @property
    def table(self) -> LeagueTable:
        """It is ranked by points and then by the league's tie-breaks."""
        if self._scored.table is None:
            self._scored.table = self._ranked()
        return self._scored.table

    def _ranked(self) -> LeagueTable:
        ranked, games = self.standings, self.tournament.games
        is_under_way = self._stage.has_rounds and not self.league.ended
        out = self.league.round if is_under_way else self.tournament.rounds  # later fixtures are not overdue
        rows = [LeagueRow(*astuple(row), entry=self.entries[row.number]) for row in ranked]
        if lead := ranked.lead:
            places = (ranked.sheet.index[row.number] for row in rows)
            rows = [
                replace(row, values=row.values | {lead.rank_by.value: lead.values[at]}, needs=lead.needed[at])
                for row, at in zip(rows, places, strict=True)
            ]
        return LeagueTable(
            rows=rows,
            figures=list(self._figures()),
            explain=partial(explain, ranked),
            rounds=self.tournament.rounds if self._stage.has_rounds else self._rounds,
            groups=[group.table for group in self.groups] if self._scored.groups else [],
            group=self.group,
            undecided=sum(game.first_outcome in PENDING and game.round <= out for game in games),
            warnings=ranked.warnings,
            summary=None if self.league.settings.colours else self._record(),
        )

    def _record(self) -> Summary:
        """It is counted only if a table shows it."""
        by_number, numbers = cache(partial(records, self.tournament)), self.numbers
        settings = self.league.settings

        def with_draws(entry: int) -> str:
            return "{}-{}-{}".format(*by_number()[numbers[entry]])

        def without_draws(entry: int) -> str:
            return "{0}-{2}".format(*by_number()[numbers[entry]])

        if settings.draws or settings.has_boards or any(record.draws for record in by_number().values()):
            return Summary(say("W-D-L", "column head: won-drawn-lost"), say("won-drawn-lost"), with_draws)
        return Summary(say("W-L", "column head: won-lost"), say("won-lost"), without_draws)

    def _figures(self) -> Iterator[Figure]:
        """Chess players know the tie-breaks' codes, and others get short words. No two heads are alike."""
        settings = self.league.settings
        points, other = _TEAM_HEADS[settings.primary_score] if settings.has_boards else (say("Pts"), "")
        if lead := leading_figure(settings.rank_by):
            yield lead
        yield Figure(POINTS, points)
        heads = {points}
        for code, tiebreak in {tiebreak.code: tiebreak for tiebreak in self.standings.tiebreaks}.items():
            if code == "PPG" and settings.rank_by is RankBy.AVERAGE:
                continue
            is_short = " " not in code and not tiebreak.tallies
            head = code if is_short and (settings.colours or tiebreak.head in heads) else tiebreak.head
            head = other if other and code == TEAM_TIEBREAKS[0] else head
            head = f"{head}{len(heads)}" if head in heads else head
            heads.add(head)
            yield Figure(code, head, tiebreak)

    def _tournament(self) -> Tournament:
        league, settings = self.league, self.league.settings
        games: list[tournament.Game] = []
        byes = {(bye.round, bye.player): bye for bye in self._byes()} if self._stage.has_rounds else {}
        places = {} if self._stage.has_rounds else laid_out(self._stage.games())
        last = max(places.values(), default=0)
        unplayed: list[Bye] = []
        if not settings.has_boards:
            for game in self._stage.games():
                # Undoing a removal can bring a game back into a round for which a bye was given meanwhile.
                byes.pop((game.round, self.numbers[game.first]), None)
                byes.pop((game.round, self.numbers[game.second]), None)
                self._enter(game, places.get(game.id, game.round), games, unplayed)
        whole = Tournament(
            name=league.home.name,
            players=tuple(map(self._player, self.entries)),
            games=tuple(games),
            byes=(*byes.values(), *unplayed),
            format=self._stage.scored_as,
            rounds=self._rounds if self._stage.has_rounds else last,
            planned_rounds=last or league.table_rounds,
            open_play=self._open_play() if settings.is_open else None,
            points=replace(settings.scoring, bye=settings.bye_points),
            tallies=settings.tallies,
            colours=settings.colours,
            tiebreaks=settings.tiebreaks,
            house=settings.house_rules,
            dutch=settings.pairing is Engine.DUTCH and not settings.groups,
            forbidden=tuple(
                (self.numbers[first], self.numbers[second])
                for first, second in sorted(league.apart)
                if first in self.numbers and second in self.numbers
            ),
        )
        return self._of_teams(whole) if settings.has_boards else whole

    def _open_play(self) -> OpenPlay:
        settings = self.league.settings
        rated = rated_weeks(self._stage.games(), self.numbers) if settings.rank_by is RankBy.RATING else ()
        return OpenPlay(settings.rank_by, settings.games_for_a_place, tuple(rated))

    def _of_teams(self, whole: Tournament) -> Tournament:
        """The odd team's bye is worth a drawn match, unless the league says otherwise."""
        league, settings, people = self.league, self.league.settings, player_numbers(self.league)
        matches = (match for match in league.matches.values() if match.round <= league.table_rounds)
        teams = Teams(
            boards=settings.boards or 0,
            players=tuple(
                Player(number, league.name(entry), league.rating(entry)) for entry, number in people.items()
            ),
            rosters=tuple(
                (number, tuple(people[member] for member in league.teams[team].members))
                for number, team in self.entries.items()
            ),
            game_points=settings.scoring,
            board_scores=settings.board_scores and settings.takes_scores,
            primary=settings.primary_score,
        )
        numbers = people | self.numbers
        bye = settings.match_points.draw if settings.bye_points is None else settings.bye_points
        return replace(
            whole,
            games=tuple(scored(league, match, numbers) for match in matches),
            byes=tuple(replace(other, score=None) for other in whole.byes),
            points=replace(settings.match_points, bye=bye),
            teams=teams,
        )

    def _player(self, number: int) -> Player:
        entry = self.league.entries[self.entries[number]]
        return Player(
            number,
            self.league.name(entry.id),
            self.league.rating(entry.id),
            withdrawn=self._stage.has_withdrawn(entry),
            adjustment=sum(
                (adjustment.points for adjustment in self.league.adjustments(entry.id, self._through)), _NONE
            ),
            lot=entry.lots.tiebreak,
        )

    def _byes(self) -> Iterator[Bye]:
        league = self.league
        for published in league.rounds.values():
            for entry, outcome in published.byes.items():
                yield Bye(published.number, self.numbers[entry], outcome, self._awarded(outcome))
        for entry, number in self.numbers.items():
            for missed in range(1, league.entries[entry].first_round):
                if entry not in league.rounds[missed].byes:
                    yield Bye(missed, number, league.settings.late_entry_points)
            for coming, booking in league.entries[entry].bookings.items():
                if league.round < coming <= league.table_rounds:
                    yield Bye(coming, number, booking.outcome)

    def _awarded(self, outcome: Outcome) -> Score | None:
        """The score of a bye."""
        return self.league.settings.awarded_score if outcome in UNPLAYED_WINS else None

    def _enter(self, game: Game, number: int, games: list[tournament.Game], byes: list[Bye]) -> None:
        first, second = self.numbers[game.first], self.numbers[game.second]
        if game.decision is None:
            pending = Outcome.POSTPONED if game.postponed else Outcome.OPEN
            games.append(tournament.Game(number, first, second, pending, pending))
            return
        result = game.decision.result
        if result.counts_as_byes:
            byes += [Bye(number, first, result.first), Bye(number, second, result.second)]
        else:
            score = result.score or counted_score(self.league.settings, result)
            games.append(tournament.Game(number, first, second, *result.outcomes, score, (), result.tallies))
