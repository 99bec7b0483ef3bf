"""A team league's people as plain values. Only boards that are seated are read, so no line-up shows early."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.web.words import public_decklist
from core.language import say
from core.league.ranks import board_scores
from core.league.rules.teams.rosters import singles
from core.league.state import League
from core.numbers import figures


class Member(NamedTuple):
    name: str
    rating: int | None
    roles: list[str]
    decklist: str


class BoardLine(NamedTuple):
    rank: int
    name: str
    team: int  # the last that they played this board for
    points: str
    games: int


class Teams(NamedTuple):
    rosters: dict[int, list[Member]]  # by start number
    substitutes: list[Member]
    boards: list[list[BoardLine]]


def teams_of(league: League, numbers: Mapping[int, int]) -> Teams | None:
    if not league.settings.boards:
        return None
    rosters = {
        number: [_member(league, entry, team) for entry in league.members(team)]
        for team, number in numbers.items()
    }
    boards = [_board(league, at + 1, numbers) for at in range(league.settings.boards)]
    return Teams(
        rosters, [_member(league, entry) for entry in singles(league)], boards if any(boards) else []
    )


def _member(league: League, entry: int, team: int | None = None) -> Member:
    settings = league.settings
    roles = []
    if own := league.teams.get(team or 0):
        if entry == own.captain:
            roles.append(say("captain"))
        if entry == own.vice:
            roles.append(say("vice-captain"))
        if settings.has_boards and entry not in own.members[: settings.boards]:
            roles.append(say("reserve", "a team's spare player"))
    return Member(league.name(entry), league.rating(entry), roles, public_decklist(league, entry))


def _board(league: League, board: int, numbers: Mapping[int, int]) -> list[BoardLine]:
    played_for = {
        player: numbers[team]
        for match in league.matches.values()
        if match.boards
        for team, player in zip(match.sides, match.boards[board - 1].sides, strict=True)
    }
    scores = board_scores(league, board)
    return [
        BoardLine(own.rank, league.name(own.entry), played_for[own.entry], points, own.games)
        for own, points in zip(scores, figures([score.points for score in scores]), strict=True)
    ]
