"""A team event from its records."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from core import limits
from core.formats.trf import header, rulings
from core.formats.trf.players import Entry, start_numbers
from core.formats.trf.points import read_match_points, read_points
from core.formats.trf.records import Records
from core.formats.trf.results import book_byes, byes_on_player_lines, in_order, read_games
from core.formats.trf.teams.matches import Matches
from core.formats.trf.teams.rosters import EMPTY_BOARD, Team, numbers_in, read_rosters
from core.tournament import Bye, Outcome, Primary, Teams, Tournament

SCORE_CODES = {Primary.MATCH_POINTS: "MPTS", Primary.GAME_POINTS: "GPTS"}


def read_team_event(records: Records, entries: dict[int, Entry]) -> Tournament:
    teams, primary = read_rosters(records, entries), _primary(records)
    games, alone = read_games(records, entries), in_order(byes_on_player_lines(records, entries))
    game_points = read_points(records, entries, games, alone, games[-1].round if games else 0)
    found = Matches(records, entries, teams, games, alone)
    matches = found.scored(game_points)
    rounds = matches[-1].round if matches else 0
    planned = header.planned_rounds(records, rounds)
    paired = {(match.round, team) for match in matches for team in (match.first, match.second)}
    points, bye_game_points = read_match_points(records), None
    if record := records.last("320"):
        points = replace(points, bye=record.number(record.text[4:8]))
        bye_game_points = record.number(record.text[9:13])
    header.warn_of_omissions(records, len(entries))
    people = {number: entry.player for number, entry in entries.items() if entry.player.name != EMPTY_BOARD}
    rosters = {
        number: tuple(player for player in team.roster if player in people) for number, team in teams.items()
    }
    secondary = {code: "" if score is primary else "MPvGP" for score, code in SCORE_CODES.items()}
    sides = rulings.adjusted(records, {number: team.side for number, team in teams.items()}, primary)
    return Tournament(
        name=header.name(records),
        format=header.event_format(records, len(teams), matches),
        players=tuple(sides.values()),
        games=matches,
        byes=_byes(records, teams, paired, alone),
        rounds=rounds,
        planned_rounds=planned,
        points=points,
        tiebreaks=header.tiebreaks(records, secondary),
        forbidden=rulings.forbidden_pairs(records, teams, rounds, planned, "team"),
        top_seed_white=header.top_seed_white(records),
        teams=Teams(
            boards=found.boards,
            players=tuple(people.values()),
            rosters=tuple(rosters.items()),
            game_points=game_points,
            primary=primary,
            bye_game_points=bye_game_points,
        ),
        warnings=tuple(records.warnings),
    )


def _primary(records: Records) -> Primary:
    """It is the score that the order of ranking begins with, or else as the kind of event says."""
    for code, pattern in ("212", r"^(?:PTS:)?([MG])P(?:TS)?\b"), ("192", r"_([MG])P"):
        if (record := records.last(code)) and (found := re.search(pattern, record.content.upper())):
            return Primary.GAME_POINTS if found[1] == "G" else Primary.MATCH_POINTS
    return Primary.MATCH_POINTS


def _byes(
    records: Records, teams: dict[int, Team], paired: set[tuple[int, int]], alone: tuple[Bye, ...]
) -> tuple[Bye, ...]:
    """The byes of records 320 and 240. A team with neither has whatever bye its players have."""
    byes = dict.fromkeys(_pairing_byes(records, teams, paired), Outcome.PAIRING_BYE)
    book_byes(records, byes, teams, lambda *place: place in paired, "team")
    team_of = {player: number for number, team in teams.items() for player in team.roster}
    for bye in alone:
        team = team_of.get(bye.player)
        if team and bye.outcome is not Outcome.ZERO_BYE and (bye.round, team) not in paired:
            byes.setdefault((bye.round, team), bye.outcome)
    return in_order(byes)


def _pairing_byes(
    records: Records, teams: dict[int, Team], paired: set[tuple[int, int]]
) -> Iterator[tuple[int, int]]:
    if not (record := records.last("320")):
        return
    for number, at in enumerate(range(13, len(record.text), 4), 1):
        if number > limits.ROUNDS:
            raise record.too_many("rounds", limits.ROUNDS)
        for team in start_numbers(record, numbers_in(record.text[at : at + 4]), teams, "team"):
            if (number, team) in paired:
                raise record.refusal(
                    f"team {team} has both the bye and a match in round {number}. Remove one."
                )
            yield number, team
