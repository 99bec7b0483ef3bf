"""Each round is paired from the scores so far, by a pairer in core/pairing."""

from collections.abc import Iterator

from core.language import say
from core.league.settings import Engine
from core.league.stages.base import PointsStage
from core.numbers import counted
from core.tournament import Format


class Swiss(PointsStage):
    scored_as = Format.SWISS

    @property
    def settled_rounds(self) -> int | None:
        return self.league.settings.rounds

    def rounds_for(self, field: int) -> int:
        return (field - 1).bit_length()

    def description(self) -> Iterator[str]:
        settings = self.league.settings
        rounds = counted(settings.rounds, "round") if settings.rounds else "as many rounds as the field needs"
        yield say(
            "Swiss, over {rounds}: you play in every one, against someone on a similar score.", rounds=rounds
        )
        if settings.pairing is Engine.DUTCH:
            yield say("Pairings follow FIDE's Dutch system.")
