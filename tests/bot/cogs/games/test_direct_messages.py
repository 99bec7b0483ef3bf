"""Copies by direct message, for those who ask."""

import pytest

from bot.demo.controls import find
from core.league.settings import DAY, HOUR
from tests.support.forms import send
from tests.support.reading import text
from tests.support.server import requests


async def notified(club, **settings):
    """Cat has asked, and plays Ann."""
    await club.open(**settings)
    assert "by direct message too" in text(await club.do("Cat", "notify"))
    await club.next_round()


async def tap(club, who, does):
    card = next(it for it in reversed(club.inbox(who)) if find(it, does))
    return await find(card, does).use(club[who].user)


async def test_only_whoever_asked_gets_them_and_is_still_pinged_in_the_server(club):
    await notified(club)
    assert "you play **Ann**" in club.inbox("Cat")[-1].content and not club.inbox("Ann")
    assert club["Cat"].id in club.pinged(club.announced(1)[0])
    assert "direct messages" in text(await club.do("Cat", "privacy"))


async def test_their_buttons_and_forms_work_there(club):
    await notified(club)
    assert "Your move" in text(await tap(club, "Cat", "match"))
    await club.do("Ann", "schedule", when="sat 19:00", timezone="UTC")
    assert "Agreed" in text(await tap(club, "Cat", "accept"))
    await club.do("Ann", "report", result="win")
    assert "<@" not in club.inbox("Cat")[-1].content
    await send(club["Cat"].user, await tap(club, "Cat", "ask_dispute"), reason="I won")
    assert "disputed" in text(await club.mod("mod queue")).lower()


async def test_the_last_call_names_only_their_own_game(club):
    await notified(club, auto_rule="on")
    await club.wait(6 * DAY)
    assert "Ann vs Cat" in club.inbox("Cat")[-1].content and "Bob" not in club.inbox("Cat")[-1].content
    await tap(club, "Cat", "played")
    assert (await club.league()).games[1].said_played


async def test_a_member_who_is_timed_out_can_do_nothing_from_there(club):
    await notified(club)
    await club.do("Ann", "report", result="win")
    await club.time_out(club["Cat"], HOUR)
    assert "timed out" in text(await tap(club, "Cat", "confirm"))
    assert not (await club.league()).games[1].decision


async def test_one_tap_starts_them_and_one_stops_them(club):
    await club.start()
    await club.from_match("Cat", "notify")
    await tap(club, "Cat", "notify_off")
    await club.do("Ann", "report", result="win")
    assert len(club.inbox("Cat")) == 1


async def test_closed_messages_stop_them_quietly_after_one_try(sim, club):
    await notified(club)
    path = f"/channels/{club.inbox('Cat')[0].channel.id}/messages"
    sim.env.inject_error("POST", path, status=403, code=50007, times=None)
    before = len(requests(sim, "POST", path))
    await club.do("Ann", "schedule", when="sat 19:00", timezone="UTC")
    await club.do("Ann", "report", result="win")
    assert len(requests(sim, "POST", path)) == before + 1 and not club.said("could not")
    assert "closed to me" in text(await club.do("Cat", "notify"))


@pytest.mark.parametrize("who", ["Ann", "Cat"])
async def test_an_erasure_reaches_them(sim, club, who):
    await notified(club)
    await club.erase(who)
    kept = await sim.bot.service.reader.rows("SELECT 1 FROM posts WHERE instr(notice, 'Direct')")
    assert not kept if who == "Cat" else not any("Ann" in it.content for it in club.inbox("Cat"))


async def test_they_follow_a_new_time_a_withdrawn_round_and_a_result(club):
    await notified(club)
    await club.mod("mod time", player="Ann", when="sat 19:00")
    assert all("Time: " in it.content for it in club.inbox("Cat")[1:]) and len(club.inbox("Cat")) == 3
    await club.undo()
    assert not any("Time: " in it.content for it in club.inbox("Cat"))
    await club.undo()
    assert not any("you play" in it.content for it in club.inbox("Cat"))
    await club.next_round()
    await club.play("Ann", "Cat")
    assert not any(find(it, "confirm") for it in club.inbox("Cat"))


async def test_a_new_opponent_and_the_set_time_come_in_one_message(club):
    await notified(club, default_time="Saturday 15:00")
    before = len(club.inbox("Cat"))
    await club.mod("mod replace", player="Ann", member=club["Eve"])
    [told] = club.inbox("Cat")[before:]
    assert "you play **Eve**" in told.content and "Time:" in told.content
