"""Claiming that an opponent did not come, and objecting to a claim."""

import pytest

from core.league.settings import DAY, HOUR, MINUTE
from tests.support.league import posts_in
from tests.support.reading import facts_about, offered, text
from tests.support.times import START


async def agree(club):
    await club.do("Ann", "schedule", when="sat 7pm", timezone="berlin")
    await club.press("Cat", "accept")
    await club.wait(2 * DAY + 18 * HOUR)


async def test_a_missed_time_is_a_forfeit_unless_objected_to(club):
    await club.start()
    await agree(club)
    assert set(club.pinged(club.offering("arrive")[-1])) == {club["Ann"].id, club["Cat"].id}
    await club.press("Ann", "arrive")
    assert "claim in 15 minutes" in text(await club.do("Ann", "noshow"))
    await club.wait(15 * MINUTE)
    assert "pressed I'm here" in text(await club.do("Cat", "noshow"))
    await club.do("Ann", "noshow")
    await club.wait(DAY)
    assert "Ann wins by forfeit" in club.pings("Cat")[-1].content
    assert "1 strike" in text(await club.do("Cat", "player"))
    assert not club.offering("queue")


@pytest.mark.slow
async def test_a_claim_waits_for_a_fair_chance_and_lapses_on_an_answer(club):
    await club.start()
    assert "fair chance" in text(await club.do("Ann", "noshow"))
    await club.do("Ann", "schedule", when="mon 7pm", timezone="UTC")
    await club.wait(DAY)
    assert "waiting for you" in text(await club.do("Cat", "noshow"))
    await club.do("Ann", "noshow")
    await club.press("Cat", "accept")
    await club.wait(2 * DAY)
    assert (await club.points())["Ann"] == 0


@pytest.mark.slow
async def test_an_objection_reaches_the_moderators_as_one_card(club):
    desk = club.guild.create_text_channel("desk")
    await club.start(moderator_channel="desk")
    await agree(club)
    await club.wait(20 * MINUTE)
    await club.do("Ann", "noshow")
    assert "for Cat" in text(await club.press("Ann", "ask_object", club.card_for(club["Cat"], "ask_object")))
    await club["Cat"].submit_modal(await club.press("Cat", "ask_object"), {"reason": "Power cut"})
    await club.wait(2 * DAY)
    [card] = posts_in(desk)
    ann, cat = facts_about(card, "Ann"), facts_about(card, "Cat")
    agreed, came = f"<t:{START + 2 * DAY + 18 * HOUR}:", f"<t:{START + 2 * DAY + 18 * HOUR + 20 * MINUTE}:"
    assert agreed in ann and came in ann and agreed in cat and came not in cat and "Power cut" in text(card)
    assert {"postpone", "extend"} <= set(offered(card))
    assert "Only moderators" in text(await club.follow_suggestion(card, by="Ann"))
    await club.follow_suggestion(card)
    assert offered(posts_in(desk)[0]) == [] and (await club.points())["Ann"] == 1


@pytest.mark.slow
async def test_an_objection_cannot_be_erased_and_an_extension_wipes_the_slate(club):
    await club.start()
    await agree(club)
    await club.wait(20 * MINUTE)
    await club.do("Ann", "noshow")
    before = await club.do("Ann", "match")
    await club["Cat"].submit_modal(await club.press("Cat", "ask_object"), {"reason": "Power cut"})
    assert "contested" in text(await club.press("Ann", "withdraw", before))
    await club.press("Morgan", "extend", await club.mod("mod queue"), by=2 * DAY)
    assert "First offer" in text(await club.do("Ann", "noshow"))


@pytest.mark.slow
async def test_a_token_offer_does_not_cancel_a_claim(club):
    await club.start()
    await club.wait(4 * DAY)
    await club.do("Ann", "noshow")
    await club.do("Cat", "schedule", when="in 1 minute", timezone="UTC")
    assert "for you to judge" in text(await club.mod("mod queue"))


async def test_moderators_see_an_early_claim_and_the_player_is_asked_once_it_is_possible(club):
    await club.start(2, auto_rule="on")
    await club.wait(36 * HOUR)
    assert "2 days" in text(await club.do("Ann", "noshow"))
    assert f"<t:{START + 36 * HOUR}:" in facts_about(await club.mod("mod queue"), "Ann")
    await club.wait(2 * DAY)
    assert club.pinged(club.card_for(club["Ann"], "claim")) == [club["Ann"].id]
    await club.press("Ann", "claim")
    await club.wait(DAY)
    assert await club.points() == {"Ann": 1, "Bob": 0}
