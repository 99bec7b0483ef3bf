"""A weekly league publishes in its slot; a late round says so and asks."""

from core.league.settings import DAY, HOUR, MINUTE, WEEK
from tests.support.reading import text
from tests.support.times import START

WEEKLY = {"deadline": "Sunday 23:59", "auto_advance": "Monday 12:00", "rounds": 3}
SUNDAY, SLOT = START + 4 * DAY - MINUTE, START + 4 * DAY + 12 * HOUR


async def test_turning_auto_advance_on_again_on_a_friday_asks(club):
    await club.play_round(await club.start(**WEEKLY))
    await club.set(auto_advance="off")
    await club.wait(8 * DAY)
    answer = await club.mod("league set", setting="auto_advance", value="Monday 12:00")
    assert f"<t:{SLOT + WEEK}:" in text(answer)
    await club.wait(DAY)
    [question] = club.offering("publish_now")
    assert not club.announced(2)
    await club.press("Morgan", "publish_now", question)
    assert f"<t:{SUNDAY + 2 * WEEK}:" in text(club.announced(2)[0])


async def test_a_late_round_can_be_published_over_a_game_that_would_not_have_held_it(sim, club):
    await club.start(auto_rule="on", **WEEKLY)
    await club.write("Ann")
    await club.wait(4 * DAY + 10 * HOUR)
    await sim.restart(after=4 * HOUR)
    answer = await club.press("Morgan", "publish_now", club.offering("publish_now")[0])
    assert club.announced(2), text(answer)


async def test_moderators_hear_in_time_that_a_short_round_is_theirs_to_rule(club):
    """It is Thursday, and no weekly slot says how long a round usually is."""
    left = "they will come to you"
    await club.open(auto_rule="on", deadline="Sunday 23:59", rounds=3)
    assert left in text(await club.mod("league set", setting="starts", value="Thursday 06:00"))
    for command in ("round pair", "round publish", "league panel"):
        assert left in text(await club.mod(command))
    assert left in text(await club.mod("round extend", by="1 day"))
    assert left in text(await club.mod("league pause", until="1 week"))
    assert left not in text(await club.mod("round extend", by="3 days"))
    assert left not in text(await club.mod("league panel"))


async def test_the_last_call_of_a_short_round_threatens_no_forfeit(club):
    await club.start(auto_rule="on", deadline="Sunday 23:59", rounds=3)
    await club.wait(75 * HOUR)
    [call] = club.said("Last call")
    assert "a moderator decides. Missing an agreed time" in text(call) and "forfeit" not in text(call)
