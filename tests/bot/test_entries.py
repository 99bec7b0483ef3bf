import pytest

from tests.support.league import text


async def test_join_and_leave_keep_the_card_up_to_date(club):
    await club.open(0)
    card = club.channel.last_message
    await club.press("Ann", "Join", card)
    await club.press("Bob", "Join", card)
    await club.press("Ann", "Leave", card)
    [card] = club.messages()
    assert "1 player" in text(card) and "Bob" in text(card)
    assert list(await club.standings()) == ["Bob"]


async def test_e1_two_joins_at_once_make_one_entry(sim, club):
    await club.open(0)
    card = club.channel.last_message
    answers = await sim.together(*[lambda: club.press("Ann", "Join", card)] * 2)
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


async def test_e5_dropping_forfeits_an_open_game_and_tells_the_opponent(club):
    await club.start()
    await club.do("Ann", "drop")
    assert "Cat wins by forfeit" in club.pings("Cat")[-1].content
    await club.play("Bob", "Dan")
    assert len(await club.next_round()) == 1


@pytest.mark.parametrize("order", [("Ann", "Cat"), ("Cat", "Ann")])
@pytest.mark.parametrize(("reported", "points"), [(False, (0, 0)), (True, (1, 0))])
async def test_e5_the_order_in_which_opponents_drop_does_not_matter(club, order, reported, points):
    await club.start()
    if reported:
        await club.do("Ann", "report", result="win")
    for name in order:
        await club.do(name, "drop")
    scored = await club.points()
    assert (scored["Ann"], scored["Cat"]) == points
    assert "Ann" not in text(await club.mod("mod queue"))


async def test_e5_a_leavers_report_still_awaits_the_opponent(club):
    await club.start()
    await club.do("Ann", "report", result="win")
    await club.do("Ann", "drop")
    assert (await club.points())["Ann"] == 0
    await club.press("Cat", "Confirm")
    assert (await club.points())["Ann"] == 1


async def test_e6_report_drop_restart_pair(sim, club):
    await club.play_round(await club.start(6))
    await club.do("Ann", "drop")
    await sim.restart()
    pairs = await club.next_round()
    assert (await club.points())["Ann"] == 1
    announcement = club.said("Round 2 of")[0].content
    assert len(pairs) == 2
    assert [
        announcement.count(club[name].mention) for name in ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay"]
    ] == [0] + [1] * 5


async def test_the_leave_button_asks_before_it_forfeits_a_game(club):
    await club.start()
    asked = await club.press("Ann", "Leave", club.messages()[0])
    assert (await club.points())["Cat"] == 0
    await club.press("Ann", "Leave the league", asked)
    assert (await club.points())["Cat"] == 1
