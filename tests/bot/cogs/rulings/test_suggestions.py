"""What is suggested for an unplayed game, and which games rule themselves."""

import discord
import pytest

from core.league.settings import DAY, HOUR, WEEK
from tests.support.reading import offered, suggested, text


@pytest.mark.parametrize(
    ("offers", "player", "verdict", "clear"),
    [
        ((), "Ann", "double-forfeit", True),
        (("Ann",), "Cat", "forfeit-loss", True),
        (("Ann", "Cat"), "Ann", "unplayed-draw", False),
    ],
)
@pytest.mark.slow
async def test_the_suggestion_at_the_deadline_and_what_rules_itself(club, offers, player, verdict, clear):
    await club.start(["Ann", "Cat"])
    for hour, name in enumerate(offers, 7):
        await club.do(name, "schedule", when=f"sat {hour}pm", timezone="UTC")
    await club.wait(WEEK + HOUR)
    ruling = suggested(await club.mod("mod queue")).arguments
    assert (int(ruling["entry"]), ruling["verdict"]) == (await club.entry(player), verdict)
    await club.set(auto_rule="on")
    await club.wait(12 * HOUR)  # the last call
    assert ("rule" not in offered(await club.mod("mod queue"))) == clear


async def test_an_offer_that_could_not_be_delivered_forfeits_nobody(club):
    await club.start(2, auto_rule="on")
    await club.grant_bot(discord.Permissions(view_channel=True))
    await club.do("Ann", "schedule", when="wed 7pm", timezone="UTC")
    await club.wait(6 * DAY + 23 * HOUR)
    await club.grant_bot()
    await club.wait(2 * DAY)
    assert "past its deadline" in text(await club.mod("mod queue"))
