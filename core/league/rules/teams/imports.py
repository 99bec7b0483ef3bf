"""The teams of an archive. `entries` leads from a place in the file to the league's entry."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from core.errors import Refusal
from core.language import say
from core.league.archive import Archive
from core.league.change import Change
from core.league.events import LinedUp, Rostered
from core.league.model import Board, Game, TeamMatch
from core.league.rules.teams import boards, rosters
from core.league.state import League


def require_no_team(league: League, namesake: int | None) -> None:
    if namesake and not league.entries[namesake].left:
        raise Refusal(
            say(
                "{namesake} is a team here, and the file has it as a player. "
                "A roster has a row for each player, with a Name and a Team column.",
                namesake=league.name(namesake),
            )
        )


def add(change: Change, archive: Archive, entries: Mapping[int, int]) -> None:
    """From a roster: as /mod team would, row by row, but without a ping for each."""
    league = change.league
    for place, listed in archive.teams.items():
        name = archive.players[place - 1].name
        members = [entries[member] for member in listed.members if not league.entries[entries[member]].left]
        if members:
            team = rosters.find_or_found(change, name)
            for entry in members:
                if league.team_of.get(entry) != team:
                    rosters.put_in(change, team, entry)


def restore(change: Change, archive: Archive, entries: Mapping[int, int]) -> None:
    """When a whole league is imported, each team becomes what the file says."""
    league, teams = change.league, {entries[place]: team for place, team in archive.teams.items()}
    change.record(*(Rostered(team, (), None, None) for team in teams if team in league.teams))
    for team, own in teams.items():
        members = tuple(entries[member] for member in own.members)
        for entry in members:
            rosters.take_out(change, entry)
        change.record(Rostered(team, members, entries.get(own.captain or 0), entries.get(own.vice or 0)))
        for number, players in own.line_ups.items():
            change.record(LinedUp(team, number, tuple(player and entries[player] for player in players)))
    for player in league.active_entries():
        boards.follow_transfer(change, player.id)
    if league.settings.boards and len(league.competitors()) > league.table_stage.most_teams:
        raise Refusal(
            say(
                "That would take the league past {most_teams} teams.",
                most_teams=league.table_stage.most_teams,
            )
        )


def matches(
    archive: Archive, entries: Mapping[int, int], games: Sequence[Game], first_id: int
) -> tuple[tuple[Game, ...], tuple[TeamMatch, ...]]:
    """The matches come with the games again, each now knowing its board."""
    found: list[TeamMatch] = []
    placed = {game.id: game for game in games}
    ids: dict[tuple[int, int | None], int] = {
        (other.round, side): other.id for other in games if not other.void for side in other.sides
    }
    for number, played in enumerate(archive.rounds, 1):
        for match in played.matches:
            own, seated = first_id + len(found), []
            for at, seats in enumerate(match.boards, 1):
                first, second = (player and entries[player] for player in seats)
                game = ids.get((number, first))
                seated.append(Board(first, second, game))
                if game:
                    placed[game] = replace(placed[game], match=own, board=at)
            sides = entries[match.first], entries[match.second]
            winner = match.winner and entries[match.winner]
            found.append(TeamMatch(own, number, *sides, tuple(seated), winner, match.forfeited))
    return tuple(placed.values()), tuple(found)
