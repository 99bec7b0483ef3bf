"""Discord answers 400: the message goes out without users' text, or else the moderators are told."""

import pytest

from core.league.settings import DAY
from tests.support.reading import offered, text
from tests.support.server import requests

WITHOUT_WORDS, UNDELIVERED = "posted it without names", "could not be posted"


def refuse_posts(sim, channel, times, code=240000):
    sim.env.inject_error("POST", f"/channels/{channel.id}/messages", status=400, code=code, times=times)


async def test_refused_pairings_go_out_without_the_leagues_name(sim, club):
    await club.open()
    sim.blocked_words.append("Winter")
    await club.next_round()
    [announcement] = club.announced(1)
    assert len(club.pinged(announcement)) == 4 and offered(announcement) == ["match"]
    assert len(club.said(WITHOUT_WORDS)) == 1


@pytest.mark.slow
async def test_the_rounds_clock_runs_though_its_pairings_never_arrive(sim, club):
    await club.open()
    refuse_posts(sim, club.channel, times=2)
    await club.next_round()
    assert not club.announced(1) and club.said("tell the players to use /match")
    assert len(club.channel.threads) == 2
    pings = len(club.pings("Ann"))
    await club.wait(5 * DAY)
    assert len(club.pings("Ann")) == pings + 1
    await club.wait(2 * DAY)
    assert "past its deadline" in text(await club.mod("mod queue"))


async def test_a_report_with_a_harmful_link_can_still_be_confirmed(sim, club):
    await club.start()
    sim.blocked_words.append("bad.example")
    await club.do("Ann", "report", result="win", evidence="https://bad.example/game")
    await club.press("Cat", "confirm")
    assert (await club.points())["Ann"] == 1 and len(club.said(WITHOUT_WORDS)) == 1


async def test_automod_is_not_blamed_for_a_message_that_discord_finds_invalid(sim, club):
    await club.start(threads="off")
    refuse_posts(sim, club.channel, times=1, code=50035)
    await club.do("Ann", "report", result="win")
    assert club.card_for(club["Cat"], "confirm")
    assert club.said("its log has Discord's reason") and not club.said("AutoMod")


async def test_a_refused_name_loses_no_message_of_a_round(sim, club):
    sim.blocked_words += ["Ann", "cheat"]
    await club.start(live_standings="on")
    assert [it.name for it in club.channel.threads] == ["R1: game 1", "R1: Bob vs Dan"]
    await club.do("Ann", "schedule", when="sat 7pm", timezone="UTC")
    await club.press("Cat", "accept")
    await club.do("Ann", "report", result="win")
    await club.dispute("Cat", "A cheat")
    assert club.offering("queue")
    await club.mod("mod adjust", player="Ann", points="1", reason="no cheat")
    await club.mod("mod forfeit", player="Cat", reason="no cheat")
    await club.play("Bob", "Dan")
    assert club.said("Standings after round 1") and club.said("Live standings")
    assert not club.said(UNDELIVERED)


async def test_the_alert_is_sent_once_a_round_even_after_a_restart(sim, club):
    await club.start(threads="off")
    sim.blocked_words.append("cheat")
    await club.mod("mod adjust", player="Ann", points="1", reason="no cheat")
    await sim.restart()
    await club.mod("mod adjust", player="Bob", points="1", reason="no cheat")
    assert len(club.said(WITHOUT_WORDS)) == 1


@pytest.mark.slow
async def test_a_report_that_nobody_was_shown_never_stands_and_is_not_posted_once_settled(sim, club):
    await club.start(threads="off")
    refuse_posts(sim, club.channel, times=2, code=50035)
    await club.do("Ann", "report", result="win")
    assert club.said(UNDELIVERED)
    await club.wait(2 * DAY)
    assert (await club.points())["Ann"] == 0
    before = len(club.messages())
    await club.do("Cat", "report", result="loss")
    assert (await club.points())["Ann"] == 1 and len(club.messages()) == before


@pytest.mark.slow
async def test_nobody_forfeits_by_a_last_call_that_was_refused(sim, club):
    await club.start(2, threads="off", auto_rule="on")
    await club.wait(5 * DAY)
    refuse_posts(sim, club.channel, times=2)
    await club.wait(3 * DAY)
    assert club.said(UNDELIVERED) and await club.points() == {"Ann": 0, "Bob": 0}
    assert "Ann vs Bob" in text(await club.mod("mod queue"))


async def test_a_refused_alert_raises_no_other(sim, club):
    await club.open(threads="off")
    refuse_posts(sim, club.channel, times=None)
    before = len(requests(sim, "POST", r"/channels/\d+/messages"))
    await club.next_round()
    assert len(requests(sim, "POST", r"/channels/\d+/messages")) - before == 4  # two tries of each
