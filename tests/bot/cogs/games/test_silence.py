"""Reports that stand because nobody answered in time."""

import discord
import pytest

from core.league.settings import DAY
from tests.support.reading import text
from tests.support.times import START


async def test_silence_confirms_and_can_be_disputed_until_the_next_round(club):
    await club.start()
    await club.do("Ann", "report", result="win")
    await club.do("Bob", "report", result="win")
    assert f"<t:{START + DAY}:R>" in club.card_for(club["Cat"], "confirm").content
    await club.wait(DAY - 1)
    assert (await club.points())["Ann"] == 0
    await club.wait(1)
    assert (await club.points())["Ann"] == 1
    assert "The bot let the report stand" in text(await club.mod("mod log"))
    await club.dispute("Cat")
    assert (await club.points())["Ann"] == 0
    await club.mod("mod result", player="Ann", result="win")
    before = await club.do("Dan", "match")
    await club.next_round()
    assert "already decided" in text(await club.press("Dan", "ask_dispute", before))


@pytest.mark.slow
async def test_a_future_game_never_stands_by_silence(club):
    await club.start(format="round-robin")
    await club.do("Ann", "report", result="win", game="3")
    await club.wait(3 * DAY)
    assert (await club.points())["Ann"] == 0


@pytest.mark.parametrize("command", ["report", "noshow"])
@pytest.mark.slow
async def test_a_window_that_ends_while_the_bot_is_off_runs_on(sim, club, command):
    await club.start()
    await club.wait(4 * DAY)
    await club.do("Ann", command, **({"result": "win"} if command == "report" else {}))
    await sim.restart(after=2 * DAY)
    await club.wait(DAY - 1)
    assert (await club.points())["Ann"] == 0
    await club.wait(1)
    assert (await club.points())["Ann"] == 1


@pytest.mark.slow
async def test_a_window_opens_only_when_its_card_arrives(club):
    await club.start()
    await club.grant_bot(discord.Permissions(view_channel=True))
    await club.do("Ann", "report", result="win")
    await club.wait(3 * DAY)
    await club.grant_bot()
    await club.wait(DAY - 1)
    assert (await club.points())["Ann"] == 0
    await club.wait(1)
    assert (await club.points())["Ann"] == 1
