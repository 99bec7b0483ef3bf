"""Slash commands: read the options, call the service, and hand the answer to render."""

from importlib import import_module
from pkgutil import iter_modules

from bot.cogs.declare import COMMANDS

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")  # each declares its commands

__all__ = ["COMMANDS"]
