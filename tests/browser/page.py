"""simcord's preview in the system's Chromium."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
NO_CHROMIUM = "There is no Chromium on PATH. On Debian: apt-get install chromium"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

expect.set_options(timeout=30_000)  # a busy machine is slow, not wrong


class Channel:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator("#channel-message-list > article")

    def message(self, text):
        """The latest one that says so."""
        return self.messages.filter(has_text=text).last

    async def ready(self):
        await self.page.wait_for_function("() => window.simcordPreview?.ready")


@asynccontextmanager
async def open_channel(url, **screen):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)
        async with browser:
            channel = Channel(await browser.new_page(**screen))
            await channel.page.goto(url)
            await channel.ready()
            yield channel
