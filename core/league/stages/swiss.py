"""Each round is paired from the scores so far, by a pairer in core/pairing."""

from collections.abc import Iterator

from core.language import say
from core.league.settings import Engine
from core.league.stages.base import PointsStage
from core.numbers import say_n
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
        if settings.rounds:
            yield say_n(
                "Swiss, over {count} round: you play in every one, against someone on a similar score.",
                "Swiss, over {count} rounds: you play in every one, against someone on a similar score.",
                settings.rounds,
            )
        else:
            yield say(
                "Swiss, over as many rounds as the field needs: "
                "you play in every one, against someone on a similar score."
            )
        if settings.pairing is Engine.DUTCH:
            yield say("Pairings follow FIDE's Dutch system.")
