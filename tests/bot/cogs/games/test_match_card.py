"""The match card in each of its states, and the one form that reports."""

import io

import pytest
from PIL import Image

from bot.demo.controls import controls, find
from core.league.settings import DAY, HOUR
from tests.support.forms import send
from tests.support.reading import fields, offered, reply, text
from tests.support.server import without


def png():
    file = io.BytesIO()
    Image.new("RGB", (4, 4)).save(file, "png")
    return "my holiday.png", file.getvalue()


def count(message):
    return sum(len(row.children) for row in message.components)


async def form_of(club, who):
    return await club.press(who, "ask_result", await club.do(who, "match"))


def screenshots(club):
    return [it for it in club.messages() if any(file.filename == "screenshot.png" for file in it.attachments)]


@pytest.mark.slow
async def test_it_opens_with_whose_move_it_is_and_has_at_most_five_controls(club):
    await club.start(rounds=3, extra_games="on")
    thread = club.thread_of("Ann")

    async def check(movers, first):
        for who in ("Ann", "Cat"):
            card = reply(await club.do(who, "match"))
            assert card.embeds[0].title.startswith("Your move") == (who in movers)
            assert count(card) <= 5 and f"/{thread.id})" in text(card)
            assert who not in movers or next(controls(card)).does == first
        assert count(thread.history()[0]) <= 5

    await check({"Ann", "Cat"}, "ask_time")
    for times in ("sat 7pm", "sat 7pm or sun 3pm", "sat 7pm or sun 3pm or mon 8pm"):
        await club.do("Ann", "schedule", when=times, timezone="UTC")
        await check({"Cat"}, "accept")
    await club.press("Cat", "accept")
    await check({"Ann", "Cat"}, "calendar")
    await club.wait(2 * DAY + 18 * HOUR)
    await check({"Ann", "Cat"}, "arrive")
    await club.wait(6 * HOUR)
    await club.do("Ann", "noshow")
    await check({"Cat"}, "ask_object")
    await send(club["Cat"], await form_of(club, "Cat"), verdict="win")
    await check({"Ann"}, "confirm")
    await club.dispute("Ann")
    await check(set(), None)
    await club.do("Ann", "report", result="win")
    assert count(reply(await club.mod("mod queue"))) <= 4
    await club.mod("mod forfeit", player="Cat")
    await check(set(), None)
    await send(club["Cat"], await club.press("Cat", "ask_amend"), verdict="draw")
    await check({"Ann"}, "answer_amend")


@pytest.mark.parametrize(("preset", "asks"), [("chess", False), ("pokemon", True)])
async def test_the_form_asks_for_a_score_only_where_the_league_uses_one(club, preset, asks):
    await club.start(2, preset=preset)
    assert ("score" in fields(await form_of(club, "Ann"))) == asks


async def test_a_screenshot_is_posted_with_the_game_linked_and_deleted_on_erasure(club):
    await club.start()
    await send(club["Ann"], await form_of(club, "Ann"), verdict="win", screenshot=png())
    [posted] = screenshots(club)
    link = f"/{club.thread_of('Ann').id}/{posted.id}"
    assert link in club.card_for(club["Cat"], "confirm").content
    await club.press("Cat", "confirm")
    assert link in text(await club.do("Cat", "player"))

    await club.do("Bob", "report", result="win", evidence=posted.jump_url)
    await club.wait(2 * DAY)  # the thread is archived
    for who, left in (("Bob", 1), ("Cat", 1), ("Ann", 0)):
        await club.press(who, "erase", await club.press(who, "ask_erase", await club.do(who, "privacy")))
        assert len(screenshots(club)) == left


@pytest.mark.parametrize(
    ("denied", "kept"), [("send_messages", 1), ("attach_files", 0), ("send_messages_in_threads", 0)]
)
async def test_a_screenshot_is_kept_if_they_could_post_it_in_the_thread_themselves(club, denied, kept):
    await club.start()
    form = await form_of(club, "Ann")
    await club.restrict(club.channel, **{denied: False})
    await send(club["Ann"], form, verdict="win", screenshot=png())
    assert len(screenshots(club)) == kept


