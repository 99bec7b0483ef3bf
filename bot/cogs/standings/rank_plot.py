"""A player's rank by round, as a picture."""

from fractions import Fraction
from math import ceil

from msgspec.structs import replace

from bot.pictures.values import Name, Picture, Plot, Point
from core.league.crosstable import Crosstable
from core.scoring import Standings, standings

# Each point ranks the whole field again, so a long or large league is plotted at every few rounds.
_MOST_POINTS, _FEWEST_POINTS = 24, 3
_MOST_RESULTS = 400_000  # read for one plot


def rank_plot(table: Crosstable, entry: int) -> Picture | None:
    league, last = table.league, table.tournament.rounds
    number, first = table.numbers.get(entry), league.entries[entry].first_round
    under_way = last == league.round and not league.round_complete
    if under_way and not any(game.decision for game in league.games_in(last)):
        last, under_way = last - 1, False
    if number is None or last < first:
        return None
    players = len(table.entries)
    most = min(max(2 * _MOST_RESULTS // (players * last), _FEWEST_POINTS), _MOST_POINTS)
    step = ceil((last - first + 1) / most)
    points = [
        next(Point(after, row.rank, row.shared) for row in _after(table, after) if row.number == number)
        for after in reversed(range(last, first - 1, -step))
    ]
    notes = [
        f"Round {last} has games without a result." if under_way else "",
        f"Plotted every {step} rounds." if step > 1 else "",
        "A hollow dot marks a shared rank." if any(point.shared for point in points) else "",
    ]
    subtitle = f"Rank by round{' before the cut' if league.stage.has_bracket else ''}, of {players}"
    ranks = "; ".join(f"round {it.round}: {'shared ' if it.shared else ''}{it.rank}" for it in points)
    return Picture(
        "rank.png",
        Name(league.name(entry), number),
        subtitle,
        Plot(points, players),
        list(filter(None, notes)),
        f"{league.name(entry)}. {subtitle} players: {ranks}.",
    )


def _after(table: Crosstable, number: int) -> Standings:
    """As `Crosstable(league, number)` ranks them, without reading the whole league again."""
    if number == table.tournament.rounds:
        return table.standings
    players = list(table.tournament.players)
    for place, player in enumerate(players):
        if made := table.adjustments(table.entries[player.number]):
            so_far = sum((it.points for it in made if it.round <= number), Fraction(0))
            players[place] = replace(player, adjustment=so_far)
    return standings(replace(table.tournament.after_round(number), players=tuple(players)))
