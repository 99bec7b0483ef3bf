"""A stood-up player who claims too soon."""

from core.league.settings import DAY, HOUR
from tests.support.reading import facts_about, text
from tests.support.times import START


async def test_moderators_see_it_and_the_player_is_asked_once_it_is_possible(club):
    await club.start(2, auto_rule="on")
    await club.wait(36 * HOUR)
    assert "2 days" in text(await club.do("Ann", "noshow"))
    assert f"<t:{START + 36 * HOUR}:" in facts_about(await club.mod("mod queue"), "Ann")
    await club.wait(2 * DAY)
    assert club.pinged(club.card_for(club["Ann"], "claim")) == [club["Ann"].id]
    await club.press("Ann", "claim")
    await club.wait(DAY)
    assert await club.points() == {"Ann": 1, "Bob": 0}