@pytest.mark.parametrize("fault", ["not a picture", "no permission"])
async def test_a_screenshot_never_costs_the_result(club, fault):
    await club.start()
    if fault == "no permission":
        await club.grant_bot(without("attach_files"))
    upload = png() if fault == "no permission" else ("game.exe", b"MZ")
    answer = await send(club["Ann"], await form_of(club, "Ann"), verdict="win", screenshot=upload)
    await club.press("Cat", "confirm")
    assert "screenshot" in text(answer) and not screenshots(club) and (await club.points())["Ann"] == 1


async def test_giving_up_from_the_menu_asks_first(club):
    await club.start(2)
    asked = await club.press("Ann", "ask_concede", await club.do("Ann", "match"))
    assert (await club.points())["Bob"] == 0
    assert find(reply(await club.press("Ann", "concede", asked)), "take_back")
    assert (await club.points())["Bob"] == 1


async def test_in_another_leagues_channel_it_is_still_their_own_game(club):
    await club.start()
    other = club.guild.create_text_channel("other")
    await club.moderator.slash(other, "league create", name="Blitz")
    assert "Cat" in text(await club["Ann"].slash(other, "match"))
    assert "not in Blitz" in text(await club["Ann"].slash(other, "drop"))


async def test_offering_the_agreed_time_again_pings_nobody(club):
    await club.start(2)
    await club.do("Ann", "schedule", when="sat 7pm", timezone="UTC")
    await club.press("Bob", "accept")
    await club.do("Ann", "schedule", when="sun 7pm")
    pings = {it.id for it in club.pings("Bob")}
    await club.do("Ann", "schedule", when="sat 7pm")
    assert {it.id for it in club.pings("Bob")} <= pings and not find(
        reply(await club.do("Bob", "match")), "accept"
    )


@pytest.mark.slow
async def test_a_knockout_round_goes_by_its_name_and_says_what_comes_next(club):
    await club.play_round(await club.start(rounds=1, tiebreaks="TPN"))
    await club.mod("league cut", size=4)
    await club.do("Ann", "schedule", when="sat 7pm", timezone="UTC")
    await club.play("Ann", "Dan")
    assert "the final. You play the winner of Bob vs Cat" in text(await club.do("Ann", "match"))
    assert "out of the knockout" in text(await club.do("Dan", "match"))
    seen = [
        *club.messages(),
        await club.mod("mod queue"),
        await club.mod("mod log"),
        await club.mod("league panel"),
    ]
    assert not [text(it) for it in seen if "round 2" in text(it).lower()]


async def test_a_call_for_a_moderator_does_not_hide_a_claim_that_silence_would_grant(club):
    await club.start()
    await club.wait(4 * DAY)
    await club.do("Ann", "noshow")
    await club["Ann"].submit_modal(await club.from_match("Ann", "ask_call"), {"reason": "Where is Cat?"})
    assert text(await club.do("Cat", "match")).startswith("Your move: answer a no-show claim")


async def test_a_contested_claim_offers_neither_another_claim_nor_its_withdrawal(club):
    await club.start()
    await club.wait(4 * DAY)
    await club.do("Ann", "noshow")
    assert "withdraw" in offered(await club.do("Ann", "match"))
    await send(club["Cat"], await club.from_match("Cat", "ask_object"))
    assert not {"withdraw", "claim"} & {*offered(await club.do("Ann", "match"))}


async def test_a_bye_that_must_be_claimed_is_the_players_move(club):
    await club.start(5, rounds=3)
    await club.mod("mod forfeit", player="Cat")
    await club.play("Bob", "Dan")
    await club.mod("round set", first="Cat", second="bye")
    await club.mod("round publish")
    card = await club.do("Cat", "match")
    assert text(card).startswith("**Your move: claim your bye") and offered(card)[0] == "claim_bye"
    await club.press("Cat", "claim_bye", card)
    assert "Your move" not in text(await club.do("Cat", "match"))
