"""The demo's page on a phone, used as a person would use it.

Name a folder in ROUNDKEEPER_PICTURES to keep what they saw before each tap.
"""

import os
from contextlib import asynccontextmanager

import discord
from playwright.async_api import expect

from bot.demo.controls import find
from bot.demo.page.window import Places, Window
from bot.demo.simulation import throwaway_simulation
from core.league.settings.catalogue import SETTINGS
from tests.browser.page import PHONE, Channel, open_channel
from tests.support.guards import unanswered


class Person(Channel):
    """Counts what the bot asks of them: a button, a choice from a menu and a whole form are a tap each."""

    def __init__(self, page, simulation, scene):
        super().__init__(page)
        self.simulation, self.scene = simulation, scene
        self.commands = self.taps = 0

    async def league(self, number=1):
        return await self.simulation.bot.service.league(number)

    def tab(self, name):
        return self.page.locator("#places").get_by_role("button", name=name).first

    async def click(self, element):
        await element.click()
        await self.ready()

    async def fill_in(self, part, tick=None, **settings):
        """A form of the set-up card."""
        await self.use("ask_part", part=part)
        await self.submit({SETTINGS[name].title(): value for name, value in settings.items()}, tick)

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
        await self._send()

    async def run(self, command, first_option):
        self.commands += 1
        await self.page.locator("#channel-composer-input").fill(command)
        await self.click(self.page.get_by_role("option").filter(has_text=command).first)
        await self.page.keyboard.insert_text(first_option)
        await self._send()

    async def _send(self):
        await self.click(self.page.get_by_role("button", name="Send", exact=True))

    async def in_sight(self):
        """The messages that are on the screen, newest first."""
        status = await self.page.evaluate("() => window.simcordPreview")
        server = self.scene.server
        viewer = next(it for it in server.members.values() if str(it.id) == status["viewerId"])
        seen = (
            it for place in Places(server).open_to(viewer).values() for it in place.history(viewer=viewer)
        )
        return [it for it in seen if str(it.id) in status["visibleMessageIds"]][::-1]

    async def use(self, does, **arguments):
        """The button or menu option that does that. It has to be on a card that the page has scrolled to."""
        self.taps += 1
        await self._keep_a_picture(does)
        shown = await self.in_sight()
        control = next(filter(None, (find(it, does, **arguments) for it in shown)), None)
        assert control, f"Nothing in sight does {does} {arguments}: {await self.messages.all_inner_texts()}"
        card = self.page.locator(f"#channel-message-list > [data-message-id='{control.message.id}']")
        if control.option is None:
            await self.click(card.get_by_role("button", name=control.label, exact=True))
            return
        items = (it for row in control.message.components for it in row.children)
        menus = [it.custom_id for it in items if isinstance(it, discord.SelectMenu)]
        await self._pick(card.get_by_role("combobox").nth(menus.index(control.custom_id)), control.label)

    async def submit(self, answers=(), tick=None):
        """The open form, with what to type or pick by each field's label, and the value of a choice."""
        self.taps += 1
        await self._keep_a_picture("form")
        form = self.page.get_by_role("dialog")
        for label, answer in dict(answers).items():
            if await (menu := form.get_by_role("combobox", name=label)).count():
                await self._pick(menu, answer)
            else:
                await form.get_by_role("textbox", name=label).fill(answer)
        if tick:
            await form.locator(f"label:has(input[value={tick}])").click()
        await self.click(form.get_by_role("button", name="Submit"))
        await expect(form).to_be_hidden()

    async def _keep_a_picture(self, name):
        if folder := os.environ.get("ROUNDKEEPER_PICTURES"):
            await self.page.screenshot(path=f"{folder}/{self.taps:02} {name.strip('/')}.png")

    async def _pick(self, menu, option):
        await self.click(menu)
        options = self.page.get_by_role("listbox")
        # The preview does not take a choice of role or channel while it is fetching them.
        await expect(options).to_have_attribute("aria-busy", "false")
        await self.ready()
        await self.click(options.get_by_role("option", name=option).first)


@asynccontextmanager
async def on_a_phone(set_the_scene):
    """In New York."""
    async with throwaway_simulation() as simulation:
        scene = await set_the_scene(simulation)
        async with (
            Window(simulation, scene.server, scene.viewer) as window,
            open_channel(window.url, timezone_id="America/New_York", **PHONE) as channel,
        ):
            errors = []
            channel.page.on("pageerror", lambda error: errors.append(error))
            yield Person(channel.page, simulation, scene)
            assert not errors
        assert not unanswered(simulation.env)
