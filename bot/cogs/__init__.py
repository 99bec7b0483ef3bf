"""Slash commands: read the options, call the service, and hand the answer to render."""

from bot.cogs import leagues, playing, rounds, rulings, tables
from bot.cogs.declare import COMMANDS

__all__ = ["COMMANDS", "leagues", "playing", "rounds", "rulings", "tables"]
