"""Setting a league up by taps. It is Thursday 1 January."""

import pytest

from bot.demo.controls import find
from core.league.settings import DAY, HOUR, MINUTE, WEEK
from core.times import Slot
from tests.support.forms import send
from tests.support.reading import fields, reply, text
from tests.support.server import without
from tests.support.times import START

MONDAY_19_NEW_YORK = START + 5 * DAY  # midnight, UTC
SUNDAY_NIGHT = START + 11 * DAY + 4 * HOUR + 59 * MINUTE


async def choose(club, card, choice):
    return await club.press("Morgan", "choose", card, choice=choice)


async def fill(club, card, part, **answers):
    return await send(club.moderator, await club.press("Morgan", "ask_part", card, part=part), **answers)


async def test_a_weekly_chess_league_takes_one_command_and_ends_with_its_calendar(sim, club):
    role, desk = club.guild.create_role("Referees"), club.guild.create_text_channel("desk")
    card = await club.mod("league create", name="Winter")
    assert not find(reply(card), "section", key="scoring")  # a plain league has it under All settings
    card = await choose(club, card, "chess")
    assert all(it in text(card) for it in ("White and Black", "Buchholz cut 1 (BH/C1)"))
    card = await choose(club, await choose(club, card, "swiss/4"), "weekly")
    card = await fill(
        club, card, "days", timezone="New York", auto_advance="monday 7pm", starts="monday 7pm", rounds="5"
    )
    card = await fill(
        club, card, "rules", how_to_play="45+45 on Lichess", about="Be kind.\nSee example.org/rules"
    )
    card = await fill(club, card, "moderators", moderator_role=role, moderator_channel=desk)
    ready = text(await club.press("Morgan", "set_up_done", card))

    league = await sim.bot.service.league(1)
    settings, home = league.settings, league.home
    assert (settings.colours, settings.auto_rule, settings.cut_size, settings.rounds) == (True, True, 4, 5)
    assert (settings.deadline, settings.auto_advance) == (
        Slot.parse("Sunday 23:59"),
        Slot.parse("Monday 19:00"),
    )
    assert (home.moderator_role, home.moderator_channel, home.how_to_play) == (
        role.id,
        desk.id,
        "45+45 on Lichess",
    )
    assert all(f"<t:{it}:" in ready for it in (MONDAY_19_NEW_YORK, SUNDAY_NIGHT, SUNDAY_NIGHT + 4 * WEEK))
    assert f"cannot ping {role.mention}" in ready


async def test_a_form_is_saved_whole_or_not_at_all_and_keeps_what_was_typed(sim, club):
    card = await choose(club, await club.mod("league create", name="Winter"), "weekly")
    refused = await fill(club, card, "days", timezone="Berlin", deadline="someday")
    assert (await sim.bot.service.league(1)).settings.timezone == "UTC"
    again = await club.press("Morgan", "retry", refused)
    assert fields(again)["deadline"]["value"] == "someday"
    await send(club.moderator, again, deadline="friday 6pm")
    assert (await sim.bot.service.league(1)).settings.timezone == "Europe/Berlin"


async def test_another_pace_keeps_the_days_that_were_chosen(sim, club):
    card = await choose(club, await club.mod("league create", name="Winter"), "weekly")
    await choose(club, await fill(club, card, "days", deadline="friday 6pm"), "fortnightly")
    settings = (await sim.bot.service.league(1)).settings
    assert (settings.round_length, settings.deadline) == (2 * WEEK, Slot.parse("Friday 18:00"))


@pytest.mark.parametrize("pace", ["weekly", "fortnightly", "evening", "by-hand"])
@pytest.mark.parametrize("shape", ["swiss/8", "double-round-robin/off"])
async def test_a_form_sent_as_it_opened_changes_nothing(sim, club, pace, shape):
    card = await choose(club, await choose(club, await club.mod("league create", name="Winter"), shape), pace)
    await club.set(starts="12 jan 19:00", about="Ours")
    before = await sim.bot.service.league(1)
    for part in ("days", "rules", "moderators"):
        card = await fill(club, card, part)
    assert await sim.bot.service.league(1) == before
    assert "Round 1" in text(await club.press("Morgan", "set_up_done", card))


async def test_it_ends_with_what_the_check_would_fail(club):
    await club.grant_bot(without("pin_messages"))
    card = await club.mod("league create", name="Winter")
    assert "Pin Messages" in text(await club.press("Morgan", "set_up_done", card))


async def test_a_start_that_was_missed_does_not_block_the_form(sim, club):
    await club.open(1, starts="2 jan 00:00")
    await club.wait(2 * DAY)
    await fill(
        club, await club.press("Morgan", "set_up", await club.mod("league panel")), "days", timezone="Berlin"
    )
    assert (await club.league()).settings.timezone == "Europe/Berlin"


async def test_it_warns_of_a_public_moderator_channel_and_of_a_start_in_utc(club):
    card = await fill(
        club, await club.mod("league create", name="Winter"), "moderators", moderator_channel=club.channel
    )
    assert "private channel" in text(card)
    card = await fill(club, card, "days", starts="20:00")
    assert "in UTC" in text(await club.press("Morgan", "set_up_done", card))


async def test_a_bonus_that_outlasts_its_game_is_named_and_can_be_reached(club):
    card = await choose(club, await club.mod("league create", name="Winter"), "football")
    await club.set(bonuses="score at least 3: +1")
    card = await choose(club, card, "none")
    assert "Kept:\n- Bonus points: **score at least 3: +1**" in text(card)
    assert find(reply(card), "section", key="scoring")


async def test_tie_breaks_that_count_a_tally_outlast_a_change_of_game(club):
    card = await club.mod("league create", name="Winter")
    await club.set(tallies="Tries", tiebreaks="Tries, WIN")
    said, kept = text(await choose(club, card, "football")).split("Kept:")
    assert "Goals or points" in said and "Tie-breaks: **Tries, Wins" in kept


async def test_a_game_that_has_no_place_for_tallies_and_bonuses_asks_first(club):
    card = await club.mod("league create", name="Winter")
    await club.set(tallies="Tries", bonuses="Tries at least 4: +1")
    asked = await choose(club, card, "commander")
    assert "Tries at least 4: +1" in text(asked) and (await club.league()).settings.bonuses
    card = await club.press("Morgan", "take_away", asked)
    settings = (await club.league()).settings
    assert "Set up Winter" in text(card) and settings.has_pods and not settings.bonuses
