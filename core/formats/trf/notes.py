"""What a written file leaves out or changes, so that nothing is lost in silence."""

from collections.abc import Iterable, Iterator

from core.formats.grid import Grid
from core.formats.trf.fields import (
    NAME_WIDTH,
    adjustment_fields,
    ascii_text,
    name_field,
    number_field,
    rating_field,
)
from core.formats.trf.points import fits_162
from core.formats.trf.results import letters_of
from core.numbers import counted
from core.scoring import Row, Standings
from core.tournament import HouseRules, Outcome, Player, Tournament
from core.typed import listed

_FIDE_TIEBREAKS = "AOB APPO APRO ARO BH BPG BWG DE FB KS PS PTP REP RTNG SB STD TPN TPR WIN WON"


def notes(tournament: Tournament, table: Standings) -> tuple[str, ...]:
    return (*_on_players(tournament), *_on_games(tournament), *_on_rules(tournament, table))


def _names(players: Iterable[Player | Row]) -> str:
    return listed((player.name for player in players), most=5)


def _on_players(tournament: Tournament) -> Iterator[str]:
    players = tournament.players
    if (name := ascii_text(tournament.name)) != tournament.name:
        yield f"The event's name is written in ASCII, as “{name}”."
    if names := _names(it for it in players if name_field(it) != it.name):
        yield f"TRF holds names of {NAME_WIDTH} ASCII characters, so these are changed: {names}."
    if names := _names(it for it in players if it.rating and not rating_field(it)):
        yield f"TRF holds ratings of four digits, so these players are written as unrated: {names}."
    if names := _names(it for it in players if it.withdrawn):
        yield f"TRF has no mark for leaving an event, so these players are only shown as absent: {names}."
    if names := _names(it for it in players if not adjustment_fields(it.adjustment)):
        yield f"The points given to or taken from {names} have too many digits for TRF, and are left out."
    if any(it.adjustment for it in players):
        yield "Points given or taken count in the file's standings, but other programs may pair without them."


def _on_games(tournament: Tournament) -> Iterator[str]:
    games = tournament.games
    if any(game.score for game in games) or any(bye.score for bye in tournament.byes):
        yield "TRF holds who won, but not scores such as 2-1. They are left out."
    if count := sum(game.first_outcome in (Outcome.OPEN, Outcome.POSTPONED) for game in games):
        yield (
            f"The result is blank for {counted(count, 'game')} still to be played, "
            "which other programs may count as lost by both."
        )
    if count := sum(game.first_outcome is Outcome.POSTPONED for game in games):
        yield f"TRF cannot mark a postponement, and shows {counted(count, 'postponed game')} as open."
    if count := sum(not letters_of(game) for game in games):
        yield f"TRF has no result for the ruling in {counted(count, 'game')}, so each side is given a bye."
    last = max((game.round for game in games if letters_of(game)), default=0)
    if last != tournament.rounds:
        yield (
            f"TRF does not say which round has been reached. Readers go by the last with a game, "
            f"and will count {counted(last, 'round')} instead of {tournament.rounds}."
        )
    if isinstance(tournament, Grid):
        yield "A results grid does not say when each game was played, so the rounds are made up."
    if games and not tournament.colours:
        yield "The event has no colours, but TRF needs them: the first player of each game is given White."


def _on_rules(tournament: Tournament, table: Standings) -> Iterator[str]:
    if not fits_162(tournament.points):
        yield (
            "TRF's own record cannot hold this point system exactly. It is given in an XXS line, which "
            "some programs ignore, and the points column is blank."
        )
    elif names := _names(row for row in table if not number_field(row.points)):
        yield f"The points column is too narrow for {names}, and is left blank. The results give the totals."
    if tournament.house != HouseRules():
        yield "TRF cannot hold house rules for tie-breaks, so the file will be ranked by FIDE's rules."
    families = [tiebreak.family.code for tiebreak in table.tiebreaks]
    if codes := listed(dict.fromkeys(code for code in families if code not in _FIDE_TIEBREAKS.split())):
        yield f"Other programs may not know these tie-breaks, which are not FIDE's: {codes}."
    if "LOT" in families and any(player.lot is not None for player in tournament.players):
        yield "TRF cannot hold the lots that were drawn. Only the rank column shows how they fell."
