"""Presets, changes to the scoring, /why and /whatif."""

from fractions import Fraction

import pytest

from core.league.settings.presets import PRESETS
from tests.support.league import block, table, text


@pytest.mark.parametrize("preset", PRESETS)
async def test_every_preset_plays_ranks_and_explains_within_a_phone(club, preset):
    await club.mod("league create", name="Winter", preset=preset, rounds=2)
    for name in ("Ann", "Bob", "Cat", "Dan", "Eve"):
        await club.do(name, "register")
    for _ in range(2):
        for pair in await club.next_round():
            await club.play(*pair, score="2-1")
    assert max(map(len, block(club.channel.last_message))) <= 30
    assert set(PRESETS[preset]["tiebreaks"]) <= set(table(club.channel.last_message)["Ann"])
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
    await club.press("Morgan", "Confirm change", asked)
    assert (await club.points())["Ann"] == 3
    assert "3/1/0" in text(club.said("scoring rules have changed")[0])


async def test_a_tiebreak_that_cannot_work_gets_a_warning(club):
    await club.open()
    answer = text(await club.mod("league set", setting="tiebreaks", value="Buchholz cut 1, aro"))
    assert "BH/C1, ARO" in answer and "rat" in answer.split("⚠️")[1]


async def test_lots_are_drawn_once(sim, club):
    await club.play_round(await club.start(8, tiebreaks="LOT"), "draw")
    drawn = await club.standings()
    assert [row["#"] for row in drawn.values()] == list(range(1, 9))
    await club.do("Ann", "drop")
    await club.do("Ann", "register")
    await sim.restart()
    assert await club.standings() == drawn


async def test_an_adjustment_shows_with_its_reason_and_can_be_undone(club):
    await club.play_round(await club.start())
    await club.mod("mod adjust", player="Ann", points="-0,5", reason="Late twice")
    assert (await club.points())["Ann"] == Fraction(1, 2)
    assert "Ann: -0.5 by a moderator: Late twice" in text(await club.mod("standings"))
    await club.press("Morgan", "Confirm undo", await club.mod("mod undo"))
    assert (await club.points())["Ann"] == 1


async def test_t1_why_says_what_a_forfeit_between_level_players_counts_for(club):
    await club.start(2, rounds=2, tiebreaks="DE")
    await club.mod("mod forfeit", player="Bob")
    await club.next_round()
    await club.play("Bob", "Ann")
    assert [row["#"] for row in table(club.channel.last_message).values()] == [1, 2]
    assert next(iter(await club.standings())) == "Bob"
    assert "orfeit" in text(await club.do("Ann", "why", versus="Bob"))


async def test_t2_why_shows_what_a_bye_counted_for(club):
    await club.play_round(await club.start(3, rounds=3))
    shown = await club.press("Cat", "Why my rank?", club.channel.last_message)
    assert shown.ephemeral and "Buchholz" in text(shown) and "bye" in text(shown)
    assert max(map(len, block(shown))) <= 30


async def test_whatif_moves_ranks_and_stores_nothing(sim, club):
    await club.start()
    logged = await sim.bot.service.reader.rows("SELECT count(*) FROM log")
    tried = await club.press("Dan", "Dan wins", await club.do("Dan", "whatif"))
    tried = await club.press("Dan", "Draw", tried)
    half = Fraction(1, 2)
    assert {name: row["Pts"] for name, row in table(tried).items()} == {
        "Dan": 1,
        "Ann": half,
        "Cat": half,
        "Bob": 0,
    }
    assert "Bob: 1 → 4" in text(tried)
    assert await sim.bot.service.reader.rows("SELECT count(*) FROM log") == logged


async def test_whatif_takes_a_score_where_scores_count(club):
    await club.start(preset="football", seeding="entry")
    form = await club.press("Ann", "Try a score", await club.do("Ann", "whatif"))
    tried = await club["Ann"].submit_modal(form, {"score": "1-4"})
    assert table(tried)["Cat"]["GD"] == 3
