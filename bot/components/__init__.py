"""Buttons, menus and forms. A custom ID holds all that its handler needs, so they outlive any restart."""

from importlib import import_module
from pkgutil import iter_modules

from bot.components.router import route

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")  # each registers its handlers

__all__ = ["route"]
