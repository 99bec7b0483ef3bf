"""A team event as TRF needs it: each player line in one team, and a line wherever a result has no player."""

from itertools import count

from msgspec.structs import replace

from core.formats.trf.results import letters_of
from core.formats.trf.teams.rosters import EMPTY_BOARD
from core.tournament import Board, Game, Outcome, Player, Teams, Tournament

_WON, _LOST = Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS


def is_game(board: Board) -> bool:
    """Whether it is written as two players who meet."""
    return bool(board.first and board.second and letters_of(board))


class Seating:
    """`event` is the tournament, with player lines as its people."""

    def __init__(self, tournament: Tournament, teams: Teams) -> None:
        self._boards = teams.boards
        self._people = {
            player.number: replace(player, name=player.name.strip("()"))
            if player.name == EMPTY_BOARD
            else player
            for player in teams.players
        }
        self._lines, self._numbers = dict(self._people), count(max(self._people, default=0) + 1)
        self._placed: set[int] = set()
        # By team, the line of each person, and under negative keys that of each empty board.
        self._rosters: dict[int, dict[int, int]] = {team.number: {} for team in tournament.players}
        self.split: dict[int, Player] = {}  # those with a line in more than one team
        self.draws = 0  # unplayed ones that are written as played
        for team, roster in teams.rosters:
            for person in roster:
                self._line(team, person)
        members = {(team, person) for team, roster in self._rosters.items() for person in roster}
        matches = tuple(map(self._seated, tournament.games))
        added = [
            player
            for team, roster in self._rosters.items()
            for player in roster
            if (team, player) not in members
        ]
        self.guests = [self._people[player] for player in dict.fromkeys(added) if player > 0]
        self.stand_ins = any(player < 0 for player in added)
        rosters = tuple((team, tuple(roster.values())) for team, roster in self._rosters.items())
        self.teams = replace(teams, players=tuple(self._lines.values()), rosters=rosters)
        self.event = replace(tournament, games=matches, teams=self.teams)

    def _line(self, team: int, person: int) -> int:
        roster = self._rosters[team]
        if person not in roster:
            number = next(self._numbers) if person < 0 or person in self._placed else person
            roster[person] = number
            self._lines[number] = replace(self._people.get(person, Player(0, EMPTY_BOARD)), number=number)
            self._placed.add(person)
            if person > 0 and number != person:
                self.split[person] = self._people[person]
        return roster[person]

    def _seated(self, match: Game) -> Game:
        boards = (
            match.boards or (Board(None, None, match.first_outcome, match.second_outcome),) * self._boards
        )
        # Readers tell which team had White from a game, or from the 330 of a forfeited match.
        known = _LOST in (match.first_outcome, match.second_outcome) or any(map(is_game, boards))
        seated = []
        for number, board in enumerate(boards, 1):
            if not known and board.first_outcome is board.second_outcome is Outcome.HALF_BYE:
                board = Board(board.first, board.second, Outcome.DRAW, Outcome.DRAW)
                self.draws += 1
            sides = {(bool(board.first), board.first_outcome), (bool(board.second), board.second_outcome)}
            # A plain forfeit needs no line for the missing player. Any other empty seat gets one.
            empty = 0 if known and sides == {(True, _WON), (False, _LOST)} else -number
            first, second = (
                self._line(team, person or empty) if person or empty else None
                for team, person in ((match.first, board.first), (match.second, board.second))
            )
            seated.append(replace(board, first=first, second=second))
        return replace(match, boards=tuple(seated))
