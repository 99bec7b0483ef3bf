"""`python -m tests.browser.screenshot` makes the README's picture of the standings."""

import asyncio
import sys
from pathlib import Path

from bot.demo.simulation import throwaway_simulation
from bot.demo.web import played_league
from tests.browser.page import CHROMIUM, NO_CHROMIUM, open_channel

PICTURE = Path(__file__).parents[2] / "docs" / "standings.png"
PHONE = {"viewport": {"width": 390, "height": 844}, "device_scale_factor": 2}

_DRESS = """card => {
    const label = document.createElement("div");
    label.textContent = "Simulated Discord · made-up players";
    label.style.cssText = `position: absolute; inset: auto 0 0; text-align: center;
        font-size: 13px; font-weight: 600; line-height: 26px; color: #111; background: #f0b232`;
    card.style.cssText += "position: relative; padding-bottom: 38px; border-radius: 0";
    card.append(label);
    // The preview would run the legend's lines together.
    card.querySelector(".embed-footer").style.whiteSpace = "pre-line";
}"""


async def main():
    async with throwaway_simulation() as simulation:
        server = await played_league(simulation)
        async with (
            server.env.preview(server.channel, viewers=[server.member("Amara")], layout="channel") as preview,
            open_channel(preview.url, **PHONE) as channel,
        ):
            standings = channel.message("Standings after round").locator(".embed-card")
            await standings.evaluate(_DRESS)
            await standings.screenshot(path=PICTURE)
    print(PICTURE)


if __name__ == "__main__":
    if not CHROMIUM:
        sys.exit(NO_CHROMIUM)
    asyncio.run(main())
