"""Who has done best on each board."""

from bot.render.message import Button, Menu, Message, action, card
from bot.render.paging import Page
from bot.render.table import table
from bot.render.text import escape
from core.errors import Refusal
from core.league.board_scores import board_scores
from core.league.state import League
from core.numbers import figures


def boards_row(league: League) -> list[Button]:
    return [Button("Boards", action("board_table", league.id, 1))] if league.matches else []


def board_table(league: League, board: int, page: int) -> Message:
    count = league.settings.boards or 0
    if not league.settings.has_boards or not 1 <= board <= count:
        raise Refusal("This league has no such board.")
    shown = Page(board_scores(league, board), page, 14)
    points = figures([it.points for it in shown.items])
    rows = [[str(it.rank), own, str(it.games)] for it, own in zip(shown.items, points, strict=True)]
    names = [league.name(it.entry) for it in shown.items]
    embed = card(
        f"Board {board} · {escape(league.home.name)}",
        table(["#", "Pts", "G"], rows, names) if rows else "No result yet.",
        footer=f"By points on this board, then fewer games (G). Forfeits count. {shown.label}",
    )
    options = [(str(it), f"Board {it}") for it in range(1, count + 1)]
    menu = Menu("Another board", action("board_table", league.id), options)
    back = Button("Teams' table", action("standings", league.id, 0, 0))
    turn = shown.buttons(lambda to: action("board_table", league.id, board, to))
    return Message(embed=embed, rows=[[back, *turn], [menu]])
