"""Finding a game, and making it count. Ann plays Cat, Bob plays Dan, and Eve has the bye."""

import pytest

from tests.support.reading import offered, text


@pytest.fixture
async def club(club):
    await club.start(5, rounds=3, extra_games="on")
    await club.mod("mod forfeit", player="Cat")
    return club


async def friendly(club):
    await club.press("Ann", "seek")
    await club.press("Eve", "seek")
    return club.thread_of("Eve")


@pytest.mark.slow
async def test_two_get_a_thread_and_one_tap_makes_their_game_count(sim, club):
    thread = await friendly(club)
    assert {"Ann", "Eve"} <= {*thread.name.split()}
    assert {club["Ann"].id, club["Eve"].id} == {*club.pinged(club.said("a \\*\\*friendly")[0])}
    assert await club.points() == {"Ann": 1, "Eve": 1, "Bob": 0, "Cat": 0, "Dan": 0}
    await sim.restart()
    [card] = club.offering("count")
    assert "Only moderators" in text(await club.press("Ann", "count", card))
    await club.press("Morgan", "count", card)
    await club["Eve"].slash(thread, "report", result="win")
    await club.press("Ann", "confirm")
    assert await club.points() == {"Ann": 0, "Eve": 1, "Bob": 0, "Cat": 0, "Dan": 0}
    assert club.thread_of("Eve").id == thread.id
    absent = text(await club.do("Cat", "player", player="Cat"))
    assert "1 strike" in absent and "missed" in absent


async def test_a_late_joiner_is_offered_a_game_and_can_be_given_one(club):
    joined = await club.do("Fay", "register")
    assert "seek" in offered(joined)
    await club.mod("round add", first="Fay", second="Ann")
    assert "counts" in text(club.pings("Fay")[-1]) and "Ann" in club.thread_of("Fay").name
    assert await club.game_on(await club.do("Ann", "match")) == (1, "Fay", "Ann")


async def test_a_player_who_is_given_a_game_is_no_longer_said_to_be_waiting(club):
    await club.press("Ann", "seek")
    await club.mod("round add", first="Ann", second="Eve")
    assert "waiting for a friendly" not in text(await club.do("Ann", "match"))


async def test_after_an_undo_both_learn_that_the_game_does_not_count(club):
    await club.mod("round add", first="Ann", second="Eve")
    await club.undo()
    assert (await club.points())["Eve"] == 1
    assert not club.said("this game counts")
    assert "called off" in text(club.pings("Eve")[-1])


async def test_a_player_learns_that_their_friendly_is_off(club):
    await friendly(club)
    await club.do("Fay", "register")
    await club.mod("round add", first="Ann", second="Fay")
    assert "you have a **friendly**" not in text(club.pings("Eve")[-1])


async def test_report_in_a_friendlys_thread_does_not_go_to_another_game(club):
    await club.mod("mod postpone", player="Bob")
    await club.next_round()
    await club.do("Fay", "register")
    await club.mod("mod result", player="Bob", result="forfeit-win", round=2)
    for who in ("Bob", "Fay"):
        await club.press(who, "seek", club.card_for(club["Bob"], "seek"))
    await club["Bob"].slash(club.thread_of("Fay"), "report", result="win")
    assert not club.offering("confirm")


async def test_a_moderator_is_warned_of_overtaking_a_slip(club):
    await club.start()
    for name in ("Cat", "Dan"):
        await club.do(name, "concede")
    assert "only just now" in text(await club.mod("round add", first="Ann", second="Bob"))


async def test_players_know_beforehand_that_a_moderator_can_make_it_count(club):
    waiting = await club.press("Ann", "seek")
    await club.press("Eve", "seek")
    for shown in (waiting, club.pings("Eve")[-1], await club.do("Eve", "match")):
        assert "unless a moderator makes it count" in text(shown)
