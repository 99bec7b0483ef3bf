"""A list of games: a row for each, with the round, the two players and the result."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import comb

from msgspec.structs import replace

from core import limits
from core.errors import Refusal
from core.formats.cells import GAPS, Cells
from core.formats.games import layout
from core.formats.games.results import DOUBLE_FORFEIT
from core.formats.games.rows import Listing
from core.formats.marks import is_plain
from core.tournament import Bye, Format, Game, Outcome, Player, Tournament
from core.typed import listed


class GameList(Tournament, frozen=True):
    """A tournament that was read from a list of games."""


def read_games(tables: Sequence[Cells]) -> GameList | None:
    """The first reading that is such a list and has no fault. If all have one, the likeliest's is refused."""
    refusal = None
    for find in (layout.headed, layout.bare):
        for cells in tables:
            if not (found := find(cells)):
                continue
            try:
                return _tournament(Listing(found.lines), found)
            except Refusal as fault:
                # Only runs of spaces are so unsure a separator that another reading is worth a try.
                if cells.separator != GAPS:
                    raise refusal or fault from None
                refusal = refusal or fault
    if refusal:
        raise refusal
    return None


def _tournament(listing: Listing, found: layout.Layout) -> GameList:
    if not listing.names:
        raise Refusal("The list has a header, but no games. Give each a row below it.")
    if not listing.games and listing.warnings and (listing.byes or listing.plain_byes):
        raise Refusal("No row has two players. Check that both columns of names are filled in.")
    warnings = [*found.warnings, *listing.warnings, *_lookalikes(listing.names)]
    numbers = listing.start_numbers()
    games = [replace(it, first=numbers[it.first], second=numbers[it.second]) for it in listing.games]
    if not listing.scored:
        games = _without_scores(games, warnings)
    pairs = {frozenset((game.first, game.second)) for game in games}
    all_meet = 0 < len(pairs) == comb(len(numbers), 2) and len(numbers) <= limits.ROUND_ROBIN_PLAYERS
    byes = listing.byes + listing.plain_byes * (not all_meet)
    if all_meet and listing.plain_byes:
        warnings.append(
            "Everyone meets everyone, so a bye is read as a free round, which gives no points. "
            "For one that does, write “pairing bye” as its result."
        )
    paired = {it.round for it in games} | {it.round for it in byes if it.outcome is Outcome.PAIRING_BYE}
    rounds = max(paired, default=0)
    if empty := sorted(set(range(1, rounds)) - paired - {bye.round for bye in byes}):
        warnings.append(f"No game is listed for round {listed(map(str, empty))}.")
    players = (Player(number, name) for number, name in zip(numbers, listing.names, strict=True))
    return GameList(
        format=Format.ROUND_ROBIN if all_meet else Format.SWISS,
        players=tuple(sorted(players, key=lambda player: player.number)),
        games=tuple(sorted(games, key=lambda game: game.round)),
        byes=tuple(sorted(_numbered(byes, numbers, listing.scored), key=lambda bye: (bye.round, bye.player))),
        rounds=rounds,
        planned_rounds=rounds if all_meet else None,
        colours=found.colours,
        warnings=tuple(warnings),
    )


def _lookalikes(names: list[str]) -> Iterator[str]:
    """A name typed in two ways makes two players."""
    spellings: defaultdict[str, list[str]] = defaultdict(list)
    for name in names:
        plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name).casefold())
        spellings["".join(sorted(re.findall(r"[^\W_]+", plain))) or name].append(name)
    if alike := listed((" / ".join(it[:3]) for it in spellings.values() if it[1:]), most=4):
        yield f"These are read as different players: {alike}. If they are not, spell the name one way."


def _numbered(byes: list[Bye], numbers: list[int], scored: bool) -> Iterator[Bye]:
    return (replace(it, player=numbers[it.player], score=it.score if scored else None) for it in byes)


def _without_scores(games: list[Game], warnings: list[str]) -> list[Game]:
    """Where every result is 1-0, ½-½ or 0-1, they only say who won, and 0-0 is a double forfeit."""
    nil = [bool(game.score and not is_plain(game.score)) for game in games]
    if any(nil):
        warnings.append("0-0 is read as a double forfeit. For a draw, write ½-½ or “draw”.")
    return [
        Game(game.round, game.first, game.second, *DOUBLE_FORFEIT) if lost else replace(game, score=None)
        for game, lost in zip(games, nil, strict=True)
    ]
