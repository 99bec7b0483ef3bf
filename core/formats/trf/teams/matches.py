"""The games of the player lines, gathered into matches and put on their boards."""

import re
from collections import defaultdict

from msgspec import Struct

from core import limits
from core.formats.trf.players import Entry, start_numbers
from core.formats.trf.records import Record, Records
from core.formats.trf.teams.rosters import EMPTY_BOARD, Team, numbers_in
from core.matches import match_of
from core.tournament import Board, Bye, Game, Outcome, Points

_WON, _LOST = Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS
_LINE_UP = re.compile(r"300 +(\d{1,3}) +(\d{1,3}) +(\d{1,3})((?: +\d{1,4})+)", re.ASCII)
_FORFEIT = re.compile(r"330 +([-+10WLZ]{2}) +(\d{1,3}) +(\d{1,3}) +(\d{1,3})", re.ASCII | re.IGNORECASE)
# What a bye on a player's line gives on a board that the other team left empty.
_UNOPPOSED = {Outcome.FULL_BYE: _WON, Outcome.PAIRING_BYE: _WON, Outcome.HALF_BYE: Outcome.HALF_BYE}


class _Seat(Struct, frozen=True):
    """A player's round."""

    outcome: Outcome = _LOST
    opponent: int = 0
    white: bool = False


class _Meeting(Struct):
    record: Record  # the first line to tell of it
    round: int
    teams: tuple[int, int]  # as that line has them, unless a 330 says who has White
    line_ups: dict[int, list[int]] = {}  # by team, those that the file gives; 0 is an empty board
    awarded: list[Outcome] | None = None  # by a 330
    games: int = 0

    def other(self, team: int) -> int:
        return self.teams[1] if team == self.teams[0] else self.teams[0]


