"""A league's settings: their values, how each is typed and described, and what follows from them."""

from core.league.settings.values import (
    DAY,
    HOUR,
    MINUTE,
    WEEK,
    DeckLists,
    Elimination,
    Engine,
    LeagueFormat,
    Seeding,
    Settings,
    UnplayedRule,
)

__all__ = [
    "DAY",
    "HOUR",
    "MINUTE",
    "WEEK",
    "DeckLists",
    "Elimination",
    "Engine",
    "LeagueFormat",
    "Seeding",
    "Settings",
    "UnplayedRule",
]
