"""What stands before a league that is a knockout from its first round: a field, without rounds."""

from collections.abc import Iterator

from core.league.stages.base import TableStage
from core.tournament import Format


class Entrants(TableStage):
    has_fixtures = True
    scored_as = Format.SWISS

    @property
    def settled_rounds(self) -> int | None:
        return None

    def rounds_for(self, field: int) -> int:
        return 0

    def description(self) -> Iterator[str]:
        yield from ()
