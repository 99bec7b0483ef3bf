"""Drafting and publishing a Swiss round, and the moderators' say in it."""

import os
import time

import pytest

from bot.worker import Worker
from tests.support.league import NAMES
from tests.support.reading import reply, text


async def test_round_1_is_top_half_against_bottom_half(club):
    assert await club.start(9) == [("Ann", "Eve"), ("Bob", "Fay"), ("Cat", "Gus"), ("Dan", "Hal")]
    [announcement] = club.announced(1)
    assert "of 4" in announcement.content and f"{club['Ivy'].mention}: the bye" in announcement.content


async def test_a_draft_is_private(club):
    await club.open()
    assert (await club.mod("round pair")).ephemeral
    assert len(club.messages()) == 1
    assert "No round has been published" in text(await club.do("Ann", "pairings"))


async def test_a_pair_set_by_hand_is_kept_and_the_rest_mended(club):
    await club.open(5)
    await club.mod("round set", first="@dan", second="1")
    await club.mod("round set", first=club["Bob"].mention, second="bye")
    assert sorted(await club.next_round()) == [("Cat", "Eve"), ("Dan", "Ann")]


async def test_impossible_pairs_are_refused(club):
    await club.open()
    assert "two different" in text(await club.mod("round set", first="Ann", second="ann"))
    assert "even" in text(await club.mod("round set", first="Ann", second="bye"))
    assert "Did you mean Ann" in text(await club.mod("round set", first="Anne", second="Bob"))


async def test_open_games_block_pairing_and_are_listed(club):
    await club.start()
    await club.play("Ann", "Cat")
    refusal = text(await club.mod("round pair"))
    assert "Bob vs Dan" in refusal and "Ann" not in refusal


async def test_two_publishes_at_once_make_one_round(sim, club):
    await club.open()
    await club.mod("round pair")
    await sim.together(*[lambda: club.mod("round publish")] * 2)
    assert len(club.announced()) == 1


async def test_an_old_publish_button_does_not_publish_a_newer_draft(club):
    await club.open()
    first = await club.mod("round pair")
    await club.mod("round set", first="Ann", second="Bob")
    assert "replaced" in text(await club.press("Morgan", "publish", first))


@pytest.mark.slow
async def test_four_players_meet_each_other_once_whatever_the_results(club):
    await club.open(rounds=3)
    met = set()
    for _ in range(3):
        pairs = await club.next_round()
        met |= set(map(frozenset, pairs))
        await club.play_round(pairs, "draw")
    assert len(met) == 6


@pytest.mark.slow
async def test_byes_go_round_and_rematches_are_counted(club):
    await club.open(3, rounds=4)
    for _ in range(3):
        await club.play_round(await club.next_round())
    for name in ("Ann", "Bob", "Cat"):
        assert len(club.said(f"{club[name].mention}: the bye")) == 1
    assert "1 rematch" in text(await club.mod("round pair"))


async def test_white_goes_to_whoever_has_had_fewer(club):
    first_round = await club.start(2, rounds=2, colours="on")
    assert "White" in text(await club.do(first_round[0][0], "match"))
    await club.play_round(first_round)
    assert await club.next_round() == [first_round[0][::-1]]


@pytest.mark.parametrize("change", ["correction", "drop"])
async def test_a_stale_draft_is_not_published(club, change):
    await club.play_round(await club.start())
    await club.mod("round pair")
    if change == "drop":
        await club.do("Dan", "drop")
    else:
        await club.correct(player="Cat", result="win")
    assert "out of date" in text(await club.mod("round publish"))
    assert not club.said("Round 2")


@pytest.mark.parametrize(("fault", "cause"), [((os._exit, 1), "died"), ((time.sleep, 60), "took over")])
@pytest.mark.slow
async def test_a_round_can_be_set_by_hand_when_the_worker_dies_or_hangs(sim, club, monkeypatch, fault, cause):
    await club.open()
    with monkeypatch.context() as broken:
        faulty = Worker(time_limit=0.1 if cause == "took over" else 20)
        broken.setattr(sim.bot.worker, "run", lambda *_job: faulty.run(*fault))
        assert cause in text(await club.mod("round pair"))
        assert "no draft" in text(await club.mod("round publish"))
        assert "Ann vs Bob" in text(await club.mod("round set", first="Ann", second="Bob"))
    assert await club.next_round() == [("Ann", "Bob"), ("Cat", "Dan")]


async def test_a_moderator_can_set_a_seed_and_keep_a_pair_apart(club):
    await club.open()
    await club.mod("mod seed", player="Dan", number=1)
    assert "Dan vs Bob" in text(await club.mod("round pair"))
    await club.mod("round apart", first="Bob", second="Dan")
    assert {"Bob", "Dan"} not in map(set, await club.next_round())


async def test_a_shuffle_is_recorded(sim, club):
    await club.open(9, seeding="shuffle")
    order = list(await club.standings())
    await sim.restart()
    assert list(await club.standings()) == order and sorted(order) == NAMES


async def test_the_draft_explains_itself(club):
    assert "round robin" in text(await club.mod("league create", name="Winter", rounds=6))
    for name in NAMES[:5]:
        await club.do(name, "register")
    draft = reply(await club.mod("round pair")).content
    assert "round robin" in draft and "Eve" in draft


async def test_the_dutch_engine_pairs_or_offers_the_default(club):
    await club.open(2, pairing="dutch", rounds=2, colours="on")
    assert "Dutch" in text(await club.mod("round pair"))
    await club.play_round(await club.next_round())
    assert "/league set pairing swiss" in text(await club.mod("round pair"))
