"""Agreeing a time, claims, ruling cards and ghosts. Time starts on Thursday 1 January 2026, 00:00 UTC."""

from datetime import UTC, datetime

import pytest

from bot.demo.simulation import labels
from core.league.settings import DAY, HOUR, MINUTE, WEEK
from tests.support.league import green, text

SATURDAY_7PM_IN_BERLIN = int(datetime(2026, 1, 3, 18, tzinfo=UTC).timestamp())


async def agree(club):
    await club.do("Ann", "schedule", when="sat 7pm", timezone="berlin")
    await club.press("Cat", "Accept")
    await club.wait(2 * DAY + 18 * HOUR)


async def test_the_zone_is_asked_for_once_and_the_reading_shown_back(club):
    await club.start()
    form = await club.do("Ann", "schedule", when="sat 7pm")
    answer = text(await club["Ann"].submit_modal(form, {"when": "sat 7pm", "timezone": "berlin"}))
    assert "Saturday 3 January, 19:00" in answer and f"<t:{SATURDAY_7PM_IN_BERLIN}:F>" in answer
    assert "Friday 2 January, 19:30" in text(await club.do("Ann", "schedule", when="tomorrow 19:30"))
    assert "it is agreed" not in text(
        await club.do("Cat", "schedule", when=f"<t:{SATURDAY_7PM_IN_BERLIN + HOUR}:F>")
    )
    assert "after the game's deadline" in text(await club.do("Ann", "schedule", when="1 feb 19:00"))


async def test_a_missed_time_is_a_forfeit_unless_objected_to(club):
    await club.start()
    await agree(club)
    assert set(club.pinged(club.said("Your game starts")[0])) == {club["Ann"].id, club["Cat"].id}
    await club.press("Ann", "I'm here")
    assert "claim in 15 minutes" in text(await club.do("Ann", "noshow"))
    await club.wait(15 * MINUTE)
    assert "pressed I'm here" in text(await club.do("Cat", "noshow"))
    await club.do("Ann", "noshow")
    await club.wait(DAY)
    assert "Ann wins by forfeit" in club.pings("Cat")[-1].content
    assert "1 strike" in text(await club.do("Cat", "player"))
    assert not club.said("needs a moderator")


async def test_a_claim_waits_for_a_fair_chance_and_lapses_on_an_answer(club):
    await club.start()
    assert "fair chance" in text(await club.do("Ann", "noshow"))
    await club.do("Ann", "schedule", when="mon 7pm", timezone="UTC")
    await club.wait(DAY)
    assert "waiting for you" in text(await club.do("Cat", "noshow"))
    await club.do("Ann", "noshow")
    await club.press("Cat", "Accept")
    await club.wait(2 * DAY)
    assert (await club.points())["Ann"] == 0


async def test_an_objection_reaches_the_moderators_as_one_card(club):
    desk = club.guild.create_text_channel("desk")
    await club.start(moderator_channel="desk")
    await agree(club)
    await club.wait(20 * MINUTE)
    await club.do("Ann", "noshow")
    assert "for Cat" in text(await club.press("Ann", "Object", club.card_for(club["Cat"], "Object")))
    await club["Cat"].submit_modal(await club.press("Cat", "Object"), {"reason": "Power cut"})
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


@pytest.mark.parametrize(
    ("offers", "suggested", "clear"),
    [((), "Both forfeit", True), (("Ann",), "Cat forfeits", True), (("Ann", "Cat"), "Unplayed draw", False)],
)
async def test_the_suggestion_at_the_deadline_and_what_rules_itself(club, offers, suggested, clear):
    await club.start(["Ann", "Cat"])
    for hour, name in enumerate(offers, 7):
        await club.do(name, "schedule", when=f"sat {hour}pm", timezone="UTC")
    await club.wait(WEEK + HOUR)
    assert green(await club.mod("mod queue")) == suggested
    await club.set(auto_rule="on")
    assert ("Nothing blocks" in text(await club.mod("mod queue"))) == clear


