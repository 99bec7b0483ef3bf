"""`python -m tests.browser.screenshot` makes the README's pictures."""

import asyncio
import sys
from pathlib import Path

from bot.demo import club
from bot.demo.simulation import throwaway_simulation
from bot.demo.web import played_league
from tests.browser.page import CHROMIUM, NO_CHROMIUM, open_channel

DOCS = Path(__file__).parents[2] / "docs"
PHONE = {"viewport": {"width": 390, "height": 1200}, "device_scale_factor": 2}

_LABEL = """card => {
    const label = document.createElement("div");
    label.textContent = "Simulated Discord · made-up players";
    label.style.cssText = `position: absolute; inset: auto 0 0; text-align: center;
        font-size: 13px; font-weight: 600; line-height: 26px; color: #111; background: #f0b232`;
    card.style.cssText += "position: relative; padding-bottom: 38px";
    card.append(label);
}"""


async def shoot(server, viewer, words, name):
    async with (
        server.env.preview(server.channel, viewers=[viewer], layout="channel") as preview,
        open_channel(preview.url, **PHONE) as channel,
    ):
        await channel.message(words).evaluate(_LABEL)
        await channel.message(words).screenshot(path=DOCS / f"{name}.png")
    print(DOCS / f"{name}.png")


async def main():
    async with throwaway_simulation() as simulation:
        server = await played_league(simulation)
        await server.mod("league set", setting="cut_size", value="4")
        await server.run(server.member("Amara"), "standings")
        await shoot(server, server.member("Amara"), "Standings after round", "standings")
        (player, _), disputed, *finished = await club.next_round(server)
        await server.run(player, "match")
        await shoot(server, player, "Your move", "match")
        for pair in finished:
            await club.play(server, pair, club.likely_result(pair))
        for side in disputed:
            await server.run(side, "report", result="win")
        await server.mod("league panel")
        await shoot(server, server.moderator, "needs you", "panel")


if __name__ == "__main__":
    if not CHROMIUM:
        sys.exit(NO_CHROMIUM)
    asyncio.run(main())
