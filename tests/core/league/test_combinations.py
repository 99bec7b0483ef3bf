"""Settings that make no sense together never are together, whichever comes first."""

from contextlib import suppress

import pytest

from core.errors import Refusal
from core.league.settings.catalogue import SETTINGS
from tests.support.rules import Club

SENSELESS = [
    *(
        {"format": "knockout", name: value}
        for name, value in (("groups", 2), ("cut_size", 4), ("chances", "on"))
    ),
    {"elimination": "double", "third_place": "on"},
    {"cut_size": 3, "third_place": "on"},
    *({"player_cap": 7, name: value} for name, value in (("cut_size", 8), ("groups", 4), ("boards", 4))),
    {"division": 1, "promote": 2},
    {"min_rating": 1800, "max_rating": 1600},
    *({"boards": 2, name: "on"} for name in ("check_in", "extra_games", "chances")),
    {"boards": 2, "pairing": "dutch"},
    {"boards": 2, "categories": "U1600"},
    {"boards": 1, "site": "lichess"},
    {"boards": 1, "decklists": "open"},
]


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("both", SENSELESS, ids=lambda it: "+".join(it))
def test_the_second_is_refused_or_ends_the_first(both, step):
    first, second = list(both.items())[::step]
    club = Club(0, **dict([first]))
    with suppress(Refusal):
        club.set(**dict([second]))
    assert sum(SETTINGS[name].shown(club.league) == str(value) for name, value in both.items()) == 1
