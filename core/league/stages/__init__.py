"""A league is a sequence of stages, which derive from its `format` and its cut.

Whatever depends on the format is a question to a stage: `league.stage`, `league.stage_of(round)`
or `league.table_stage`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from core.league.stages.base import Match, Stage, TableStage
from core.league.stages.knockout import Knockout
from core.league.stages.round_robin import RoundRobin
from core.league.stages.swiss import Swiss

if TYPE_CHECKING:
    from core.league.state import League

__all__ = ["Match", "Stage", "TableStage", "stages_of", "table_stage_of"]


def table_stage_of(league: League) -> TableStage:
    return RoundRobin(league) if league.settings.format.cycles else Swiss(league)


def stages_of(league: League) -> list[Stage]:
    """In order of play."""
    table = table_stage_of(league)
    return [table, Knockout(league, league.cut)] if league.cut else [table]
