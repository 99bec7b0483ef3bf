"""A team event's people and boards, added to the Archive of its teams."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from core.errors import Refusal
from core.language import say
from core.league.archive.shape import (
    Archive,
    ArchivedGame,
    ArchivedMatch,
    ArchivedPlayer,
    ArchivedRound,
    ArchivedTeam,
)
from core.league.results import Result
from core.tournament import PENDING, Board, Outcome, Teams, Tournament

_WON, _LOST = Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS


def with_boards(archive: Archive, event: Tournament, teams: Teams) -> Archive:
    """`archive` has the teams as its players, and their matches as its games."""
    places = {player.number: place for place, player in enumerate(event.players, 1)}
    people = {player.number: place for place, player in enumerate(teams.players, len(places) + 1)}
    rosters = {places[team]: tuple(people[member] for member in roster) for team, roster in teams.rosters}
    boards = {
        (match.round, places[match.first]): tuple(
            replace(board, first=people.get(board.first or 0), second=people.get(board.second or 0))
            for board in match.boards
        )
        for match in event.games
    }
    begun = (
        at for (at, _), own in boards.items() if any(board.first_outcome not in PENDING for board in own)
    )
    current = max([archive.round, *begun])

    def seated(number: int, played: ArchivedRound) -> ArchivedRound:
        if number > current:
            return ArchivedRound(
                (), played.byes, matches=tuple(ArchivedMatch(*game.sides) for game in played.games)
            )
        own = {
            game.sides: boards.get((number, game.first)) or (_blank(game),) * teams.boards
            for game in played.games
        }
        return replace(_round(own, rosters, number, late=number < current), byes=played.byes)

    sides = (
        replace(player, rating=None, team=ArchivedTeam.led_by_its_first(rosters.get(place, ())))
        for place, player in enumerate(archive.players, 1)
    )
    players = (
        ArchivedPlayer(player.name or f"Player {player.number}", player.rating or None)
        for player in teams.players
    )
    rounds = tuple(seated(*numbered) for numbered in enumerate(archive.rounds, 1))
    return replace(archive, players=(*sides, *players), rounds=rounds, round=current)


def _blank(match: ArchivedGame) -> Board:
    return Board(None, None, *match.result.outcomes) if match.result else Board(None, None)


def _round(
    given: Mapping[tuple[int, int], tuple[Board, ...]],
    rosters: Mapping[int, tuple[int, ...]],
    number: int,
    late: bool,
) -> ArchivedRound:
    busy = {side for boards in given.values() for own in boards for side in (own.first, own.second)}
    games, matches = [], []
    for sides, boards in given.items():
        spare = [[member for member in rosters.get(team, ()) if member not in busy] for team in sides]
        free, winner = [*map(iter, spare)], _won_short_handed(boards, sides, spare)
        seats = tuple(
            (None, None) if winner and _is_empty(board) else _seats(board, free, number) for board in boards
        )
        matches.append(ArchivedMatch(*sides, seats, winner, forfeited=winner is not None))
        for index, (board, (first, second)) in enumerate(zip(boards, seats, strict=True)):
            if first and second:
                games.append(_game(board, first, second, turned=index % 2 == 1, late=late))
    return ArchivedRound(tuple(games), matches=tuple(matches))


def _is_empty(board: Board) -> bool:
    return not (board.first or board.second)


def _won_short_handed(
    boards: tuple[Board, ...], sides: tuple[int, int], spare: list[list[int]]
) -> int | None:
    """The team that won every empty board by forfeit, if it has too few players to put on them."""
    empty = [(board.first_outcome, board.second_outcome) for board in boards if _is_empty(board)]
    for team, players, won in zip(sides, spare, ((_WON, _LOST), (_LOST, _WON)), strict=True):
        if {*empty} == {won} and len(empty) > len(players):
            return team
    return None


def _seats(board: Board, free: list[Iterator[int]], number: int) -> tuple[int | None, int | None]:
    """In a league an empty board loses, so any other needs a player: failing one, the roster's next."""
    players, outcomes = (board.first, board.second), (board.first_outcome, board.second_outcome)
    if all(players):
        return players

    def seat(side: int) -> int | None:
        if outcomes[side] is _LOST and outcomes[1 - side] in (_WON, _LOST):
            return None
        if player := players[side] or next(free[side], None):
            return player
        raise Refusal(
            say(
                "In round {number}, a team has a board that is not lost, and nobody left to play it. "
                "Add a player to its line in the file.",
                number=number,
            )
        )

    return seat(0), seat(1)


def _game(board: Board, first: int, second: int, turned: bool, late: bool) -> ArchivedGame:
    sides = (second, first) if turned else (first, second)
    if board.first_outcome in PENDING:
        return ArchivedGame(*sides, postponed=late or board.first_outcome is Outcome.POSTPONED)
    result = Result(board.first_outcome, board.second_outcome)
    return ArchivedGame(*sides, result.flipped() if turned else result)
