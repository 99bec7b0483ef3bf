"""Discord caps a server's active threads, so a game's is archived once it is over. Ann plays Cat."""

import pytest

from core.league.settings import DAY, HOUR, MINUTE
from tests.support.league import NAMES
from tests.support.reading import offered, text
from tests.support.server import requests

pytestmark = pytest.mark.slow
THREADS = r"/channels/\d+/threads"


def archived(club):
    return [club.is_archived(it) for it in club.channel.threads]


async def test_a_thread_is_archived_once_a_day_after_its_result(sim, club):
    await club.start()
    await club.play("Ann", "Cat")
    await club.wait(DAY - 1)
    assert archived(club) == [False, False]
    await club.wait(1)
    assert archived(club) == [True, False]
    await sim.restart()
    await club.wait(DAY)
    assert len(requests(sim, "PATCH", r"/channels/\d+")) == 1


async def test_the_last_rounds_threads_go_within_two_hours_of_the_next(club):
    await club.play_round(await club.start())
    await club.next_round()
    await club.wait(2 * HOUR)
    assert archived(club) == [True, True, False, False]


@pytest.mark.parametrize("command", ["league end", "mod undo"])
async def test_games_that_will_not_be_played_give_up_their_threads(club, command):
    await club.start()
    asked = await club.mod(command)
    await club.press("Morgan", command.split()[-1], asked)
    await club.wait(10 * MINUTE)
    assert archived(club) == [True, True]
    assert not any(offered(it) for thread in club.channel.threads for it in thread.history())


async def test_cards_in_a_thread_that_discord_archived_are_edited_not_doubled(club):
    await club.start()
    await club.do("Ann", "report", result="win")
    room = club.thread_of("Ann")
    await club.edit_thread(room, archived=True)
    await club.do("Ann", "report", result="draw")
    assert len([it for it in club.messages() if it.embeds and "Ann vs Cat" in text(it)]) == 1
    await club.edit_thread(room, archived=True)
    await club.do("Cat", "report", result="draw")
    assert not any(offered(it) for it in room.history())


async def test_a_thread_is_archived_again_after_an_edit(club):
    await club.start()
    await club.do("Ann", "report", result="win")
    await club.wait(2 * DAY)
    assert archived(club) == [True, False]
    await club.dispute("Cat")
    await club.wait(2 * DAY)
    assert archived(club) == [False, False]
    await club.mod("mod result", player="Ann", result="loss")
    await club.wait(DAY)
    assert archived(club) == [True, False]


async def test_a_locked_thread_sends_its_cards_to_the_channel(club):
    await club.start()
    await club.edit_thread(club.thread_of("Ann"), archived=True, locked=True)
    await club.do("Ann", "report", result="win")
    assert club.card_for(club["Cat"], "confirm").channel.id == club.channel.id


async def test_at_the_cap_one_request_is_refused_and_the_moderators_are_told(sim, club):
    sim.env.inject_error("POST", "/channels/*/threads", status=400, code=160006)
    pairs = await club.start(NAMES[:8])
    await club.play(*pairs[0])
    assert len(requests(sim, "POST", THREADS)) == 1 and len(club.said("all the active threads")) == 1
    await club.wait(15 * MINUTE)
    await club.do(pairs[1][0], "report", result="win")
    assert len(club.channel.threads) == 1


async def test_at_the_cap_a_card_for_an_archived_thread_goes_to_the_channel(sim, club):
    await club.start()
    room = club.thread_of("Ann")
    await club.edit_thread(room, archived=True)
    for method, path in (("POST", f"/channels/{room.id}/messages"), ("PATCH", f"/channels/{room.id}")):
        sim.env.inject_error(method, path, status=400, code=160006, times=None)
    await club.do("Ann", "report", result="win")
    assert club.card_for(club["Cat"], "confirm").channel.id == club.channel.id


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (400, 40067)])
async def test_no_other_refusal_is_repeated_for_every_game(sim, club, status, code):
    sim.env.inject_error("POST", "/channels/*/threads", status=status, code=code, times=None)
    await club.start(NAMES[:8])
    assert len(requests(sim, "POST", THREADS)) <= 2 and len(club.said("refused to open")) == 1
    assert str(code) in text(await club.mod("league check"))
