"""What a written file leaves out or changes, so that nothing is lost in silence."""

from collections.abc import Iterable, Iterator

from core.formats.grid import MADE_UP_ROUNDS, Grid
from core.formats.trf.fields import (
    NAME_WIDTH,
    TEAM_NAME_WIDTH,
    adjustment_fields,
    ascii_text,
    name_field,
    number_field,
    rating_field,
)
from core.formats.trf.points import fits_162
from core.formats.trf.results import letters_of
from core.formats.trf.teams.rosters import EMPTY_BOARD
from core.formats.trf.teams.seating import Seating
from core.formats.trf.teams.writer import bye_worth
from core.numbers import counted
from core.scoring import Row, Standings
from core.tournament import PENDING, HouseRules, Outcome, Player, Tournament
from core.typed import listed

_FIDE_TIEBREAKS = "AOB APPO APRO ARO BH BPG BWG DE FB KS PS PTP REP RTNG SB STD TPN TPR WIN WON"


def notes(tournament: Tournament, table: Standings) -> tuple[str, ...]:
    return (
        *_on_players(tournament),
        *_on_games(tournament),
        *_on_points(tournament, table),
        *_on_rules(tournament, table),
    )


def team_notes(event: Tournament, seating: Seating, people: Tournament, table: Standings) -> tuple[str, ...]:
    """`event` is as it was written, and `people` has its player lines."""
    said = (
        *_on_players(event, "teams", TEAM_NAME_WIDTH),
        *_on_players(people),
        *_on_teams(event, seating),
        *_on_games(people, rounds=event),
        *_on_points(people, ()),
        *_on_rules(event, table),
    )
    return tuple(dict.fromkeys(said))


def _on_teams(event: Tournament, seating: Seating) -> Iterator[str]:
    if names := _names(seating.split.values()):
        yield (
            f"In TRF a player has one team, so these have a line for each, and read back as several: {names}."
        )
    if names := _names(seating.guests):
        yield (
            "TRF has no substitutes or former members, so these are last in the teams they played for: "
            f"{names}."
        )
    if seating.stand_ins:
        yield f"Where a board needs a player and has none, it is given one named “{EMPTY_BOARD}”."
    if seating.draws:
        yield (
            f"A drawn match needs a game, so the file shows {counted(seating.draws, 'unplayed draw')} as "
            "played."
        )
    if event.byes != seating.event.byes:
        yield "TRF holds one pairing bye a round, so the others are written as byes that were asked for."
    if not fits_162(event.points) or not all(map(number_field, bye_worth(event, seating.teams))):
        yield (
            "TRF cannot hold these match points or the bye's points exactly, "
            "so the file may rank differently."
        )


def _names(players: Iterable[Player | Row]) -> str:
    return listed((player.name for player in players), most=5)


def _on_players(tournament: Tournament, sides: str = "players", width: int = NAME_WIDTH) -> Iterator[str]:
    players = tournament.players
    if (name := ascii_text(tournament.name)) != tournament.name:
        yield f"The event's name is written in ASCII, as “{name}”."
    if names := _names(player for player in players if name_field(player, width) != player.name):
        yield f"TRF holds names of {width} ASCII characters, so these are changed: {names}."
    if names := _names(player for player in players if player.rating and not rating_field(player)):
        yield f"TRF holds ratings of four digits, so these {sides} are written as unrated: {names}."
    if names := _names(player for player in players if player.withdrawn):
        yield f"TRF has no mark for leaving an event, so these {sides} are only shown as absent: {names}."
    if names := _names(player for player in players if not adjustment_fields(player.adjustment)):
        yield f"The points given to or taken from {names} have too many digits for TRF, and are left out."
    if any(player.adjustment for player in players):
        yield "Points given or taken count in the file's standings, but other programs may pair without them."


def _on_games(tournament: Tournament, rounds: Tournament | None = None) -> Iterator[str]:
    games = tournament.games
    if any(game.score for game in games) or any(bye.score for bye in tournament.byes):
        yield "TRF holds who won, but not scores such as 2-1. They are left out."
    if any(game.tallies for game in games):
        yield f"TRF has no place for {listed(tournament.tallies) or 'tallies'}, which CSV and JSON hold."
    if count := sum(game.first_outcome in PENDING for game in games):
        yield (
            f"The result is blank for {counted(count, 'game')} still to be played, "
            "which other programs may count as lost by both."
        )
    if count := sum(game.first_outcome is Outcome.POSTPONED for game in games):
        yield f"TRF cannot mark a postponement, and shows {counted(count, 'postponed game')} as open."
    if count := sum(not letters_of(game) for game in games):
        yield f"TRF has no result for the ruling in {counted(count, 'game')}, so each side is given a bye."
    yield from _on_rounds(rounds or tournament)
    if isinstance(tournament, Grid):
        yield MADE_UP_ROUNDS
    if games and not tournament.colours:
        yield "The event has no colours, but TRF needs them: the first player of each game is given White."


def _on_rounds(tournament: Tournament) -> Iterator[str]:
    last = max((game.round for game in tournament.games if tournament.teams or letters_of(game)), default=0)
    if last != tournament.rounds:
        yield (
            f"TRF does not say which round has been reached. Readers go by the last with a game, "
            f"and will count {counted(last, 'round')} instead of {tournament.rounds}."
        )


def _on_points(tournament: Tournament, table: Iterable[Row]) -> Iterator[str]:
    if not fits_162(tournament.points):
        yield (
            "TRF's own record cannot hold this point system exactly. It is given in an XXS line, which "
            "some programs ignore, and the points column is blank."
        )
    elif names := _names(row for row in table if not number_field(row.points)):
        yield f"The points column is too narrow for {names}, and is left blank. The results give the totals."


def _on_rules(tournament: Tournament, table: Standings) -> Iterator[str]:
    if tournament.house != HouseRules():
        yield "TRF cannot hold house rules for tie-breaks, so the file will be ranked by FIDE's rules."
    families = [tiebreak.family.code for tiebreak in table.tiebreaks if not tiebreak.family.teams_only]
    if codes := listed(dict.fromkeys(code for code in families if code not in _FIDE_TIEBREAKS.split())):
        yield f"Other programs may not know these tie-breaks, which are not FIDE's: {codes}."
    if "LOT" in families and any(player.lot is not None for player in tournament.players):
        yield "TRF cannot hold the lots that were drawn. Only the rank column shows how they fell."
