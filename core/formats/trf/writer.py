"""A tournament as TRF-2026, in ASCII so that no reader can lose the columns."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from core import limits
from core.errors import Refusal
from core.formats.text import Written
from core.formats.trf.fields import (
    NAME_WIDTH,
    adjustment_fields,
    ascii_text,
    name_field,
    number_field,
    rating_field,
)
from core.formats.trf.notes import notes, team_notes
from core.formats.trf.points import fits_162, match_points_line, point_lines
from core.formats.trf.results import letters_of
from core.formats.trf.teams.reader import SCORE_CODES
from core.formats.trf.teams.seating import Seating
from core.formats.trf.teams.writer import bye_worth, team_lines, with_absences, with_one_pairing_bye
from core.language import ENGLISH, speaking
from core.matches import match_of, players_event
from core.scoring import Standings, parse_tiebreaks, standings
from core.tournament import Format, Outcome, Points, Primary, Teams, Tournament
from core.typed import listed

_KINDS = {
    Format.SWISS: ("Individual: Swiss-System", "CUSTOM_SWISS"),
    Format.ROUND_ROBIN: ("Individual: Round Robin", "CUSTOM_ROUNDROBIN"),
}
_TEAM_KINDS = {
    Format.SWISS: ("Team: Swiss-System", "CUSTOM_TEAM_SWISS_{}"),
    Format.ROUND_ROBIN: ("Team: Round Robin", "CUSTOM_TEAM_ROUNDROBIN"),
}
_MOST_LINES, _MOST_TEAMS = 9999, 999
_FACING_NOBODY = {Outcome.FULL_BYE: "+", Outcome.ZERO_BYE: "-"}  # on a board of a team match
_BYE_LETTERS = {
    Outcome.WIN: "F",
    Outcome.FORFEIT_WIN: "F",
    Outcome.FULL_BYE: "F",
    Outcome.DRAW: "H",
    Outcome.HALF_BYE: "H",
    Outcome.PAIRING_BYE: "U",
}


@speaking(ENGLISH)
def write_trf(tournament: Tournament) -> Written:
    held, lost = _by_outcomes(tournament)
    written = _write(held)
    return Written(written.data, (*lost, *written.notes))


def _by_outcomes(tournament: Tournament) -> tuple[Tournament, list[str]]:
    """The event as TRF can score it, so that its totals agree with its results, and what that loses."""
    teams, lost = tournament.teams, []
    points = teams.game_points if teams else tournament.points
    if points.vary:
        plain = (
            Points(points.win, points.draw, points.loss, points.bye) if points.win > points.loss else Points()
        )
        lost.append(
            f"TRF cannot hold points from the score, or bonuses. The file scores each game {plain}, "
            "so its points and ranks are not the league's. CSV and JSON have those."
        )
        if teams:
            matches = (
                match_of(game.round, game.first, game.second, game.boards, plain) if game.boards else game
                for game in tournament.games
            )
            tournament = replace(tournament, games=tuple(matches), teams=replace(teams, game_points=plain))
        else:
            tournament = replace(tournament, points=plain)
    order = parse_tiebreaks(",".join(tournament.tiebreaks or ()), tournament.tallies)
    if counted := listed(tiebreak.code for tiebreak in order if tiebreak.tallies):
        lost.append(f"TRF cannot hold tie-breaks on tallies, so these are left out: {counted}.")
        tournament = replace(
            tournament, tiebreaks=tuple(tiebreak.code for tiebreak in order if not tiebreak.tallies)
        )
    return tournament, lost


def _write(tournament: Tournament) -> Written:
    table = standings(tournament)
    if tournament.teams:
        return _write_teams(tournament, tournament.teams, table)
    lines = [
        *_header(tournament, table),
        *_players(tournament, table, _BYE_LETTERS),
        *_booked_byes(tournament),
        *_forbidden_pairs(tournament),
        *_adjustments(tournament),
    ]
    return Written(_encoded(lines), notes(tournament, table))


def _write_teams(tournament: Tournament, teams: Teams, table: Standings) -> Written:
    seating = Seating(tournament, teams)
    event, people = with_one_pairing_bye(seating.event), players_event(seating.event, fixtures=True)
    too_many_lines = any(player.number > _MOST_LINES for player in people.players)
    if too_many_lines or any(team.number > _MOST_TEAMS for team in event.players):
        raise Refusal(
            f"TRF numbers {_MOST_LINES:,} players and {_MOST_TEAMS} teams at most. Choose another format."
        )
    lines = [
        *_header(event, table),
        *_players(people, standings(people, ()), _BYE_LETTERS | _FACING_NOBODY),
        *team_lines(event, seating.teams, table),
        *_booked_byes(with_absences(event)),
        *_forbidden_pairs(event),
        *_adjustments(event),
    ]
    return Written(_encoded(lines), team_notes(event, seating, people, table))


def _encoded(lines: list[str]) -> bytes:
    return "".join(f"{line}\r\n" for line in lines).encode("ascii")


def _header(tournament: Tournament, table: Standings) -> Iterator[str]:
    teams = tournament.teams
    kind, code = (_TEAM_KINDS if teams else _KINDS)[tournament.format]
    if tournament.dutch and tournament.format is Format.SWISS and not teams:
        code = "FIDE_DUTCH"
    score = SCORE_CODES[teams.primary] if teams else "PTS"
    yield f"012 {ascii_text(tournament.name)}"
    yield f"062 {len((teams or tournament).players)}"
    if teams:
        yield f"082 {len(tournament.players)}"
    yield f"092 {kind}"
    if tournament.planned_rounds:
        yield f"142 {tournament.planned_rounds}"
    yield f"152 {'W' if tournament.top_seed_white else 'B'}"
    yield from point_lines(teams.game_points if teams else tournament.points)
    if teams:
        yield match_points_line(tournament.points, bye_worth(tournament, teams)[1])
    yield f"192 {code.format(score[:2])}"
    yield "212 " + ",".join([score, *(tiebreak.code for tiebreak in table.tiebreaks)])


def _players(tournament: Tournament, table: Standings, alone: dict[Outcome, str]) -> Iterator[str]:
    rows, cells = {row.number: row for row in table}, _cells(tournament, alone)
    # gacrux refuses totals that record 162 does not explain, but takes blank ones.
    with_totals = fits_162(tournament.points)
    for player in tournament.players:
        row, own = rows[player.number], cells[player.number]
        total = number_field(row.points) if with_totals else ""
        yield (
            f"001 {player.number:4}      {name_field(player):{NAME_WIDTH}} {rating_field(player):>4}"
            f"{total:>32} {row.rank:4}"
        ) + "".join(f"  {own.get(round_, ''):8}" for round_ in range(1, max(own, default=0) + 1))


def _cells(tournament: Tournament, alone: dict[Outcome, str]) -> defaultdict[int, dict[int, str]]:
    """By player and round. An absence has none, and stays blank."""
    cells: defaultdict[int, dict[int, str]] = defaultdict(dict)
    for game in tournament.games:
        if letters := letters_of(game):
            cells[game.first][game.round] = f"{game.second:4} w {letters[0]}"
            cells[game.second][game.round] = f"{game.first:4} b {letters[1]}"
        else:
            cells[game.first][game.round] = _bye_cell(game.first_outcome, alone)
            cells[game.second][game.round] = _bye_cell(game.second_outcome, alone)
    for bye in tournament.byes:
        if bye.round <= tournament.rounds or bye.outcome is Outcome.PAIRING_BYE:
            cells[bye.player][bye.round] = _bye_cell(bye.outcome, alone)
    return cells


def _bye_cell(outcome: Outcome, alone: dict[Outcome, str]) -> str:
    return f"0000 - {alone.get(outcome, 'Z')}"


def _booked_byes(tournament: Tournament) -> Iterator[str]:
    """Off the player lines, where gacrux would want their points counted already. A team has only these."""
    coming = tournament.rounds + 1
    letters = {}
    if tournament.format is Format.SWISS and coming <= (tournament.planned_rounds or limits.ROUNDS):
        letters = {(coming, player.number): "Z" for player in tournament.players if player.withdrawn}
    for bye in tournament.byes:
        if (bye.round >= coming or tournament.teams) and bye.outcome is not Outcome.PAIRING_BYE:
            letters[bye.round, bye.player] = _BYE_LETTERS.get(bye.outcome, "Z")
    lines: defaultdict[tuple[int, str], str] = defaultdict(str)
    for (round_, number), letter in sorted(letters.items()):
        lines[round_, letter] += f" {number:4}"
    for (round_, letter), numbers in lines.items():
        yield f"240 {letter} {round_:03}{numbers}"


def _forbidden_pairs(tournament: Tournament) -> Iterator[str]:
    for one, other in tournament.forbidden:
        yield f"260 001 {tournament.planned_rounds or limits.ROUNDS:03} {one:4} {other:4}"


def _adjustments(tournament: Tournament) -> Iterator[str]:
    """Round 999 makes them count in the standings, but not in tie-breaks or pairing."""
    in_match_points = tournament.teams and tournament.teams.primary is Primary.MATCH_POINTS
    for player in tournament.players:
        if player.adjustment:
            for points in adjustment_fields(player.adjustment):
                field = f"{points:>8}{'0.0':>6}" if in_match_points else f"{points:>14}"
                yield f"299{field}  999 {player.number:4}"
