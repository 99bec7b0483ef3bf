"""Every form accepts what it shows. It is Thursday 1 January."""

from random import Random
from zoneinfo import available_timezones

import pytest

from bot.cogs.leagues import setting_forms
from bot.cogs.leagues.setup_cards import PARTS, settings_in
from core.league.settings import DAY, HOUR, MINUTE, kinds
from core.league.settings.catalogue import SETTINGS
from core.league.settings.presets import PRESETS
from core.times import Slot, parse_until, parse_zone, spell_to_read_back
from tests.support import rules
from tests.support.forms import send
from tests.support.reading import fields, text
from tests.support.times import START

ZONES = ["UTC", "New York", "Berlin", "Sydney", "Kolkata", "UTC-03:30"]
UNUSUAL = {
    "preset": "melee",
    "points": "2.5/1.25/0.25",
    "timezone": "New York",
    "starts": "3 jan 10am",
    "deadline": "Tuesday 11:59am",
    "auto_advance": "Monday 10:30am",
    "review_time": "off",
    "confirm_hours": "0",
    "tiebreaks": "BH/C2, BH/M1, SB, DE, WIN, PS",
    "categories": "U1600, U2000",
    "bye_points": "0",
    "unplayed": "manual:3",
    "about": "Be kind.\n\nOr else.",
}


async def open_form(club, opener):
    return await club.press_id("Morgan", f"rk:{opener}")


async def days_form(club):
    return await open_form(club, "ask_part:1:days")


@pytest.mark.slow
@pytest.mark.parametrize("waited", [0, 4 * DAY], ids=["start to come", "start passed"])
async def test_every_form_sent_as_it_opened_changes_nothing(club, waited):
    await club.open(1)
    for setting, value in UNUSUAL.items():
        answer = await club.mod("league set", setting=setting, value=value)
        if setting == "auto_advance":
            await club.press("Morgan", "set_days", answer, with_remedy=0)
        else:
            assert "is now" in text(answer)
    await club.wait(waited)
    before = await club.league()
    names = (
        [*(name for name in SETTINGS if name != "bonuses"), "tiebreaks:1", "bonuses:1"]
        if not waited
        else ["starts"]
    )
    parts = (part for part in PARTS if settings_in(before, part))
    for opener in [*(f"ask_part:1:{part}" for part in parts), *(f"ask_setting:1:{name}" for name in names)]:
        form = await open_form(club, opener)
        kept = {"channel": club.channel} if "channel" in fields(form) else {}
        answer = text(await send(club.moderator, form, **kept))
        assert "Nothing was recorded" not in answer and await club.league() == before, opener


async def test_a_part_that_the_format_no_longer_has_is_refused(club):
    await club.open(0)
    assert "The format has changed" in text(await open_form(club, "ask_part:1:limits"))


async def test_a_start_at_ten_keeps_its_words_in_a_new_zone(club):
    await club.open(0, timezone="Berlin", starts="3 jan 10:00")
    await send(club.moderator, await days_form(club), timezone="New York")
    assert (await club.league()).settings.starts == START + 2 * DAY + 15 * HOUR


async def test_a_start_that_passes_while_the_form_is_open_is_not_refused(club):
    await club.open(0, starts="in 5 minutes")
    form = await days_form(club)
    await club.wait(6 * MINUTE)
    await send(club.moderator, form, rounds="4")
    assert (await club.league()).settings.rounds == 4


@pytest.mark.parametrize("zone", ZONES)
def test_a_moment_reads_back(zone):
    zone, chance = parse_zone(zone), Random(zone)
    every_half_hour = range(START + DAY - MINUTE, START + 2 * DAY, 30 * MINUTE)
    all_year = (START + chance.randrange(1, 364 * 1440) * MINUTE for _ in range(300))
    for moment in (*every_half_hour, *(moment + MINUTE for moment in every_half_hour), *all_year):
        assert parse_until(spell_to_read_back(moment, zone), zone, START, end_of_day=False) == moment


def test_every_zone_and_weekly_time_reads_back():
    zones = {
        parse_zone(name)
        for name in available_timezones()
        if name.startswith(("America/", "Europe/", "Asia/"))
    }
    assert all(parse_zone(zone) == zone for zone in zones)
    slots = [Slot(minute % 7, minute) for minute in range(1440)]
    assert all(Slot.parse(str(slot)) == slot for slot in slots)


@pytest.mark.parametrize("name", [name for name in SETTINGS if SETTINGS[name].kind not in kinds.MOMENTS])
def test_whatever_a_setting_suggests_is_shown_as_it_reads_back(name):
    kind = SETTINGS[name].kind
    values = [kind.parse(typed) for typed in (*kind.suggestions, *filter(None, [UNUSUAL.get(name)]))]
    assert [kind.parse(kind.show(value)) for value in values] == values


@pytest.mark.parametrize("length", ["5m", "17m", "50m", "32h", "90d"])
@pytest.mark.parametrize("preset", PRESETS)
def test_values_that_follow_from_others_read_back(preset, length):
    league = rules.Club(0, preset=preset, round_length=length).league
    for setting in SETTINGS.values():
        if shown := setting_forms.field(league, setting).default:
            assert setting.kind.parse(shown) == setting.value(league), setting.name
