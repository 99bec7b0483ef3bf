"""Slash commands: read the options, call the service, and hand the answer to render."""

from bot.cogs import calculators, guide, leagues, playing, roster, rounds, rulings, tables
from bot.cogs.declare import COMMANDS

__all__ = ["COMMANDS", "calculators", "guide", "leagues", "playing", "roster", "rounds", "rulings", "tables"]
