"""A league is a sequence of stages, which derive from its `format` and its cut.

Whatever depends on the format is a question to a stage: `league.stage`, `league.stage_of(round)`
or `league.table_stage`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from core.language import say
from core.league.settings import Elimination, LeagueFormat
from core.league.stages.base import Match, Stage, TableStage
from core.league.stages.knockout import Entrants, Knockout, describe
from core.league.stages.open_play import AnyOrder, OpenPlay
from core.league.stages.pods import PodFinals, PodOpenPlay, PodSwiss, describe_finals
from core.league.stages.round_robin import RoundRobin
from core.league.stages.swiss import Swiss
from core.numbers import ordinal, say_n
from core.typed import listed

if TYPE_CHECKING:
    from core.league.state import League

__all__ = [
    "Match",
    "Stage",
    "TableStage",
    "has_knockout",
    "plan_of",
    "stages_of",
    "table_stage_of",
    "who_goes_through",
]


def table_stage_of(league: League) -> TableStage:
    if league.settings.format is LeagueFormat.KNOCKOUT:
        return Entrants(league)
    if league.settings.has_pods:
        return PodOpenPlay(league) if league.settings.is_open else PodSwiss(league)
    if not league.settings.has_rounds:
        return OpenPlay(league) if league.settings.is_open else AnyOrder(league)
    return RoundRobin(league) if league.settings.format.cycles else Swiss(league)


def stages_of(league: League) -> list[Stage]:
    """The stages are in order of play."""
    table = table_stage_of(league)
    if league.cut and league.settings.has_pods:
        return [table, PodFinals(league)]
    return [table, Knockout(league)] if league.cut or isinstance(table, Entrants) else [table]


def has_knockout(league: League) -> bool:
    """Whether one has begun, or is only announced."""
    return bool(league.cut or league.settings.cut_size)


def plan_of(league: League) -> Iterator[str]:
    """Describe the league's stages, and a cut that is announced."""
    settings = league.settings
    if settings.has_boards:
        yield say("Teams play over {count} boards.", count=settings.boards)
    elif settings.boards:
        yield say("Each team plays as one side.")
    if settings.groups and settings.boards:
        yield say("The teams are split into {count} groups.", count=settings.groups)
    elif settings.groups:
        yield say("The players are split into {count} groups.", count=settings.groups)
    for stage in league.stages:
        yield from stage.description()
    if settings.cut_size and league.stage.has_table and settings.table_size:
        yield describe_finals(settings.cut_size, settings.table_size)
    elif settings.cut_size and league.stage.has_table:
        yield describe(settings.cut_size, settings.elimination is Elimination.DOUBLE, settings.third_place)
    if settings.groups and (size := len(league.stage.seeds) or settings.cut_size):
        yield who_goes_through(size, settings.groups)


def who_goes_through(size: int, groups: int) -> str:
    each, left = divmod(size, groups)
    parts = []
    if each:
        parts.append(say_n("each group's winner", "the top {count} of each group", each))
    if left:
        parts.append(
            say_n(
                "the best of those in {place} place",
                "the best {count} of those in {place} place",
                left,
                place=ordinal(each + 1),
            )
        )
    return say("Through: {qualifiers}.", qualifiers=listed(parts))
