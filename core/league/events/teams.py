"""Teams, their line-ups and their matches."""

from msgspec.structs import replace

from core.league.events.base import Event
from core.league.events.marks import Mark
from core.league.model import Board, Round, Team, TeamMatch
from core.league.state import League


class Rostered(Event, frozen=True):
    """The first makes that entry a team."""

    team: int
    members: tuple[int, ...]
    captain: int | None
    vice: int | None

    def apply(self, league: League) -> None:
        was = league.teams.get(self.team, Team())
        for entry in was.members:
            if league.team_of.get(entry) == self.team:
                del league.team_of[entry]
        league.team_of.update(dict.fromkeys(self.members, self.team))
        asking = tuple(it for it in was.asking if it not in self.members)
        league.teams[self.team] = replace(
            was, members=self.members, captain=self.captain, vice=self.vice, asking=asking
        )
        league.revision += 1


class AskedToJoin(Mark, frozen=True):
    team: int
    entry: int
    waiting: bool  # False once it is turned down or taken back

    def apply(self, league: League) -> None:
        was = league.teams[self.team]
        others = tuple(it for it in was.asking if it != self.entry)
        league.teams[self.team] = replace(was, asking=(*others, self.entry) if self.waiting else others)


class LinedUp(Mark, frozen=True):
    team: int
    round: int
    players: tuple[int | None, ...]  # empty goes back to the roster

    def apply(self, league: League) -> None:
        was = league.teams[self.team]
        league.teams[self.team] = replace(was, line_ups=was.line_ups | {self.round: self.players})


class SubstitutesCalled(Mark, frozen=True):
    round: int

    def apply(self, league: League) -> None:
        league.update_round(self.round, called_at=league.logged_at)


class Matched(Event, frozen=True):
    round: int
    matches: tuple[tuple[int, int, int], ...]  # match, first, second

    def apply(self, league: League) -> None:
        for match, first, second in self.matches:
            league.matches[match] = TeamMatch(match, self.round, first, second)
            league.last_game = max(league.last_game, match)
        league.rounds[self.round] = Round(self.round, (), matches=tuple(it[0] for it in self.matches))


class Unmatched(Event, frozen=True):
    round: int

    def apply(self, league: League) -> None:
        if found := league.rounds.pop(self.round, None):
            for match in found.matches:
                del league.matches[match]


class Seated(Event, frozen=True):
    """Who plays each board. Their games are made by another event."""

    match: int
    boards: tuple[Board, ...]
    forfeited: bool = False

    def apply(self, league: League) -> None:
        league.matches[self.match] = replace(
            league.matches[self.match], boards=self.boards, forfeited=self.forfeited
        )
        for number, board in enumerate(self.boards, 1):
            if board.game:
                league.update_game(board.game, match=self.match, board=number)
        league.revision += 1


class MatchSettled(Event, frozen=True):
    match: int
    winner: int | None

    def apply(self, league: League) -> None:
        league.matches[self.match] = replace(league.matches[self.match], winner=self.winner)
        league.revision += 1
