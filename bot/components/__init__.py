"""Buttons, menus and forms. A custom ID holds all that its handler needs, so they outlive any restart."""

from bot.components import browsing, correcting, moderating, playing
from bot.components.router import route

__all__ = ["browsing", "correcting", "moderating", "playing", "route"]
