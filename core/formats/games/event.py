"""The tournament that the lines of a list of games add up to."""

from collections.abc import Iterable
from math import comb

from msgspec.structs import astuple, replace

from core import limits
from core.errors import Refusal
from core.formats.columns import Column
from core.formats.games.rounds import Line
from core.formats.games.rows import Listing
from core.formats.marks import DOUBLE_FORFEIT, is_plain
from core.tournament import Format, Game, Outcome, Tournament
from core.typed import listed


class GameList(Tournament, frozen=True):
    """A tournament that was read from a list of games."""

    columns: tuple[Column, ...] = ()

    def __eq__(self, other: object) -> bool:
        """The same games are the same list, however their columns were laid out."""
        return isinstance(other, GameList) and self._content() == other._content()

    def __hash__(self) -> int:
        return hash(self._content())

    def _content(self) -> tuple[object, ...]:
        return astuple(replace(self, columns=()))


def from_lines(lines: Iterable[Line], colours: bool, warnings: Iterable[str]) -> GameList:
    """If no line has a round, the rounds are made up."""
    listing = Listing(list(lines))
    if not (players := listing.names.players()):
        raise Refusal("The list has a header, but no games. Give each a row below it.")
    if not listing.games and listing.unopposed:
        raise Refusal("No row has two players. Check that both columns of names are filled in.")
    warnings = [*warnings, *listing.warnings, *listing.names.doubts()]
    numbers = [player.number for player in players]
    games = [replace(game, first=numbers[game.first], second=numbers[game.second]) for game in listing.games]
    if not listing.verdicts.scored:
        games = _without_scores(games, warnings)
    pairs = {frozenset((game.first, game.second)) for game in games}
    all_meet = 0 < len(pairs) == comb(len(numbers), 2) and len(numbers) <= limits.ROUND_ROBIN_PLAYERS
    byes = listing.byes if all_meet else listing.byes + listing.plain_byes
    byes = [replace(bye, player=numbers[bye.player]) for bye in byes]
    if not listing.verdicts.scored:
        byes = [replace(bye, score=None) for bye in byes]
    if all_meet and listing.plain_byes:
        warnings.append(
            "Everyone meets everyone, so a bye is read as a free round, which gives no points. "
            "For one that does, write “pairing bye” as its result."
        )
    paired = {game.round for game in games} | {
        bye.round for bye in byes if bye.outcome is Outcome.PAIRING_BYE
    }
    rounds = max(paired, default=0)
    if empty := sorted(set(range(1, rounds)) - paired - {bye.round for bye in byes}):
        warnings.append(f"No game is listed for round {listed(map(str, empty))}.")
    return GameList(
        format=Format.ROUND_ROBIN if all_meet else Format.SWISS,
        players=tuple(sorted(players, key=lambda player: player.number)),
        games=tuple(sorted(games, key=lambda game: game.round)),
        byes=tuple(sorted(byes, key=lambda bye: (bye.round, bye.player))),
        rounds=rounds,
        planned_rounds=rounds if all_meet else None,
        colours=colours,
        warnings=tuple(warnings),
    )


def _without_scores(games: list[Game], warnings: list[str]) -> list[Game]:
    """Where every result is 1-0, ½-½ or 0-1, they only say who won, and 0-0 is a double forfeit."""
    nil = [bool(game.score and not is_plain(game.score)) for game in games]
    if any(nil):
        warnings.append("0-0 is read as a double forfeit. For a draw, write ½-½ or “draw”.")
    return [
        Game(game.round, game.first, game.second, *DOUBLE_FORFEIT) if lost else replace(game, score=None)
        for game, lost in zip(games, nil, strict=True)
    ]
