"""Players' own permissions, the safety net and the odd bye, as people meet them."""

import pytest

from core.league.settings import DAY, HOUR, WEEK
from tests.support.reading import offered, suggested, text

READ_ONLY = {"send_messages": False, "send_messages_in_threads": False}


@pytest.mark.slow
async def test_a_read_only_channel_is_noticed_everywhere_and_forfeits_nobody(club):
    await club.restrict(club.channel, **READ_ONLY)
    await club.restrict(club.channel, club.moderator, send_messages=True)
    await club.open(0, auto_rule="on")
    assert "Members cannot write" in text(await club.mod("league check"))
    for name in ("Ann", "Bob"):
        await club.press(name, "join", *club.offering("join"))
    for command in ("league check", "league panel"):
        shown = text(await club.mod(command))
        assert "Ann and Bob cannot write" in shown and "Send Messages in Threads" in shown
    await club.next_round()
    await club.wait(WEEK + DAY)
    assert "Ann cannot write" in text(await club.mod("mod queue")) and not await club.strikes("Ann")


@pytest.mark.slow
async def test_a_read_only_channel_with_open_threads_is_fine(club):
    await club.open(2, auto_rule="on")
    await club.restrict(club.channel, send_messages=False)
    await club.restrict(club.channel, club.moderator, send_messages=True)
    assert "Everything works" in text(await club.mod("league check"))
    await club.next_round()
    await club.wait(WEEK)
    assert await club.strikes("Ann") == 1


@pytest.mark.slow
async def test_threads_that_are_shut_for_some_days_are_reported_at_once_and_remembered(club):
    await club.start(2, auto_rule="on")
    await club.wait(DAY)
    await club.restrict(club.channel, send_messages_in_threads=False)
    assert len(club.said("Some players lack a permission")) == 1
    await club.wait(3 * DAY)
    await club.restrict(club.channel)
    await club.wait(4 * DAY)
    shown = text(await club.mod("mod queue"))
    assert "Ann could not write in their thread" in shown and "⚠️" not in shown


@pytest.mark.slow
async def test_a_time_out_shows_while_it_lasts_and_excuses_after_it(club):
    await club.start(2, auto_rule="on")
    await club.do("Ann", "schedule", when="sat 7pm", timezone="UTC")
    await club.time_out(club["Bob"], 3 * DAY)
    for command in ("league panel", "league check"):
        assert "Timed out, so unable to answer: Bob" in text(await club.mod(command))
    await club.wait(WEEK + DAY)
    assert "Timed out" not in text(await club.mod("league panel"))
    assert "Bob was timed out" in text(await club.mod("mod queue"))


@pytest.mark.slow
async def test_most_of_a_round_waits_for_one_tap(club):
    club.guild.create_role("Refs", mentionable=True)
    await club.start(auto_rule="on", moderator_role="Refs")
    await club.wait(WEEK + HOUR)
    (asked,) = club.said("<@&")
    assert not await club.strikes("Ann") and club.said("The deadline has passed")
    assert "Only moderators" in text(await club.press("Ann", "go_ahead", asked))
    await club.press("Morgan", "go_ahead", asked)
    assert await club.strikes("Ann") == await club.strikes("Bob") == 1
    assert club.offering("reopen") and not club.offering("go_ahead")


async def test_the_claimant_is_pinged_when_the_claim_goes_to_the_moderators(club):
    await club.start(2)
    await club.wait(4 * DAY)
    await club.do("Ann", "noshow")
    await club["Bob"].submit_modal(await club.press("Bob", "ask_object"), {"reason": "Ill"})
    (told,) = club.said("has gone to the moderators")
    assert club.pinged(told) == [club["Ann"].id]


async def test_the_announcement_offers_the_bye_after_a_no_show_and_then_says_that_it_scores(club):
    await club.start(3, rounds=3)
    await club.mod("mod forfeit", player="Bob")
    assert "only if they claim it" in text(await club.mod("round set", first="Bob", second="bye"))
    await club.mod("round publish")
    (announcement,) = club.announced(2)
    assert "still here" in announcement.content and (await club.points())["Bob"] == 0
    assert "who has the bye" in text(await club.press("Ann", "claim_bye", announcement))
    await club.press("Bob", "claim_bye", announcement)
    assert (await club.points())["Bob"] == 1 and not club.offering("claim_bye")


async def test_the_queue_suggests_waiting_for_a_game_that_is_agreed(club):
    await club.start(2)
    await club.do("Ann", "schedule", when="sat 7pm", timezone="UTC")
    await club.press("Bob", "accept")
    shown = await club.mod("mod queue")
    assert "Suggested: wait." in text(shown) and "extend" in offered(shown)
    with pytest.raises(ValueError, match="not enough"):
        suggested(shown)


async def test_the_queues_count_is_that_of_its_lines_when_a_report_came_early(club):
    await club.start(format="round-robin")
    await club.do("Ann", "report", result="win", game="3")
    shown = text(await club.mod("mod queue"))
    assert "**3 games to settle**. This round waits for 2." in shown and "…and 1 more" in shown


@pytest.mark.slow
async def test_a_locked_thread_is_noticed_and_forfeits_nobody(club):
    await club.start(2, auto_rule="on")
    await club.edit_thread(club.thread_of("Ann"), locked=True)
    assert "Locked, so the players cannot write" in text(await club.mod("league panel"))
    await club.wait(WEEK + DAY)
    assert "Their thread is locked" in text(await club.mod("mod queue"))


async def test_a_round_that_would_be_days_short_says_so_first(club):
    """It is Thursday."""
    await club.open(rounds=1, cut_size=2, deadline="Sunday 23:59", auto_advance="Monday 12:00")
    assert "after only **3 days 23 hours**" in text(await club.mod("round pair"))
    await club.play_round(await club.next_round())
    asked = await club.press("Morgan", "cut", await club.mod("league panel"))
    assert "after only" in text(asked) and (await club.league()).round == 1
    assert "runs until" in text(await club.press("Morgan", "cut", asked))
