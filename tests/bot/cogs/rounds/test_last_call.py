"""The last call and its buttons."""

from core.league.settings import DAY, WEEK
from tests.support.reading import text
from tests.support.times import START


async def test_it_says_who_forfeits_and_when_and_we_played_leads_to_the_result(club):
    await club.start(auto_rule="on", threads="off")
    await club.do("Bob", "schedule", when="sat 7pm", timezone="UTC")
    await club.wait(6 * DAY)
    [call] = club.offering("stood_up")
    assert all(fact in text(call) for fact in (f"<t:{START + WEEK}:", "both forfeit", "Dan forfeits"))
    assert len(club.pinged(call)) == 4
    await club.report("Cat", "win", await club.press("Cat", "played"))
    await club.press("Ann", "confirm")
    await club.wait(DAY)
    assert await club.points() == {"Ann": 0, "Bob": 1, "Cat": 1, "Dan": 0}


async def test_more_time_takes_both_once_and_no_message_threatens_them_any_longer(club):
    await club.start(auto_rule="on")
    await club.wait(6 * DAY)
    [call] = club.offering("stood_up")
    await club.press("Ann", "more_time", call)
    assert club.pings("Cat")[-1].channel.id == club.thread_of("Cat").id
    assert f"<t:{START + 9 * DAY}:" in text(await club.press("Cat", "more_time"))
    [call] = club.offering("stood_up")
    assert club["Ann"].mention not in text(call) and club["Bob"].mention in text(call)
    assert "already" in text(await club.press("Ann", "more_time", call))


async def test_nobody_forfeits_who_was_told_that_a_moderator_decides(sim, club):
    await club.start(2, auto_rule="on")
    sim.env.inject_error("GET", f"/channels/{club.thread_of('Ann').id}/messages*", status=500, times=1)
    await club.wait(6 * DAY)
    warned = "both forfeit" in text(club.offering("stood_up")[0])
    await club.wait(DAY)
    assert warned or await club.strikes("Ann") == 0
