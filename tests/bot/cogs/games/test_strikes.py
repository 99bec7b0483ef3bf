"""Strikes for missed games, and the bench."""

import pytest

from tests.support.reading import text


@pytest.mark.slow
async def test_strikes_bench_a_ghost_and_outlast_dropping(club):
    await club.open(5, rounds=6)

    async def round_without_ann():
        for pair in await club.next_round():
            await (club.mod("mod forfeit", player="Ann") if "Ann" in pair else club.play(*pair))

    await club.do("Zed", "register")
    await round_without_ann()
    await club.do("Ann", "drop")
    await club.do("Ann", "register")
    await round_without_ann()
    pairs = await club.next_round()
    assert not any("Ann" in pair for pair in pairs)
    await club.play_round(pairs)
    await club.press("Ann", "come_back")
    assert any("Ann" in pair for pair in await club.next_round())


async def test_correcting_a_forfeit_lifts_its_strike(club):
    await club.start(strike_limit=1, rounds=3)
    await club.mod("mod forfeit", player="Ann")
    assert "left out" in text(await club.do("Ann", "player"))
    await club.correct(player="Ann", result="loss")
    season = text(await club.do("Ann", "player"))
    assert "strike" not in season and "left out" not in season
