"""What can happen to a league. This is the stored format: a class's name and fields are for good.

Events record outcomes, so replaying them never runs a rule.
"""
# ruff: noqa: F403

from core.league.events.base import *
from core.league.events.clock import *
from core.league.events.entries import *
from core.league.events.games import *
from core.league.events.league import *
from core.league.events.rounds import *
from core.league.events.scheduling import *
