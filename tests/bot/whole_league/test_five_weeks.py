"""A league of 16 that runs itself."""

import re

import pytest

from core.league.settings import DAY, HOUR
from tests.support.haste import in_haste  # noqa: F401
from tests.support.league import posts_in
from tests.support.reading import offered
from tests.support.tables import table

pytestmark = pytest.mark.slow

PLAYERS = [f"p{number:02}" for number in range(16)]
GHOSTS = {"p05", "p12"}


def pairs_of(club, number):
    names = {str(member.id): name for name, member in club.members.items()}
    [announcement] = club.announced(number)
    return [(names[a], names[b]) for a, b in re.findall(r"<@(\d+)> vs <@(\d+)>", announcement.content)]


async def test_moderators_click_once_for_each_contested_game_and_do_nothing_else(sim, club):
    desk = club.guild.create_text_channel("desk")
    await club.start(
        PLAYERS, rounds=5, auto_advance="thursday 00:00", auto_rule="on", moderator_channel="desk"
    )
    expected, clicks = dict.fromkeys(PLAYERS, 0), 0

    for week in range(1, 6):
        pairs = pairs_of(club, week)
        assert (week <= 2) == any(GHOSTS & {*pair} for pair in pairs)
        living = [pair for pair in pairs if not GHOSTS & {*pair}]
        # Nobody is planted twice, or a second strike would leave them out too.
        fresh = [pair for pair in living if not await club.strikes(pair[1])]
        contested, no_show = fresh[:2]
        silent, *ordinary = (pair for pair in living if pair not in (contested, no_show))

        for pair in pairs:
            if len(keen := [name for name in pair if name not in GHOSTS]) == 1:
                await club.do(keen[0], "schedule", when="sun 7pm", timezone="UTC")
                expected[keen[0]] += 1
        await club.play_round(ordinary)
        await club.do(silent[0], "report", result="win")
        for first, second in (contested, no_show):
            await club.do(first, "schedule", when="fri 7pm", timezone="UTC")
            await club.press(second, "accept")
        await club.wait(DAY + 19 * HOUR + 1200)
        for first, _ in (contested, no_show):
            await club.do(first, "noshow")
        await club[contested[1]].submit_modal(
            await club.press(contested[1], "ask_object"), {"reason": "I forgot"}
        )

        await sim.restart(after=HOUR)
        [card] = [message for message in posts_in(desk) if "rule" in offered(message)]
        await club.follow_suggestion(card)
        clicks += 1
        for first, _ in living:
            expected[first] += 1
        await club.wait(5 * DAY + 5 * HOUR)

    assert clicks == 5 and club.said("Final standings")
    pages = await club.pages(await club.mod("standings"), "standings")
    assert {name: row["Pts"] for page in pages for name, row in table(page).items()} == expected
    assert all("left out" in club.pings(ghost)[-1].content for ghost in GHOSTS)