class Matches:
    def __init__(
        self,
        records: Records,
        entries: dict[int, Entry],
        teams: dict[int, Team],
        games: tuple[Game, ...],
        byes: tuple[Bye, ...],
    ) -> None:
        self._records, self._entries, self._teams = records, entries, teams
        self._meetings: dict[tuple[int, int], _Meeting] = {}  # by round and either team
        self._fielded: dict[tuple[int, int], int] = {}  # by round and player, the team whose line-up has them
        self._team_of = {player: number for number, team in teams.items() for player in team.roster}
        self._seats: defaultdict[int, dict[int, _Seat]] = defaultdict(dict)
        for bye in byes:
            if bye.outcome in _UNOPPOSED:
                self._seats[bye.round][bye.player] = _Seat(_UNOPPOSED[bye.outcome])
        for record in records.all("300", "330"):
            if not record.content:
                continue
            if record.code == "300":
                self._read_line_up(record)
            else:
                self._read_forfeit(record)
        for game in games:
            self._add(game)
        self._colours = self._colour_sequence()
        self.boards = len(self._colours)
        self._odd_colours: Record | None = None

    def _meeting(self, record: Record, number: int, one: int, other: int) -> _Meeting:
        if one == other:
            raise record.refusal(f"in round {number}, team {one} meets itself. Correct the game or the team.")
        meeting = self._meetings.setdefault((number, one), _Meeting(record, number, (one, other)))
        rival = self._meetings.setdefault((number, other), meeting)
        if rival is not meeting:
            team, earlier = (other, rival) if other in meeting.teams else (one, meeting)
        elif other not in meeting.teams:
            team, earlier = one, meeting
        else:
            return meeting
        raise record.refusal(
            f"in round {number}, team {team} meets another team on line {earlier.record.line}. "
            "Give it one opponent."
        )

    def _named(self, record: Record, number: str, one: str, other: str) -> _Meeting:
        if not 1 <= int(number) <= limits.ROUNDS:
            raise record.refusal(f"give a round from 1 to {limits.ROUNDS}.")
        start_numbers(record, f"{one} {other}", self._teams, "team")
        return self._meeting(record, int(number), int(one), int(other))

    def _read_line_up(self, record: Record) -> None:
        if not (found := _LINE_UP.fullmatch(record.text)):
            raise record.refusal(
                "give the round, the team, its opponent and its players, "
                "like “300   1   5  17   14    0   29”."
            )
        meeting, team = self._named(record, *found.group(1, 2, 3)), int(found[2])
        start_numbers(record, numbers_in(found[4]), self._entries)
        if team in meeting.line_ups:
            raise record.refusal(f"team {team} already has a line-up in round {meeting.round}. Remove one.")
        meeting.line_ups[team] = list(map(int, found[4].split()))
        for player in filter(None, meeting.line_ups[team]):
            if (meeting.round, player) in self._fielded:
                raise record.refusal(f"player {player} is on two boards in round {meeting.round}. Keep one.")
            self._fielded[meeting.round, player] = team

    def _read_forfeit(self, record: Record) -> None:
        found = _FORFEIT.fullmatch(record.text)
        awarded = [_WON if letter in "+1Ww" else _LOST for letter in found[1]] if found else []
        if not found or _LOST not in awarded:
            raise record.refusal("give +-, -+ or --, the round and the two teams, like “330 +-   4  23  33”.")
        meeting = self._named(record, *found.group(2, 3, 4))
        meeting.teams, meeting.awarded = (int(found[3]), int(found[4])), awarded

    def _team(self, number: int, player: int) -> int:
        if team := self._fielded.get((number, player)) or self._team_of.get(player):
            return team
        raise self._entries[player].record.refusal(
            f"player {player} has a game in round {number}, but is in no team. Add them to a team's line."
        )

    def _add(self, game: Game) -> None:
        seats = self._seats[game.round]
        teams = [self._team(game.round, player) for player in (game.first, game.second)]
        seats[game.first] = _Seat(game.first_outcome, game.second, white=True)
        seats[game.second] = _Seat(game.second_outcome, game.first)
        self._meeting(self._entries[game.first].record, game.round, *teams).games += 1

    def _colour_sequence(self) -> str:
        """The White team's on each board. Without a 352, the largest match says how many there are."""
        if record := self._records.last("352"):
            colours = record.content.upper()
            if colours.strip("WB"):
                raise record.refusal("give a W or a B for each board, like “352 WBWB”.")
        else:
            sizes = [
                max([meeting.games, *map(len, meeting.line_ups.values())])
                for meeting in self._meetings.values()
            ]
            smallest = min(limits.BOARDS, *(len(team.roster) for team in self._teams.values()))
            size = max(sizes, default=0) or smallest or 1
            colours = ("WB" * size)[:size]
        if len(colours) > limits.BOARDS:
            record = record or next(iter(self._teams.values())).record
            raise record.too_many("boards", limits.BOARDS)
        return colours

    def scored(self, points: Points) -> tuple[Game, ...]:
        """The matches are in order of round."""
        meetings = (
            meeting for (_, team), meeting in sorted(self._meetings.items()) if team == min(meeting.teams)
        )
        matches = tuple(self._match(meeting, points) for meeting in meetings)
        if self._odd_colours:
            self._records.warn(
                self._odd_colours,
                "colours do not alternate down the boards. Roundkeeper takes it that they do, "
                "which matters only to the counts of games with Black.",
            )
        return matches

    def _match(self, meeting: _Meeting, points: Points) -> Game:
        line_ups, seats = self._line_ups(meeting), self._seats[meeting.round]
        first, second = meeting.teams
        own = [seats.get(player, _Seat()) for player in line_ups[first]]
        first_has_white = bool(meeting.awarded) or self._has_white(own)
        for board, seat in enumerate(own):
            due_white = (board % 2 == 0) == first_has_white
            if seat.outcome.played and seat.white != due_white:
                self._odd_colours = self._odd_colours or meeting.record
        if not first_has_white:
            first, second = second, first

        pairs = list(zip(line_ups[first], line_ups[second], strict=True))
        results = [[seats.get(player, _Seat()).outcome for player in pair] for pair in pairs]
        if meeting.awarded and all(outcomes == [_LOST, _LOST] for outcomes in results):
            results = [meeting.awarded] * self.boards
        boards = [
            Board(self._person(one), self._person(other), of_one, of_other)
            for (one, other), (of_one, of_other) in zip(pairs, results, strict=True)
        ]
        match = match_of(meeting.round, first, second, boards, points)
        if meeting.awarded and meeting.awarded != [match.first_outcome, match.second_outcome]:
            self._records.warn(
                meeting.record,
                f"the forfeit of teams {first} and {second} in round {meeting.round} does not fit the "
                "results on the boards. The boards are what counts.",
            )
        return match

    def _has_white(self, seats: list[_Seat]) -> bool:
        """Whether a team has White on the top board, going by its highest game. Without a game, it has."""
        for board, seat in enumerate(seats):
            if seat.opponent:
                return seat.white == (self._colours[board] == self._colours[0])
        return True

    def _person(self, player: int) -> int | None:
        return player if player and self._entries[player].player.name != EMPTY_BOARD else None

    def _line_ups(self, meeting: _Meeting) -> dict[int, list[int]]:
        """The line-ups that the file gives, and their opponents.

        The rest take the free boards in roster order.
        """
        number, seats = meeting.round, self._seats[meeting.round]
        waiting = {
            team: [
                player
                for player in self._teams[team].roster
                if player in seats and (number, player) not in self._fielded
            ]
            for team in meeting.teams
        }
        line_ups = {team: [0] * self.boards for team in meeting.teams}

        def seat(team: int, board: int, player: int) -> None:
            opponent = seats.get(player, _Seat()).opponent
            for side, who in (team, player), (meeting.other(team), opponent):
                if who and (board >= self.boards or line_ups[side][board] not in (0, who)):
                    raise unfit
                line_ups[side][board] = who or line_ups[side][board]

        unfit = meeting.record.refusal(
            f"in round {number}, the games of teams {meeting.teams[0]} and {meeting.teams[1]} do not "
            f"fit their line-ups on {self.boards} boards. "
            "Correct the 300 lines, or the boards in the 352 line."
        )
        for team, given in meeting.line_ups.items():
            for board, player in enumerate(given):
                if player:
                    seat(team, board, player)
        # The fuller team goes first, since its order shows where the other has gaps.
        for team in sorted(meeting.teams, key=lambda side: (-len(waiting[side]), side)):
            facing = line_ups[meeting.other(team)]
            for player in waiting[team]:
                if player not in line_ups[team]:
                    free = [at for at, player in enumerate(line_ups[team]) if not player]
                    seat(team, min(free, key=lambda at: bool(facing[at]), default=self.boards), player)
        for team, line_up in line_ups.items():
            players = [player for player in line_up if player]
            if len(set(players)) < len(players):
                raise unfit
            for player, facing_player in zip(line_up, line_ups[meeting.other(team)], strict=True):
                if seats.get(player, _Seat()).opponent not in (0, facing_player):
                    raise unfit
        return line_ups
