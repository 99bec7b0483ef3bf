"""Which team continues which. Anybody can take a name, so one that plays as one side goes by its players."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from core.league.careers.summary import Roster, Summary, Who


def lineages(leagues: Sequence[Summary]) -> dict[Who, Who]:
    """For each team of those leagues, which come oldest first, the team that began its career."""
    founders: dict[Who, Who] = {}
    latest: dict[Who, Roster] = {}  # by founder
    known_by: dict[Who, list[Who]] = defaultdict(list)  # a name or a player -> founders

    def claims(team: Who, roster: Roster) -> Iterator[tuple[tuple[int, bool], Who, Who]]:
        for founder in dict.fromkeys(found for sign in roster.signs for found in reversed(known_by[sign])):
            if strength := _claim(roster, latest[founder]):
                yield strength, team, founder

    for league in leagues:
        made = [claim for team, roster in league.rosters.items() for claim in claims(team, roster)]
        continued = set()
        for _, team, founder in sorted(made, key=lambda claim: claim[0], reverse=True):
            if team not in founders and founder not in continued:
                founders[team] = founder
                continued.add(founder)
        for team, roster in league.rosters.items():
            founder = founders.setdefault(team, team)
            latest[founder] = roster
            for sign in roster.signs:
                known_by[sign].append(founder)
    return founders


def _claim(team: Roster, earlier: Roster) -> tuple[int, bool] | None:
    """It needs most of the earlier team's players, or its name and one of them. Larger is stronger."""
    shared, same_name = len({*team.players} & {*earlier.players}), team.name == earlier.name
    nobody_to_go_by = not earlier.players and (team.invited or not team.players)  # as after an import
    if 2 * shared > len(earlier.players) or (same_name and (shared or nobody_to_go_by)):
        return shared, same_name
    return None


def under_founders(league: Summary, founders: dict[Who, Who]) -> Summary:
    """Replace each team with the one that began its career."""
    if not league.rosters:
        return league

    def who(own: Who) -> Who:
        return founders.get(own, own)

    return replace(
        league,
        games=tuple(replace(game, first=who(game.first), second=who(game.second)) for game in league.games),
        given={who(own): rating for own, rating in league.given.items()},
        finishes={who(own): finish for own, finish in league.finishes.items()},
    )
