"""Changing a league's settings, its scoring among them."""

from fractions import Fraction

import pytest

from core.league.settings.presets import PRESETS
from tests.support.reading import text
from tests.support.tables import block, table


@pytest.mark.parametrize(
    ("setting", "value", "advice"),
    [
        ("pionts", "3/1/0", "Did you mean points"),
        ("rounds", "999", "from 1 to 128"),
        ("moderator_role", "Nobody", "no role"),
        ("channel", "off", "needs a channel"),
    ],
)
async def test_a_bad_setting_says_what_to_do(club, setting, value, advice):
    await club.open(0)
    assert advice in text(await club.mod("league set", setting=setting, value=value))


@pytest.mark.parametrize("preset", [it for it in PRESETS if not PRESETS[it]["table_size"]])
async def test_every_preset_plays_ranks_and_explains_within_a_phone(club, drawn, preset):
    await club.mod("league create", name="Winter", rounds=2, **{"preset": preset} if preset != "none" else {})
    for name in ("Ann", "Bob", "Cat", "Dan", "Eve"):
        await club.do(name, "register")
    for _ in range(2):
        for pair in await club.next_round():
            await club.play(*pair, score="2-1")
    assert max(map(len, block(club.channel.last_message))) <= 30
    _, *figures = (await club.league()).stage.table().figures
    heads = [it.head for it in figures]
    fitting = [it for it in table(club.channel.last_message)["Ann"] if it not in ("#", "Pts", "W-D-L", "W-L")]
    assert [it.key for it in figures] == list(PRESETS[preset]["tiebreaks"])
    assert len(fitting) >= 2 and fitting == heads[: len(fitting)]
    assert any(all(repr(head) in repr(picture.subject) for head in heads) for picture in drawn)
    assert "Ann" in text(await club.do("Ann", "why"))


async def test_magic_counts_a_bye_as_two_nil(club):
    await club.start(3, preset="magic", seeding="entry")
    await club.play("Ann", "Bob", score="2-1")
    shown = await club.standings()
    assert [shown[name]["GW"] for name in ("Cat", "Ann", "Bob")] == [
        100,
        Fraction("66.67"),
        Fraction("33.33"),
    ]


async def test_changing_the_scoring_in_play_asks_first_and_is_announced(club):
    await club.start()
    await club.play("Ann", "Cat")
    asked = await club.mod("league set", setting="points", value="3-1-0")
    assert "points 1 → 3" in text(asked)
    assert (await club.points())["Ann"] == 1
    await club.press("Morgan", "rescore", asked)
    assert (await club.points())["Ann"] == 3
    assert "3/1/0" in text(club.messages()[-1])


async def test_a_tiebreak_that_cannot_work_gets_a_warning(club):
    await club.open()
    answer = text(await club.mod("league set", setting="tiebreaks", value="Buchholz cut 1, aro"))
    assert answer.index("BH/C1") < answer.index("ARO") and "rat" in answer.split("⚠️")[1]


@pytest.mark.parametrize(
    ("setting", "value", "until"),
    [
        ("require_link", "on", "a game site"),
        ("promote", "2", "in a series"),
        ("lineup_deadline", "1d", "boards"),
    ],
)
async def test_a_setting_that_waits_for_another_says_so(club, setting, value, until):
    await club.open(0)
    answer = text(await club.mod("league set", setting=setting, value=value))
    assert "does nothing until" in answer and until in answer
