"""Claiming that an opponent did not come, and objecting to a claim."""

import pytest

from bot.demo.simulation import labels
from core.league.settings import DAY, HOUR, MINUTE
from tests.support.reading import green, text


async def agree(club):
    await club.do("Ann", "schedule", when="sat 7pm", timezone="berlin")
    await club.press("Cat", "accept")
    await club.wait(2 * DAY + 18 * HOUR)


async def test_a_missed_time_is_a_forfeit_unless_objected_to(club):
    await club.start()
    await agree(club)
    assert set(club.pinged(club.said("Your game starts")[0])) == {club["Ann"].id, club["Cat"].id}
    await club.press("Ann", "arrive")
    assert "claim in 15 minutes" in text(await club.do("Ann", "noshow"))
    await club.wait(15 * MINUTE)
    assert "pressed I'm here" in text(await club.do("Cat", "noshow"))
    await club.do("Ann", "noshow")
    await club.wait(DAY)
    assert "Ann wins by forfeit" in club.pings("Cat")[-1].content
    assert "1 strike" in text(await club.do("Cat", "player"))
    assert not club.said("needs a moderator")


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
    [card] = desk.history()
    facts = (
        "Offered",
        "Accepted",
        "Was here",
        "Has not pressed",
        "“Power cut”",
        "0 strikes",
        "Suggested: Ann wins",
    )
    assert all(fact in text(card) for fact in facts)
    assert {"Postpone", "Extend by 2 days"} <= set(labels(card))
    assert "Only moderators" in text(await club.press("Ann", green(card), card))
    await club.press("Morgan", green(card), card)
    assert labels(desk.history()[0]) == [] and (await club.points())["Ann"] == 1


@pytest.mark.slow
async def test_an_objection_cannot_be_erased_and_an_extension_wipes_the_slate(club):
    await club.start()
    await agree(club)
    await club.wait(20 * MINUTE)
    await club.do("Ann", "noshow")
    await club["Cat"].submit_modal(await club.press("Cat", "ask_object"), {"reason": "Power cut"})
    assert "contested" in text(
        await club.press("Ann", "Withdraw claim", club.card_for(club["Cat"], "ask_object"))
    )
    await club.press("Morgan", "Extend by 2 days", await club.mod("mod queue"))
    assert "First offer" in text(await club.do("Ann", "noshow"))


@pytest.mark.slow
async def test_a_token_offer_does_not_cancel_a_claim(club):
    await club.start()
    await club.wait(4 * DAY)
    await club.do("Ann", "noshow")
    await club.do("Cat", "schedule", when="in 1 minute", timezone="UTC")
    assert "for you to judge" in text(await club.mod("mod queue"))
