"""What a setting is, and the conditions under which one matters."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from core.language import Saying
from core.league.records import Home
from core.league.settings.formats import NOT_FOR_PODS
from core.league.settings.kinds import Kind
from core.league.settings.presets import preset_of
from core.league.settings.values import Settings
from core.league.stages import has_knockout
from core.league.state import League


class Condition(NamedTuple):
    """When a setting matters. The menus leave it out at other times."""

    holds: Callable[[League], object]
    warning: Saying | None = None  # that it does nothing; none if setting it is refused


@dataclass(frozen=True)
class Setting:
    name: str  # a field of Settings, or of Home
    title: Saying
    kind: Kind
    help: Saying
    scoring: bool = False  # it can change ranks
    quiet: bool = False  # players need not be told of a change
    needs: Condition | None = None
    lasting: bool = False  # it can be set after the league has ended
    also: tuple[str, ...] = ()  # what else people call it

    @property
    def in_home(self) -> bool:
        return self.name in Home.__struct_fields__

    def applies(self, league: League) -> bool:
        if league.settings.has_pods and self.name in (*NOT_FOR_PODS, "boards", "claim_hours"):
            return False
        return not self.needs or bool(self.needs.holds(league))

    def waits_for(self, league: League) -> str:
        """Why the value that was chosen does nothing, if so. Going back to the default needs no reason."""
        is_chosen = self.value(league) != getattr(Settings(), self.name, None)
        if is_chosen and self.needs and self.needs.warning and not self.applies(league):
            return self.needs.warning(setting=self.title)
        return ""

    def value(self, league: League) -> Any:
        if self.name == "preset":
            return preset_of(league.settings)
        return getattr(league.home if self.in_home else league.settings, self.name)

    def shown(self, league: League) -> str:
        """As it is typed, in English."""
        return self.kind.show(self.value(league))


@dataclass(frozen=True)
class Section:
    title: Saying
    settings: tuple[Setting, ...]


NOT_BEGUN = Condition(lambda league: not league.round)
A_TABLE = Condition(lambda league: league.stage.has_table, Saying("“{setting}” does nothing in a knockout."))
A_SWISS = Condition(
    lambda league: not league.table_stage.has_fixtures, Saying("“{setting}” does nothing outside a Swiss.")
)
BOARDS = Condition(
    lambda league: league.settings.has_boards,
    Saying("“{setting}” does nothing until teams play on several boards."),
)
A_SITE = Condition(
    lambda league: league.settings.site, Saying("“{setting}” does nothing until a game site is set.")
)
A_SERIES = Condition(
    lambda league: league.home.series, Saying("“{setting}” does nothing until the league is in a series.")
)
A_KNOCKOUT = Condition(
    lambda league: has_knockout(league) or league.stage.has_bracket,
    Saying("“{setting}” does nothing until the league has a knockout."),
)
NO_TEAMS = Condition(lambda league: not league.settings.boards)
OPEN_PLAY = Condition(lambda league: league.settings.is_open and not league.cut)
WITH_ROUNDS = Condition(lambda league: league.settings.has_rounds or has_knockout(league))
PODS = Condition(lambda league: league.settings.has_pods)
NOT_OPEN = Condition(lambda league: not league.settings.is_open)
