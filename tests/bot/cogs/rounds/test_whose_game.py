"""A button or a command among another pair's cards never acts on your own game. Ann plays Cat."""

import pytest

from core.league.settings import DAY
from tests.support.reading import text


@pytest.mark.parametrize("threads", ["on", "off"])
async def test_a_request_for_time_is_answered_only_by_its_own_pair(club, threads):
    await club.start(threads=threads)
    await club.from_match("Ann", "more_time")
    request = club.card_for(club["Cat"], "more_time")
    assert "for the players of Ann vs Cat" in text(await club.press("Bob", "more_time", request))
    assert not (await club.league()).games[2].want_time
    assert "You both asked" in text(await club.press("Cat", "more_time", request))


async def test_the_menu_of_a_threads_card_is_for_its_own_pair(club):
    await club.start()
    thread = club.thread_of("Ann")
    assert "Ann vs Cat" in text(await club.press("Bob", "more_time", thread.history()[0]))
    assert not (await club.league()).games[2].want_time
    await club.press("Bob", "more_time", await club["Bob"].slash(thread, "match"))
    assert (await club.league()).games[2].want_time


async def test_we_played_under_another_players_claim_says_nothing_of_your_own_game(club):
    await club.start()
    await club.do("Ann", "noshow")
    await club.wait(4 * DAY)
    assert "Ann vs Cat" in text(await club.press("Bob", "played", club.card_for(club["Ann"], "played")))
    assert not (await club.league()).games[2].said_played


async def test_a_command_in_another_pairs_thread_changes_nothing_unless_it_names_a_game(club):
    await club.start()
    thread, before = club.thread_of("Ann"), await club.league()
    commands = {"report": {"result": "win"}, "concede": {}, "noshow": {}, "schedule": {"when": "sat 7pm"}}
    for command, options in commands.items():
        assert "This thread is for Ann vs Cat" in text(await club["Bob"].slash(thread, command, **options))
    assert await club.league() == before
    assert await club.game_on(await club["Bob"].slash(thread, "match")) == (1, "Bob", "Dan")
    assert "Bob beat Dan" in text(await club["Bob"].slash(thread, "report", result="win", game="Dan"))
