"""The wall chart of a Swiss or the grid of a round robin, as a picture in pages."""

from dataclasses import replace
from typing import TypeVar

from bot.cogs.standings import cards
from bot.cogs.standings.crosstable_cells import Grid, WallChart, key
from bot.pictures.values import Chart, Line, Name, Picture
from bot.render.message import Button, Message, action, card
from bot.render.paging import Page
from bot.render.text import escape
from core.league.crosstable import Crosstable
from core.league.state import League
from core.numbers import counted
from core.scoring import Row

T = TypeVar("T")
PAGE_SIZE = 12
_WHOLE_FIELD = 16  # up to this many players stay on one page


class Sheet:
    """One page of players and one of columns. `around` is an entry whose page to show."""

    def __init__(
        self, league: League, after_round: int, page: int = 0, across: int = 0, around: int | None = None
    ) -> None:
        self.table = table = Crosstable(league, after_round or None)
        self.title, self.ranked = cards.ranking(table, after_round)
        entries = [table.entries[row.number] for row in self.ranked]
        size = _WHOLE_FIELD if len(entries) <= _WHOLE_FIELD else PAGE_SIZE
        self.rows = Page(self.ranked, entries.index(around) // size if around in entries else page, size)
        self.marks = (
            Grid(table.tournament, self.ranked)
            if league.table_stage.everyone_meets
            else WallChart(table.tournament, self.ranked, self.rows.items)
        )
        count = len(self.marks.heads)
        pages = max(1, -(-count // self.marks.per_page))
        self.columns = Page(range(count), across, max(1, -(-count // pages)))

    @property
    def extent(self) -> str:
        spans = (_span("players", self.rows, len(self.ranked)), _span(self.marks.noun, self.columns, 0))
        return ", ".join(filter(None, spans))

    def picture(self) -> Picture:
        rows, columns, league = self.rows.items, self.columns.items, self.table.league
        tiebreaks = {it.code: it for it in self.table.standings.tiebreaks}
        lines = [
            Line(
                number,
                Name(row.name, row.number),
                [self.marks.cell(row.number, column) for column in columns],
                [cards.figure(row.points), *(cards.value(it, row) for it in tiebreaks.values())],
                row.rank if row.shared and league.round else None,
            )
            for number, row in enumerate(rows, self.rows.start + 1)
        ]
        marks = [mark for line in lines for cell in line.cells for mark in cell]
        notes = [self.marks.note] if marks else []
        if any(line.shared_rank for line in lines):
            notes.append("Lines joined by a bar share a rank.")
        subtitle = " · ".join(filter(None, (self.title, self.extent)))
        summary = "; ".join(f"{_rank(row)} {row.name}, {counted(row.points, 'point')}" for row in rows)
        return Picture(
            "crosstable.png",
            league.home.name,
            subtitle,
            Chart([self.marks.heads[column] for column in columns], ["Pts", *tiebreaks], lines, key(marks)),
            notes,
            f"Crosstable of {league.home.name}. {subtitle}. {summary}.",
        )


def _span(noun: str, page: Page[T], total: int) -> str:
    if page.count <= 1:
        return ""
    span = f"{noun} {page.start + 1}–{page.start + len(page.items)}"
    return f"{span} of {total}" if total else span


def _rank(row: Row) -> str:
    return f"={row.rank}" if row.shared else str(row.rank)


def crosstable(
    league: League, after_round: int, page: int = 0, across: int = 0, around: int | None = None
) -> Message:
    sheet = Sheet(league, after_round, page, across, around)
    if not sheet.ranked:
        return cards.standings(league)
    rows, columns = sheet.rows, sheet.columns
    embed = card(
        f"Crosstable · {escape(league.home.name)}",
        f"{sheet.title}. `/standings` has the table as text.",
        *cards.remarks(sheet.table, rows.items),
        footer=cards.legend(sheet.table, False, rows.label),
    )
    down = rows.buttons(lambda to: action("crosstable", league.id, after_round, to, columns.number))
    if down:
        down.append(Button("Find me", action("crosstable_me", league.id, after_round, columns.number)))
    sideways = columns.buttons(lambda to: action("crosstable", league.id, after_round, rows.number, to))
    labels = (f"{word} {sheet.marks.noun}" for word in ("Earlier", "Later"))
    sideways = [replace(button, label=label) for button, label in zip(sideways, labels, strict=False)]
    return Message(embed=embed, rows=[down, sideways], picture=sheet.picture())
