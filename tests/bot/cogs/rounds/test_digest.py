"""What moderators hear at a deadline."""

import pytest

from bot.render.notices import CARDS, render
from core.league.change import Change
from core.league.records import Home
from core.league.settings import DAY, HOUR, WEEK
from tests.support import rules
from tests.support.league import posts_in
from tests.support.reading import doing, offered, text

pytestmark = pytest.mark.slow


async def start(club):
    """Returns a function that lists the messages which mention the moderators."""
    role, desk = club.guild.create_role("Judges"), club.guild.create_text_channel("desk")
    await club.start(8, auto_rule="on", moderator_role="Judges", moderator_channel="desk")
    return lambda: [it for it in posts_in(desk) if f"<@&{role.id}>" in it.content]


async def test_one_ping_brings_every_ruling_with_its_undo(club):
    pings = await start(club)
    await club.write("Cat")
    await club.play("Dan", "Hal")
    await club.wait(WEEK)
    [digest] = pings()
    undo = doing(digest, "reopen")
    assert len(undo) == 2 and "1 game needs you" in text(digest)
    await next(it for it in undo if "Ann" in it.label).use(club.moderator)
    await club.wait(DAY)
    [digest] = pings()
    assert "2 games need you" in text(digest)
    assert await club.strikes("Ann") == 0


async def test_a_game_that_needs_them_only_after_the_digest_is_not_kept_quiet(club):
    pings = await start(club)
    await club.play_round([("Cat", "Gus"), ("Dan", "Hal")])
    await club.wait(WEEK - HOUR)
    await club.press("Ann", "stood_up")
    await club.wait(2 * HOUR)
    [digest] = pings()
    assert "queue" not in offered(digest)
    await club.write("Eve", "but we played")
    await club.wait(DAY)
    assert "Ann vs Eve" in text(await club.mod("mod queue")) and len(pings()) == 2


@pytest.mark.parametrize("desk", [None, 8])
def test_a_hundred_and_twenty_games_give_one_ping_and_an_undo_for_each_ruling(desk):
    club = rules.Club(240, auto_rule="on")
    club.do(None, Change.keep, Home("Big", server=1, channel=2, moderator_role=7, moderator_channel=desk))
    for game in club.next_round().league.games_in(1)[:60]:
        club.write(club.league.name(game.first))
    club.wait(WEEK)
    posts = [
        post
        for it in dict.fromkeys(club.sent)
        if type(it) in CARDS
        for post in render(club.league, it, club.now)
    ]
    posts = [it for it in posts if not it.outdated]
    assert sum(bool(it.role_pings) for it in posts) == 1
    menus = [item for it in posts for row in it.rows for item in row if "reopen" in item.action]
    assert sum(len(it.options) for it in menus) == 60