async def test_calling_a_moderator_and_extending_from_the_card(club):
    await club.start()
    form = await club.press("Ann", "Call a moderator", await club.do("Ann", "match"))
    await club["Ann"].submit_modal(form, {"reason": "Ill this week"})
    [line] = club.said("needs a moderator")
    assert "Ill" not in text(line)
    card = await club.press("Morgan", "Rule on it", line)
    assert "Ill this week" in text(card)
    await club.press("Morgan", "Extend by 2 days", card)
    assert not club.said("needs a moderator") and club.said("You now have until")


async def test_e9_strikes_bench_a_ghost_and_outlast_dropping(club):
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
    await club.press("Ann", "I'm back")
    assert any("Ann" in pair for pair in await club.next_round())


async def test_e10_correcting_a_forfeit_lifts_its_strike(club):
    await club.start(strike_limit=1, rounds=3)
    await club.mod("mod forfeit", player="Ann")
    assert "left out" in text(await club.do("Ann", "player"))
    await club.press(
        "Morgan", "Confirm correction", await club.mod("mod result", player="Ann", result="loss")
    )
    season = text(await club.do("Ann", "player"))
    assert "strike" not in season and "left out" not in season


async def test_conceding_costs_no_strike(club):
    await club.start(strike_limit=1)
    await club.do("Ann", "concede")
    assert "strike" not in text(await club.do("Ann", "player"))


async def test_check_in_and_the_waitlist(club):
    await club.open(0, player_cap=3)
    answers = [text(await club.do(name, "register")) for name in ("Ann", "Bob", "Cat", "Dan", "Eve")]
    assert "number 2 on the waitlist" in answers[-1]
    await club.do("Bob", "drop")
    assert "you have a seat" in club.pings("Dan")[-1].content
    await club.set(check_in="on", rounds=3)
    for name in ("Ann", "Dan"):
        await club.press(name, "Check in")
    assert await club.next_round() == [("Ann", "Dan")]
    assert "did not check in" in club.pings("Cat")[-1].content
    assert "you have a seat" in club.pings("Eve")[-1].content


async def test_the_last_call_leaves_time_to_report(club):
    await club.start(2, auto_rule="on")
    await club.wait(WEEK + 59 * MINUTE)
    assert "Reported" in text(await club.do("Ann", "report", result="win"))


@pytest.mark.parametrize("excuse", ["last moment", "asked to move", "came late"])
async def test_turning_up_alone_is_not_always_a_clear_case(club, excuse):
    await club.start(["Ann", "Cat"], auto_rule="on")
    await club.do("Cat", "schedule", when="sat 7pm", timezone="UTC")
    if excuse != "last moment":
        await club.press("Ann", "Accept")
    if excuse == "asked to move":
        await club.do("Cat", "schedule", when="sun 7pm")
    await club.wait(2 * DAY + 19 * HOUR + (100 if excuse == "came late" else -1) * MINUTE)
    if excuse == "last moment":
        await club.press("Ann", "Accept")
    await club.press("Ann", "I'm here")
    await club.wait(WEEK)
    assert excuse in text(await club.mod("mod queue"))


async def test_an_objection_cannot_be_erased_and_an_extension_wipes_the_slate(club):
    await club.start()
    await agree(club)
    await club.wait(20 * MINUTE)
    await club.do("Ann", "noshow")
    await club["Cat"].submit_modal(await club.press("Cat", "Object"), {"reason": "Power cut"})
    assert "contested" in text(
        await club.press("Ann", "Withdraw claim", club.card_for(club["Cat"], "Object"))
    )
    await club.press("Morgan", "Extend by 2 days", await club.mod("mod queue"))
    assert "First offer" in text(await club.do("Ann", "noshow"))


async def test_a_token_offer_does_not_cancel_a_claim(club):
    await club.start()
    await club.wait(4 * DAY)
    await club.do("Ann", "noshow")
    await club.do("Cat", "schedule", when="in 1 minute", timezone="UTC")
    assert "for you to judge" in text(await club.mod("mod queue"))
