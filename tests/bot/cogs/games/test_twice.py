"""A command that is sent twice does not go on to a second game. Ann's game against Cat is postponed."""

import pytest

from core.league.settings import HOUR
from tests.support.reading import text


@pytest.fixture
async def club(club):
    await club.start(rounds=3)
    await club.mod("mod postpone", player="Ann")
    await club.play("Bob", "Dan")
    await club.next_round()
    return club


async def still_open(club):
    return [game.round for game in (await club.league()).open_games_of(await club.entry("Ann"))]


async def test_conceding_asks_which_game_it_gives_up_while_there_is_an_earlier_one(club):
    asked = await club.do("Ann", "concede")
    assert "round 2" in text(asked) and await still_open(club) == [1, 2]
    await club.press("Ann", "concede", asked)
    await club.wait(HOUR)
    asked = await club.do("Ann", "concede")
    assert "round 1" in text(asked) and "Cat" in text(asked) and await still_open(club) == [1]


async def test_a_game_that_is_named_is_given_up_at_once(club):
    await club.do("Ann", "concede", game="Cat")
    assert await still_open(club) == [2]


async def test_conceding_asks_again_if_the_next_round_has_come_out_in_between(club):
    await club.do("Ann", "concede", game="1")
    await club.do("Ann", "concede", game="2")
    [other] = (await club.league()).open_games()
    await club.mod("mod result", player=(await club.league()).name(other.first), result="win")
    await club.next_round()
    assert "round 3" in text(await club.do("Ann", "concede")) and await still_open(club) == [3]


async def test_a_second_report_asks_before_it_goes_to_the_earlier_game(club):
    league = await club.league()
    ann = await club.entry("Ann")
    await club.do(league.name(league.game_of(ann, 2).opponent_of(ann)), "report", result="loss")
    await club.do("Ann", "report", result="win")
    asked = await club.do("Ann", "report", result="win")
    assert not (await club.league()).games[1].reports
    assert "Ann beat Cat" in text(await club.press("Ann", "report_for", asked))
