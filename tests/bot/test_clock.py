"""Deadlines, silence and advancing, on virtual time. It starts on Thursday 1 January 2026, 00:00 UTC."""

from datetime import UTC, datetime

import discord
import pytest

from core.league.settings import DAY, HOUR, MINUTE, WEEK
from tests.support.league import text

START = int(datetime(2026, 1, 1, tzinfo=UTC).timestamp())


async def test_the_deadline_is_announced_and_only_debtors_are_reminded(club):
    await club.start(6, confirm_hours="off")
    assert f"<t:{START + WEEK}:F>" in club.said("Round 1 of")[0].content
    await club.play("Ann", "Dan")
    await club.do("Bob", "report", result="win")
    await club.wait(6 * DAY)
    [reminder] = club.said("Reminder")
    assert set(club.pinged(reminder)) == {club[name].id for name in ("Eve", "Cat", "Fay")}


async def test_silence_confirms_and_can_be_disputed_until_the_next_round(club):
    await club.start()
    await club.do("Ann", "report", result="win")
    await club.do("Bob", "report", result="win")
    assert f"stands <t:{START + DAY}:R>" in club.card_for(club["Cat"], "Confirm").content
    await club.wait(DAY - 1)
    assert (await club.points())["Ann"] == 0
    await club.wait(1)
    assert (await club.points())["Ann"] == 1
    assert "The bot let the report stand" in text(await club.mod("mod log"))
    await club.dispute("Cat")
    assert (await club.points())["Ann"] == 0
    await club.mod("mod result", player="Ann", result="win")
    await club.next_round()
    assert "already decided" in text(await club.press("Dan", "Dispute"))


async def test_a_timed_result_can_be_undone_and_stays_undone(club):
    await club.start()
    await club.do("Ann", "report", result="win")
    await club.wait(DAY)
    await club.undo()
    await club.wait(2 * DAY)
    assert (await club.points())["Ann"] == 0


async def test_a_future_game_never_stands_by_silence(club):
    await club.start(format="round-robin")
    await club.do("Ann", "report", result="win", game="3")
    await club.wait(3 * DAY)
    assert (await club.points())["Ann"] == 0


async def test_a_fifty_minute_round_scales_its_windows(club):
    await club.start(round_length="50m")
    await club.do("Ann", "report", result="win")
    await club.wait(9 * MINUTE)
    assert (await club.points())["Ann"] == 1
    await club.wait(41 * MINUTE)
    assert len(club.said("Reminder")) == len(club.said("deadline has passed")) == 1


async def test_d4_a_deadline_that_passes_while_the_bot_is_off_gets_one_notice(sim, club):
    await club.start(auto_rule="on")
    await sim.restart(after=2 * WEEK)
    await sim.restart()
    assert len(club.said("deadline has passed")) == 1 and not club.said("Reminder")
    assert "both forfeit" not in text(await club.mod("mod log"))
    await club.wait(DAY)
    assert "both forfeit" in text(await club.mod("mod log"))


async def test_d4_a_reminder_held_past_its_deadline_is_dropped(club):
    await club.start()
    await club.grant_bot(discord.Permissions(view_channel=True))
    await club.wait(8 * DAY)
    await club.grant_bot()
    assert len(club.said("deadline has passed")) == 1 and not club.said("Reminder")


@pytest.mark.parametrize("command", ["report", "noshow"])
async def test_d7_a_window_that_ends_while_the_bot_is_off_runs_on(sim, club, command):
    await club.start()
    await club.wait(4 * DAY)
    await club.do("Ann", command, **({"result": "win"} if command == "report" else {}))
    await sim.restart(after=2 * DAY)
    await club.wait(6 * HOUR - 1)
    assert (await club.points())["Ann"] == 0
    await club.wait(1)
    assert (await club.points())["Ann"] == 1


async def test_d7_a_window_opens_only_when_its_card_arrives(club):
    await club.start()
    await club.grant_bot(discord.Permissions(view_channel=True))
    await club.do("Ann", "report", result="win")
    await club.wait(3 * DAY)
    await club.grant_bot()
    await club.wait(DAY - 1)
    assert (await club.points())["Ann"] == 0
    await club.wait(1)
    assert (await club.points())["Ann"] == 1


async def test_extending_a_round_or_a_game(club):
    await club.start()
    await club.mod("round extend", by="1d")
    await club.mod("round extend", player="Ann")
    await club.wait(8 * DAY - 1)
    assert not club.said("deadline has passed")
    await club.wait(1)
    assert club["Ann"].mention not in club.said("deadline has passed")[0].content
    assert f"<t:{START + 10 * DAY}:F>" in text(await club.do("Ann", "match"))


async def test_the_weekly_slot_holds_across_a_change_of_the_clocks(sim, club):
    await club.wait(int(datetime(2026, 3, 23, 18, tzinfo=UTC).timestamp()) - START)  # Monday, 19:00 in Berlin
    await club.play_round(await club.start(auto_advance="mon 19:00", timezone="berlin"))
    await club.wait(WEEK - HOUR - 1)
    assert club.said("Round 2 is drafted") and not club.said("Round 2 of")
    await club.wait(1)
    assert club.said("Round 2 of")
    assert sim.env.now() == datetime(2026, 3, 30, 17, tzinfo=UTC)


async def test_it_never_advances_over_a_dispute_and_goes_on_when_that_clears(club):
    await club.start(auto_advance="results", review_time="off")
    await club.play("Bob", "Dan")
    await club.do("Ann", "report", result="win")
    await club.dispute("Cat")
    await club.wait(2 * WEEK)
    assert "Ann vs Cat: disputed" in club.said("Round 2 is waiting")[0].content
    await club.mod("mod result", player="Ann", result="win")
    assert club.said("Round 2 of")


async def test_a_draft_under_review_follows_changes_and_can_be_stopped(club):
    await club.play_round(await club.start(6, auto_advance="results"))
    await club.do("Fay", "drop")
    await club.wait(HOUR)
    assert club["Fay"].mention not in club.said("Round 2 of")[0].content
    await club.undo()
    await club.wait(WEEK)
    assert not club.said("Round 2 of")


async def test_a_round_that_cannot_be_drafted_is_handed_to_the_moderators_once(club):
    await club.start(2, rounds=2, auto_advance="results")
    await club.do("Ann", "drop")
    await club.wait(WEEK)
    assert len(club.said("could not draft round 2")) == 1


async def test_changing_a_report_again_and_again_does_not_keep_it_from_the_moderators(club):
    await club.start(2)
    for day in range(8):
        await club.do("Ann", "report", result=("win", "draw")[day % 2])
        await club.wait(23 * HOUR)
    assert "past its deadline" in text(await club.mod("mod queue"))


async def test_a_review_that_ends_while_the_bot_is_off_runs_on(sim, club):
    await club.play_round(await club.start(auto_advance="results"))
    await sim.restart(after=DAY)
    assert not club.said("Round 2 of")
    await club.wait(15 * MINUTE)
    assert club.said("Round 2 of")


async def test_d7_an_offer_that_could_not_be_delivered_forfeits_nobody(club):
    await club.start(2, auto_rule="on")
    await club.grant_bot(discord.Permissions(view_channel=True))
    await club.do("Ann", "schedule", when="wed 7pm", timezone="UTC")
    await club.wait(6 * DAY + 23 * HOUR)
    await club.grant_bot()
    await club.wait(2 * DAY)
    assert "past its deadline" in text(await club.mod("mod queue"))
