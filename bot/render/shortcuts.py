"""Buttons that many features put on their cards."""

from bot.render.message import Button, Style, action
from core.league.state import League


def join_button(league: League) -> Button:
    return Button("Join", action("join", league.id), Style.success)


def match_button(league: League, game_id: int | None = None) -> Button:
    """Without a game, it shows the one that whoever presses it has in hand."""
    opens = action("match", league.id, game_id) if game_id else action("match", league.id)
    return Button("My match", opens, Style.primary)


def undo_button(league: League, log_number: int) -> Button:
    return Button("Undo", action("ask_undo", league.id, log_number))


def panel_button(league: League) -> Button:
    return Button("Panel", action("panel", league.id))
