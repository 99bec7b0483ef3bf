"""Joining: sign-ups, late entries, guests, check-in and the waitlist."""

import pytest

from tests.support.points import HALF
from tests.support.reading import text


async def test_join_and_leave_keep_the_card_up_to_date(club):
    await club.open(0)
    card = club.messages()[0]
    await club.press("Ann", "join", card)
    await club.press("Bob", "join", card)
    await club.press("Ann", "leave", card)
    [card] = club.messages()
    assert "1 player" in text(card) and "Bob" in text(card)
    assert list(await club.standings()) == ["Bob"]


async def test_two_joins_at_once_make_one_entry(sim, club):
    await club.open(0)
    card = club.messages()[0]
    answers = await sim.together(*[lambda: club.press("Ann", "join", card)] * 2)
    assert sorted("already" in text(answer) for answer in answers) == [False, True]
    assert list(await club.standings()) == ["Ann"]


async def test_registering_again_before_round_1_fixes_a_typo(club):
    await club.open(2)
    await club.do("Bob", "register", name="Robert", rating=1900)
    assert list(await club.standings()) == ["Robert", "Ann"]


@pytest.mark.parametrize(("name", "why"), [("\u200b \u202e", "visible"), ("x" * 65, "64")])
async def test_a_bad_name_is_refused(club, name, why):
    await club.open(0)
    assert why in text(await club.do("Ann", "register", name=name))
    assert "Nobody has joined" in text(await club.mod("standings"))


@pytest.mark.parametrize(("worth", "points"), [("nothing", 0), ("draw", 3 * HALF)])
@pytest.mark.slow
async def test_a_late_entry_gets_the_set_points_for_missed_rounds_and_is_paired(club, worth, points):
    await club.open(5, rounds=5, late_entry_points=worth)
    for _ in range(3):
        await club.play_round(await club.next_round())
    await club.do("Zed", "register")
    assert (await club.points())["Zed"] == points
    assert any("Zed" in pair for pair in await club.next_round())
    assert text(await club.do("Zed", "player")).count("not yet entered") == 3


async def test_closed_sign_ups_stop_players_but_not_moderators(club):
    await club.open(2)
    await club.set(sign_ups="closed")
    assert "closed" in text(await club.do("Zed", "register"))
    await club.mod("mod add", member=club["Zed"], rating=1700)
    await club.mod("mod edit", player="Zed", name="Zedd", rating=1750)
    assert "rated 1750" in text(await club.mod("player", player="Zedd"))


async def test_a_guest_plays_through_the_moderators(club):
    await club.open(1)
    await club.mod("mod add", name="Grandpa *Joe*")
    await club.next_round()
    assert r"Grandpa \*Joe\*" in club.announced(1)[0].content
    assert "a moderator" in text(await club.do("Ann", "report", result="loss"))
    await club.mod("mod result", player="grandpa *joe*", result="win")
    assert "Rank **1** of 2 · 1 point" in text(await club.mod("player", player="Grandpa *Joe*"))


async def test_joining_asks_for_what_the_league_wants_and_the_opponent_sees_it(club):
    await club.open(0, ask_rating="on", ask_game_name="on")
    form = await club.press("Ann", "join", club.messages()[0])
    await club["Ann"].submit_modal(form, {"name": "Ann", "rating": "1800", "game_name": "ann_x"})
    await club.do("Bob", "register", rating=0, game_name="bobby")
    await club.next_round()
    assert r"rated 1800, in game **ann\_x**" in text(await club.do("Bob", "match"))


async def test_seats_freed_by_a_drop_or_a_missed_check_in_go_to_the_waitlist(club):
    await club.open(0, player_cap=3)
    answers = [text(await club.do(name, "register")) for name in ("Ann", "Bob", "Cat", "Dan", "Eve")]
    assert "number 2 on the waitlist" in answers[-1]
    await club.do("Bob", "drop")
    assert "you have a seat" in club.pings("Dan")[-1].content
    await club.set(check_in="on", rounds=3)
    for name in ("Ann", "Dan"):
        await club.press(name, "check_in")
    assert await club.next_round() == [("Ann", "Dan")]
    assert "did not check in" in club.pings("Cat")[-1].content
    assert "you have a seat" in club.pings("Eve")[-1].content
