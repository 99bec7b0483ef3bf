"""The records that make player lines a team event."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from core.formats.trf.fields import TEAM_NAME_WIDTH, name_field, number_field, rating_field
from core.formats.trf.teams.seating import is_game
from core.matches import unplayed_points
from core.numbers import rounded
from core.scoring import Standings
from core.tournament import Bye, Outcome, Primary, Teams, Tournament

_FORFEITS = {Outcome.FORFEIT_WIN: "+", Outcome.FORFEIT_LOSS: "-"}


def with_one_pairing_bye(event: Tournament) -> Tournament:
    """Record 320 holds one a round. Any other becomes the bye that is nearest in match points."""
    points, taken = event.points, set()
    kinds = Outcome.HALF_BYE, Outcome.FULL_BYE, Outcome.ZERO_BYE
    nearest = min(kinds, key=lambda outcome: abs(points.of(outcome) - points.of(Outcome.PAIRING_BYE)))
    byes: list[Bye] = []
    for bye in event.byes:
        if bye.outcome is Outcome.PAIRING_BYE:
            if bye.round in taken:
                bye = replace(bye, outcome=nearest)
            taken.add(bye.round)
        byes.append(bye)
    return replace(event, byes=tuple(byes))


def with_absences(event: Tournament) -> Tournament:
    """Absences become zero-point byes, since gacrux needs every team in every round."""
    held = {(game.round, team) for game in event.games for team in (game.first, game.second)}
    held.update((bye.round, bye.player) for bye in event.byes)
    rounds = range(1, max([event.rounds, *(game.round for game in event.games)]) + 1)
    absent = (
        Bye(at, player.number, Outcome.ZERO_BYE)
        for at in rounds
        for player in event.players
        if (at, player.number) not in held
    )
    return replace(event, byes=(*event.byes, *absent))


def team_lines(event: Tournament, teams: Teams, table: Standings) -> Iterator[str]:
    yield f"352 {('WB' * teams.boards)[: teams.boards]}"
    yield from _rosters(event, teams, table)
    yield _pairing_byes(event, teams)
    yield from _line_ups(event, teams)
    for game in event.games:
        if game.first_outcome in _FORFEITS and game.second_outcome in _FORFEITS:
            result = _FORFEITS[game.first_outcome] + _FORFEITS[game.second_outcome]
            yield f"330 {result} {game.round:3} {game.first:3} {game.second:3}"


def _rosters(event: Tournament, teams: Teams, table: Standings) -> Iterator[str]:
    ranks, rosters = {row.number: row.rank for row in table}, dict(teams.rosters)
    sheets = [table.sheet.scored_by(score) for score in Primary]
    for team in event.players:
        totals = (rounded(Fraction(sheet.points[sheet.index[team.number]], sheet.scale)) for sheet in sheets)
        yield (
            f"310 {team.number:3} {name_field(team, TEAM_NAME_WIDTH):{TEAM_NAME_WIDTH}} "
            f"{rating_field(team):>12}"
            + "".join(f" {total[:6]:>6}" for total in totals)
            + f" {ranks[team.number]:3} "
            + "".join(f" {player:4}" for player in rosters[team.number])
        )


def bye_worth(event: Tournament, teams: Teams) -> tuple[Fraction, Fraction]:
    return event.points.of(Outcome.PAIRING_BYE), unplayed_points(teams, Outcome.PAIRING_BYE)


def _pairing_byes(event: Tournament, teams: Teams) -> str:
    byes = {bye.round: bye.player for bye in event.byes if bye.outcome is Outcome.PAIRING_BYE}
    worth = "".join(f" {number_field(worth) or round(worth):>4}" for worth in bye_worth(event, teams))
    return f"320{worth}" + "".join(
        f" {byes.get(round_number, ''):3}" for round_number in range(1, max(byes, default=0) + 1)
    )


def _line_ups(event: Tournament, teams: Teams) -> Iterator[str]:
    """Both teams' line-ups are written, unless the games alone give every board, in the order of both
    rosters.
    """
    places = {player: place for _, roster in teams.rosters for place, player in enumerate(roster)}
    for game in event.games:
        sides = {
            (game.first, game.second): [board.first or 0 for board in game.boards],
            (game.second, game.first): [board.second or 0 for board in game.boards],
        }
        in_order = (players == sorted(players, key=places.__getitem__) for players in sides.values())
        if all(map(is_game, game.boards)) and all(in_order):
            continue
        for (team, opponent), players in sides.items():
            yield f"300 {game.round:3} {team:3} {opponent:3}" + "".join(f" {player:4}" for player in players)
