"""The demo's page in the system's Chromium, used as a person would use it."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
NO_CHROMIUM = "There is no Chromium on PATH. On Debian: apt-get install chromium"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

expect.set_options(timeout=30_000)  # a busy machine is slow, not wrong


class Channel:
    """It counts what the bot asks of a person. A button, a menu's option and a whole form are a tap each."""

    def __init__(self, page):
        self.page = page
        self.messages = page.locator("#channel-message-list > article")
        self.commands = self.taps = 0

    def message(self, text):
        """The latest one that says so."""
        return self.messages.filter(has_text=text).last

    def tab(self, name):
        return self.page.locator("#places").get_by_role("button", name=name).first

    async def ready(self):
        await self.page.wait_for_function("() => window.simcordPreview?.ready")

    async def click(self, element):
        await element.click()
        await self.ready()

    async def view_as(self, name):
        await self.page.get_by_label("Viewing as").select_option(label=name)
        await self.ready()

    async def open(self, place):
        await self.click(self.tab(place))

    async def find_pin(self):
        await self.click(self.page.get_by_role("button", name="Pinned message"))

    async def move_clock(self, step):
        await self.page.get_by_label("Move the clock").select_option(label=step)
        await self.ready()

    async def write(self, words):
        await self.page.locator("#channel-composer-input").fill(words)
        await self.click(self.page.get_by_role("button", name="Send", exact=True))

    async def run(self, command, *required):
        self.commands += 1
        await self.page.locator("#channel-composer-input").fill(command)
        await self.click(self.page.get_by_role("option").filter(has_text=command).first)
        for text in required:
            await self.page.keyboard.insert_text(text)
        await self.click(self.page.get_by_role("button", name="Send", exact=True))

    async def press(self, label, under=""):
        """The latest button whose label has those words."""
        self.taps += 1
        await self.click(self.messages.filter(has_text=under).get_by_role("button", name=label).last)

    async def choose(self, menu, option):
        self.taps += 1
        await self._pick(self.messages.get_by_role("combobox", name=menu).last, option)

    async def submit(self, *answers):
        """The open form. An answer is a field's label and what to type or pick there, or a choice to tick."""
        self.taps += 1
        form = self.page.get_by_role("dialog")
        for answer in answers:
            if isinstance(answer, str):
                await form.get_by_text(answer, exact=True).click()
            elif await (menu := form.get_by_role("combobox", name=answer[0])).count():
                await self._pick(menu, answer[1])
            else:
                await form.get_by_role("textbox", name=answer[0]).fill(answer[1])
        await self.click(form.get_by_role("button", name="Submit"))
        await expect(form).to_be_hidden()

    async def _pick(self, menu, option):
        await self.click(menu)
        await self.click(self.page.get_by_role("listbox").get_by_role("option", name=option).first)


@asynccontextmanager
async def open_channel(url, **screen):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)
        async with browser:
            channel = Channel(await browser.new_page(**screen))
            await channel.page.goto(url)
            await channel.ready()
            yield channel
