"""A page of the standings with every column, as a picture."""

from bot.pictures.values import Chart, Line, Name, Picture
from bot.views.standings import Column, TablePage, full_legend
from core.league.crosstable import Crosstable
from core.numbers import counted
from core.scoring import Row


def picture(view: TablePage) -> Picture:
    league, moves = view.league, _moves(view)
    ratings = _ratings(view)
    columns = [*ratings, *view.columns(), *view.rounds_played()]
    lines = [
        Line(
            row.rank,
            Name(row.name, row.number),
            [],
            [it.cells[place] for it in columns],
            row.rank if row.shared and league.round else None,
            moves.get(row.number, 0),
        )
        for place, row in enumerate(view.rows)
    ]
    notes = [
        *view.caveats(),
        f"Arrows: places since round {view.table.tournament.rounds - 1}." if any(moves.values()) else "",
        "A bar joins a shared rank." if any(line.shared_rank for line in lines) else "",
    ]
    codes = full_legend(view.tiebreaks, "R rounds played") if view.uneven else full_legend(view.tiebreaks)
    subtitle = " · ".join(filter(None, (view.title, view.extent)))
    if league.table_rounds:
        summary = "; ".join(_told(row, moves.get(row.number, 0)) for row in view.rows)
    else:
        summary = "; ".join(f"{row.rank} {row.name}" for row in view.rows)
    return Picture(
        "standings.png",
        league.home.name,
        subtitle,
        Chart([], [it.head for it in columns], lines, points_at=len(ratings), rules=view.rules),
        list(filter(None, (codes, " ".join(filter(None, notes))))),
        f"{league.home.name}. {subtitle}. {summary}.",
    )


def in_words(row: Row) -> str:
    return f"{'=' if row.shared else ''}{row.rank} {row.name}, {counted(row.points, 'point')}"


def _told(row: Row, move: int) -> str:
    return f"{in_words(row)}, {'up' if move > 0 else 'down'} {abs(move)}" if move else in_words(row)


def _ratings(view: TablePage) -> list[Column]:
    ratings = {player.number: player.rating for player in view.table.tournament.players if player.rating}
    return [Column("Rating", [str(ratings.get(row.number, "-")) for row in view.rows])] if ratings else []


def _moves(view: TablePage) -> dict[int, int]:
    """Places gained since the round before, by start number, for those who had joined by then."""
    league, earlier = view.league, view.table.tournament.rounds - 1
    if earlier < 1 or view.by_knockout or view.under:
        return {}
    ranks = {row.number: row.rank for row in Crosstable(league, earlier).in_their_groups}
    return {
        row.number: ranks[row.number] - row.rank
        for row in view.rows
        if league.entries[view.table.entries[row.number]].first_round <= earlier
    }
