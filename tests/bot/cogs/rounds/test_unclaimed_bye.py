"""Whoever moves the league on hears of a bye that is still to be claimed."""

import re

from tests.support.reading import text


async def test_the_panel_and_the_draft_say_so_until_it_is_claimed(club):
    await club.start(3, rounds=3)
    await club.mod("mod forfeit", player="Bob")
    await club.mod("round set", first="Bob", second="bye")
    await club.mod("round publish")
    await club.play("Ann", "Cat")
    for command in ("league panel", "round pair"):
        assert re.search("Bob.*claim", text(await club.mod(command)))
    await club.press("Bob", "claim_bye")
    assert "claim" not in text(await club.mod("league panel"))
