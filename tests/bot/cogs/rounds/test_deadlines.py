"""Reminders, deadlines and extensions, on virtual time."""

import discord
import pytest

from core.league.settings import DAY, MINUTE, WEEK
from tests.support.reading import text
from tests.support.times import START


async def test_the_deadline_is_announced_and_only_debtors_are_reminded(club):
    await club.start(6, confirm_hours="off")
    assert f"<t:{START + WEEK}:F>" in club.announced(1)[0].content
    await club.play("Ann", "Dan")
    await club.do("Bob", "report", result="win")
    await club.wait(6 * DAY)
    pinged = [{*club.pinged(it)} for it in club.said("Reminder")]
    assert pinged == [{club["Cat"].id, club["Fay"].id}, {club["Eve"].id}]


async def test_a_fifty_minute_round_scales_its_windows(club):
    await club.start(round_length="50m")
    await club.do("Ann", "report", result="win")
    await club.wait(9 * MINUTE)
    assert (await club.points())["Ann"] == 1
    await club.wait(41 * MINUTE)
    assert len(club.said("Reminder")) == len(club.said("deadline has passed")) == 1


async def test_a_deadline_that_passes_while_the_bot_is_off_gets_one_notice(sim, club):
    await club.start(auto_rule="on")
    await sim.restart(after=2 * WEEK)
    await sim.restart()
    assert len(club.said("deadline has passed")) == 1 and not club.said("Reminder")
    await club.wait(DAY)
    assert "I was offline. So Ann may have had none of the 7 days" in text(await club.mod("mod queue"))


@pytest.mark.slow
async def test_a_reminder_held_past_its_deadline_is_dropped(club):
    await club.start()
    await club.grant_bot(discord.Permissions(view_channel=True))
    await club.wait(8 * DAY)
    await club.grant_bot()
    assert len(club.said("deadline has passed")) == 1 and not club.said("Reminder")


@pytest.mark.slow
async def test_a_round_or_a_single_game_can_be_extended(club):
    await club.start()
    await club.mod("round extend", by="1d")
    await club.mod("round extend", player="Ann")
    await club.wait(8 * DAY - 1)
    assert not club.said("deadline has passed")
    await club.wait(1)
    assert club["Ann"].mention not in club.said("deadline has passed")[0].content
    assert f"<t:{START + 10 * DAY}:F>" in text(await club.do("Ann", "match"))


@pytest.mark.slow
async def test_the_last_call_leaves_time_to_report(club):
    await club.start(2, auto_rule="on")
    await club.wait(WEEK - MINUTE)
    await club.do("Ann", "report", result="win")
    assert club.card_for(club["Bob"], "confirm")
