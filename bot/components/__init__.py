"""Buttons, menus and forms. A custom ID holds all that its handler needs, so they outlive any restart."""

from bot.components import browsing, calculators, configuring, correcting, explaining, moderating, playing
from bot.components.router import route

__all__ = [
    "browsing",
    "calculators",
    "configuring",
    "correcting",
    "explaining",
    "moderating",
    "playing",
    "route",
]
