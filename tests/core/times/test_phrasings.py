from pathlib import Path

import pytest

from core.errors import Refusal
from tests.core.times.clocks import offered

NOT_READ = {"tuesday next week 8pm"}


def phrasings():
    for line in Path(__file__).with_name("phrasings.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            zone = line.strip("[]")
        elif " = " in line:
            yield zone, *line.split(" = ")


@pytest.mark.parametrize(("zone", "text", "expected"), list(phrasings()))
def test_what_players_type_is_read_or_asked_about(zone, text, expected):
    if expected == "ask" or text in NOT_READ:
        with pytest.raises(Refusal):
            offered(text, zone)
    else:
        assert offered(text, zone) == expected
