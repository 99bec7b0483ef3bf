"""“Can I still make it?” In and out are proven; anything else is an estimate."""

from fractions import Fraction

from msgspec import Struct

from core.chances.bounds import by_points
from core.chances.estimate import Model, estimate
from core.chances.proof import by_every_result
from core.chances.race import ANY, GIVEN, Ending, Race, Verdict
from core.tournament import Outcome

__all__ = ["ANY", "GIVEN", "Chance", "Chances", "Ending", "Race", "Verdict", "chances"]

_NEAR = Fraction(1, 1000)


class Chance(Struct, frozen=True):
    verdict: Verdict
    chance: Fraction | None  # None if too few finishes tell


class Chances(Struct, frozen=True):
    """Chances are keyed by start number, then by the player's own next result, or ANY."""

    players: dict[int, dict[Outcome, Chance]]
    exact: bool  # whatever is open can really go either way, tie-breaks included
    model: Model


def chances(race: Race) -> Chances:
    verdicts = by_points(race)
    exact = by_every_result(race, verdicts)
    model = Model.of(race, wanted=Verdict.OPEN in verdicts.values())
    estimates = estimate(race, model)
    players: dict[int, dict[Outcome, Chance]] = {}
    for (number, given), verdict in verdicts.items():
        chance = estimates.get((number, given))
        if verdict is not Verdict.OPEN:
            chance = Fraction(verdict is Verdict.IN)
        elif chance is not None:
            chance = min(max(round(chance, 3), _NEAR), 1 - _NEAR)
        players.setdefault(number, {})[given] = Chance(verdict, chance)
    return Chances(players, exact, model)
