"""From the empty server to a champion, on a phone."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.async_api import expect

from bot.demo.club import REFEREE
from bot.demo.web import empty_server
from core.league.settings import presets
from tests.browser.person import on_a_phone

pytestmark = pytest.mark.slow


def new_york(*moment):
    return datetime(*moment, tzinfo=ZoneInfo("America/New_York")).timestamp()


async def set_up(person):
    await person.run("/league create", "Winter League")
    await person.use("choose", menu="game", choice="chess")
    await person.use("choose", menu="pace", choice="weekly")
    await person.fill_in("days", timezone="New York", rounds="2")
    await person.fill_in("rules", how_to_play="45+45 on Lichess", about="Be on time.")
    await person.fill_in("moderators", moderator_role="Referees", moderator_channel="moderators")
    await person.use("set_up_done")


async def rule_the_round(person):
    await person.find_pin()
    await person.use("cases")
    await person.use("rule", verdict="win")
    await person.use("queue")
    await person.use("rule", verdict="draw")


async def test_a_weekly_chess_league_is_set_up_and_finished_with_one_command(chromium):
    async with on_a_phone(empty_server) as person:
        await set_up(person)
        assert person.taps <= 12
        league, guild = await person.league(), person.scene.server.guild
        assert presets.preset_of(league.settings) == "chess"
        assert (league.home.how_to_play, league.home.about) == ("45+45 on Lichess", "Be on time.")
        assert league.home.moderator_role == guild.roles["Referees"].id
        assert league.home.moderator_channel == guild.channels["moderators"].id
        await expect(person.messages.filter(has_text="<#")).to_have_count(0)

        for name in ("Amara", "Bruno", "Chiyo", "Dev"):
            await person.view_as(name)
            await person.use("join")
        await expect(person.tab("#moderators")).to_have_count(0)

        await person.view_as(REFEREE)
        await person.open("#moderators")
        await person.use("pair")
        await person.use("publish")
        assert (await person.league()).rounds[1].deadline == new_york(2026, 1, 4, 23, 59)  # Sunday
        await rule_the_round(person)

        await person.move_clock("A week on")  # round 2 comes out by itself, on Monday
        assert (await person.league()).rounds[2].deadline == new_york(2026, 1, 11, 23, 59)
        await rule_the_round(person)
        await person.find_pin()
        await person.use("ask_end")

        league = await person.league()
        assert (league.ended, len(league.games), len(league.undecided)) == (True, 4, 0)
        assert person.commands == 1
        await person.open("#league")
        await expect(person.message("Final standings")).to_contain_text("Amara")
