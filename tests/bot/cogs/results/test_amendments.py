"""A wrong result that stands is no dead end."""

from bot.demo.simulation import labels
from core.league.settings import WEEK
from tests.support.reading import filled, green, text


async def propose_a_win(club, who):
    refusal = await club.do(who, "report", result="win")
    await club.press(who, "I won", await club.press(who, "Wrong result?", refusal))


async def test_two_who_agree_correct_their_own_slip_and_moderators_are_told(club):
    desk = club.guild.create_text_channel("desk")
    await club.start(moderator_channel="desk")
    await club.play("Ann", "Cat")
    await propose_a_win(club, "Cat")
    await club.press("Ann", "Yes, that is right")
    points = await club.points()
    assert (points["Ann"], points["Cat"]) == (0, 1)
    [news] = desk.history()
    assert "corrected" in text(news) and labels(news) == ["Undo"]
    assert "Cat" in text(await club.mod("mod log")).split(" · <t:")[1]


async def test_a_forfeit_by_the_clock_becomes_a_ruling_card(club):
    desk = club.guild.create_text_channel("desk")
    await club.start(2, moderator_channel="desk", auto_rule="on", rounds=3)
    await club.wait(WEEK)
    await propose_a_win(club, "Bob")
    await club.press("Ann", "Yes, that is right")
    assert await club.points() == {"Ann": 0, "Bob": 0}
    card = desk.history()[-1]
    await club.press("Morgan", green(card), card)
    assert await club.points() == {"Ann": 0, "Bob": 1}
    assert "1 strike" not in text(await club.do("Ann", "player"))


async def test_undoing_the_clock_does_not_throw_away_what_the_players_proposed(club):
    desk = club.guild.create_text_channel("desk")
    await club.start(2, moderator_channel="desk", auto_rule="on", rounds=3)
    await club.wait(WEEK)
    digest = desk.history()[0]
    await propose_a_win(club, "Bob")
    assert "Ann agrees" in text(await club.press("Ann", "Yes, that is right"))
    card = await club.press("Morgan", labels(digest)[0], digest)
    await club.press("Morgan", green(card), card)
    assert await club.points() == {"Ann": 0, "Bob": 1}


async def test_the_link_of_a_refused_report_goes_with_the_correction(club):
    await club.start()
    await club.play("Ann", "Cat")
    refusal = await club.do("Cat", "report", result="win", evidence="lichess.org/abcd1234")
    form = await club.press("Cat", "Wrong result?", refusal)
    await club["Cat"].submit_modal(form, filled(form))
    await club.press("Ann", "Yes, that is right")
    assert "lichess.org/abcd1234" in text(await club.do("Cat", "player"))
