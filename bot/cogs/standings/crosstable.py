"""The wall chart of a Swiss or the grid of a round robin, as a picture in pages."""

from dataclasses import replace
from math import ceil

from bot.cogs.standings import standings_cards
from bot.cogs.standings.standings_cards import in_words
from bot.pictures.values import Chart, Line, Name, Picture
from bot.render.message import Button, Message, action
from bot.render.paging import Page, arrows
from bot.render.text import escape
from bot.views.crosstable import chart_for, key
from bot.views.standings import PAGE_SIZE, TablePage, legend, unbroken
from core.errors import Refusal
from core.language import say
from core.league.state import League


class Sheet:
    """One page of players and one of columns."""

    def __init__(self, view: TablePage, across: int) -> None:
        self.view, tournament = view, view.tournament
        self.marks = chart_for(tournament, view.league.table_stage.everyone_meets, view.ranked, view.rows)
        count = len(self.marks.heads)
        pages = max(1, ceil(count / self.marks.per_page))
        self.columns = Page(range(count), across, max(1, ceil(count / pages)))

    def picture(self) -> Picture:
        view, columns, league = self.view, self.columns.items, self.view.league
        figures = view.columns()
        lines = [
            Line(
                view.start + place + 1,
                Name(row.name, row.number),
                [self.marks.cell(row.number, column) for column in columns],
                [column.cells[place] for column in figures],
                row.rank if row.shared and league.round else None,
            )
            for place, row in enumerate(view.rows)
        ]
        marks = [mark for line in lines for cell in line.cells for mark in cell]
        notes = [
            self.marks.note if marks else "",
            say("A bar joins a shared rank.") if any(line.shared_rank for line in lines) else "",
        ]
        span = self.marks.span(first=columns[0] + 1, last=columns[-1] + 1) if self.columns.count > 1 else ""
        subtitle = " · ".join(filter(None, (view.title, view.extent, span)))
        heads = [self.marks.heads[column] for column in columns]
        opening = say("Crosstable of {league}.", league=league.home.name)
        return Picture(
            "crosstable.png",
            league.home.name,
            subtitle,
            Chart(heads, [column.head for column in figures], lines, key(marks), rules=view.rules),
            list(filter(None, (" ".join(filter(None, notes)), unbroken(legend(view, figures))))),
            f"{opening} {subtitle}. {'; '.join(map(in_words, view.rows))}.",
        )


def crosstable_card(
    league: League, after_round: int, page: int = 0, across: int = 0, around: int | None = None
) -> Message:
    view = TablePage(league, after_round, page, around, PAGE_SIZE)
    if not view.ranked:
        return standings_cards.nobody(league)
    if not league.table_rounds:
        raise Refusal(
            say(
                "A knockout has no crosstable. Standings shows the placing, and has a button for the bracket."
            )
        )
    sheet = Sheet(view, across)
    rows, columns = view.page, sheet.columns
    said = "\n".join(
        filter(
            None,
            (
                say("**Crosstable · {league}**", league=escape(league.home.name)),
                *view.caveats(),
                *view.remarks(),
            ),
        )
    )
    text = Button(
        say("Text", "a button: show it as text"), action("standings", league.id, after_round, rows.number)
    )
    down = arrows(rows.buttons(lambda to: action("crosstable", league.id, after_round, to, columns.number)))
    if down:
        down.insert(
            0, Button(say("Find me"), action("crosstable_me", league.id, after_round, columns.number))
        )
    sideways = columns.buttons(lambda to: action("crosstable", league.id, after_round, rows.number, to))
    sideways = [
        replace(button, label=label()) for button, label in zip(sideways, sheet.marks.turns, strict=False)
    ]
    return Message(said, rows=[[text, *down], sideways], picture=sheet.picture())
