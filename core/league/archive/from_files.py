"""Other programs' files as an Archive."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import combinations

from msgspec.structs import replace

from core import limits
from core.errors import Refusal
from core.formats import Roster
from core.formats.games.tallies import counting, misfits
from core.language import say
from core.league.archive.shape import (
    Archive,
    ArchivedAdjustment,
    ArchivedGame,
    ArchivedPlayer,
    ArchivedRound,
    ArchivedTeam,
)
from core.league.archive.team_files import with_boards
from core.league.model import Booking, Pair, Status
from core.league.results import Result
from core.league.settings import LeagueFormat, Seeding, Settings
from core.league.settings.formats import fitted
from core.league.settings.presets import suited
from core.numbers import say_n
from core.pairing import berger_rounds
from core.tournament import Format, Game, Outcome, Player, Points, Teams, Tournament
from core.typed import folded

Rounds = dict[int, list[ArchivedGame]]


def from_roster(roster: Roster, accounts: Mapping[str, int]) -> Archive:
    """`accounts` has the Discord users, as typed in the roster, that could be found."""
    players = (
        ArchivedPlayer(
            row.name,
            row.rating or None,
            str(accounts[row.user]) if row.user in accounts and row.user else None,
            row.game_name or "",
        )
        for row in roster.rows
    )
    members: dict[str, list[int]] = {}
    spelt: dict[str, str] = {}
    for place, row in enumerate(roster.rows, 1):
        if row.team:
            members.setdefault(spelt.setdefault(folded(row.team), row.team), []).append(place)
    teams = (
        ArchivedPlayer(name, team=ArchivedTeam.led_by_its_first(tuple(roster)))
        for name, roster in members.items()
    )
    return Archive(players=(*players, *teams))


def from_tournament(tournament: Tournament, settings: Settings, states_its_rules: bool) -> Archive:
    """A table of results says nothing of points or colours, so it leaves `settings` as they are there."""
    teams = tournament.teams
    if tournament.points.unusual or (teams and teams.game_points.unusual):
        raise Refusal(say("This file gives special points for forfeits or byes, which a league cannot have."))
    if teams:
        return _from_team_event(tournament, teams, settings)
    return _from_sides(
        counting(tournament, settings.tallies), replace(settings, boards=None), states_its_rules
    )


def _from_team_event(event: Tournament, teams: Teams, settings: Settings) -> Archive:
    if teams.boards < 2:
        raise Refusal(
            say("This team file has a single board. Import its players as a roster with a Team column.")
        )
    archive = _from_sides(event, suited(replace(settings, boards=teams.boards)), states_its_rules=True)
    assert archive.settings
    bye = event.points.of(Outcome.PAIRING_BYE)
    settings = replace(
        archive.settings,
        points=replace(teams.game_points, bye=None),
        match_points=archive.settings.points,
        bye_points=None if bye == event.points.draw else bye,
        primary_score=teams.primary,
    )
    return with_boards(replace(archive, settings=settings), event, teams)


def not_carried(event: Tournament, settings: Settings) -> list[str]:
    """What a league will score in its own way."""
    teams = event.teams
    if teams is None:
        return list(misfits(event, settings.tallies))
    if not any(bye.outcome is Outcome.PAIRING_BYE for bye in event.byes):
        return []
    drawn = teams.boards * teams.game_points.draw
    if teams.bye_game_points in (None, drawn):
        return []
    return [
        say_n(
            "In a league the odd team's bye brings {count} game point, which is not what the file gives.",
            "In a league the odd team's bye brings {count} game points, which is not what the file gives.",
            drawn,
        )
    ]


def _from_sides(tournament: Tournament, settings: Settings, states_its_rules: bool) -> Archive:
    places = {player.number: place for place, player in enumerate(tournament.players, 1)}
    chosen = 0 if states_its_rules else settings.format.cycles  # a table of results cannot overrule that
    fixtures = len({game.round for game in tournament.games}) > 1 and all(
        game.first_outcome is Outcome.OPEN for game in tournament.games
    )
    swiss = tournament.format is Format.SWISS and not (chosen or fixtures)
    games: Rounds = defaultdict(list)
    for game in tournament.games:
        games[game.round].append(_game(game, places, tournament.rounds if swiss else 0))
    byes: dict[int, dict[int, Outcome]] = defaultdict(dict)
    for bye in tournament.byes:
        byes[bye.round][places[bye.player]] = bye.outcome

    if settings.is_open and not states_its_rules:
        count = current = 1
    elif games and not swiss:
        listed = max(games)
        cycles = _complete_the_schedule(games, byes, len(places), tournament.planned_rounds, chosen)
        wanted = settings.rounds if chosen else listed if fixtures else None
        count = min(max(games), max(listed, wanted or max(games)))
        current = min(count, _current_round(games))
        kind = LeagueFormat.DOUBLE_ROUND_ROBIN if cycles == 2 else LeagueFormat.ROUND_ROBIN
        settings = fitted(replace(settings, format=kind, rounds=count if count < max(games) else None))
        in_chess = replace(settings, colours=settings.colours or tournament.colours)
        settings = replace(settings, tiebreaks=suited(in_chess).tiebreaks)
        for number, off in byes.items():
            byes[number] = {player: bye for player, bye in off.items() if bye is not Outcome.ZERO_BYE}
    else:
        count = current = tournament.rounds
        usual = min(limits.ROUNDS, max(count + 1, (len(places) - 1).bit_length()))
        planned = max(count, tournament.planned_rounds or settings.rounds or usual)
        settings = suited(replace(fitted(replace(settings, format=LeagueFormat.SWISS)), rounds=planned))

    if states_its_rules or tournament.points != Points():
        points = tournament.points
        bye_points = None if points.bye == points.win else points.bye
        settings = replace(settings, points=replace(points, bye=None), bye_points=bye_points)
    if states_its_rules:
        settings = replace(settings, colours=True, tiebreaks=tournament.tiebreaks or settings.tiebreaks)
    if not settings.has_rounds:
        games = defaultdict(
            list, {1: [replace(game, postponed=False) for at in sorted(games) for game in games[at]]}
        )
        _require_no_byes(byes)
        byes, count, current = defaultdict(dict), 1, 1
    ahead = {number: booked for number, booked in byes.items() if number > count}
    return Archive(
        name=tournament.name,
        settings=replace(settings, seeding=Seeding.HAND, groups=None),
        players=tuple(_player(player, places[player.number], ahead) for player in tournament.players),
        rounds=tuple(ArchivedRound(tuple(games[number]), byes[number]) for number in range(1, count + 1)),
        round=current,
        seed_order=tuple(places.values()),
        apart=tuple((places[first], places[second]) for first, second in tournament.forbidden),
    )


def _require_no_byes(byes: Mapping[int, Mapping[int, Outcome]]) -> None:
    if any(bye is not Outcome.ZERO_BYE for off in byes.values() for bye in off.values()):
        raise Refusal(
            say(
                "The file gives points for byes, which a league without rounds cannot have. "
                "Take them out and give the points with /mod adjust, or choose a format with rounds."
            )
        )


def _player(player: Player, place: int, ahead: Mapping[int, Mapping[int, Outcome]]) -> ArchivedPlayer:
    bookings = {
        number: Booking(
            Outcome.FULL_BYE if booked[place] is Outcome.PAIRING_BYE else booked[place], requested=False
        )
        for number, booked in ahead.items()
        if place in booked
    }
    adjustment = ArchivedAdjustment(player.adjustment, 0, "In the imported file")
    return ArchivedPlayer(
        name=player.name or f"Player {player.number}",
        rating=player.rating or None,
        status=Status.DROPPED if player.withdrawn else Status.ACTIVE,
        bookings=bookings,
        adjustments=(adjustment,) if player.adjustment else (),
    )


def _game(game: Game, places: Mapping[int, int], latest: int) -> ArchivedGame:
    """A game still open from before the latest round must have been postponed."""
    first, second = places[game.first], places[game.second]
    if game.first_outcome not in (Outcome.OPEN, Outcome.POSTPONED):
        return ArchivedGame(
            first, second, Result(game.first_outcome, game.second_outcome, game.score, game.tallies)
        )
    return ArchivedGame(
        first, second, postponed=game.round < latest or game.first_outcome is Outcome.POSTPONED
    )


def _current_round(games: Rounds) -> int:
    """The first with an open game, or the one before if that round has not begun."""
    for number in range(1, max(games) + 1):
        if any(game.result is None for game in games[number]):
            return number if any(game.result for game in games[number]) else max(1, number - 1)
    return max(games)


def _complete_the_schedule(
    games: Rounds, byes: Mapping[int, Mapping[int, Outcome]], size: int, planned: int | None, chosen: int
) -> int:
    """Add the fixtures that a file in mid-season lacks, and say how often everyone meets."""
    if size > limits.ROUND_ROBIN_PLAYERS:
        raise Refusal(say("A round robin holds {most} players.", most=limits.ROUND_ROBIN_PLAYERS))
    met = Counter(frozenset((game.first, game.second)) for listed in games.values() for game in listed)
    # An unplayed draw is written as two byes.
    met.update(frozenset(off) for off in byes.values() if len(off) == 2 and Outcome.HALF_BYE in off.values())
    cycles = 2 if chosen == 2 or max(met.values()) > 1 or (planned or 0) >= 2 * max(2, size - 1) else 1
    owed = Counter({frozenset(pair): cycles for pair in combinations(range(1, size + 1), 2)}) - met
    # In Berger order, so that a league which followed the tables goes on following them.
    missing: list[Pair] = []
    for pairs in reversed(berger_rounds(size, cycles)):
        for pair in reversed(pairs):
            if owed[frozenset(pair)]:
                owed[frozenset(pair)] -= 1
                missing.insert(0, pair)
    busy: dict[int, set[int]] = defaultdict(set)
    start = max(games) + 1
    for pair in missing:
        number = start
        while busy[number] & {*pair}:
            number += 1
        busy[number].update(pair)
        games[number].append(ArchivedGame(*pair))
    return cycles
