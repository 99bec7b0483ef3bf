"""The public page in Chromium, without JavaScript. PAGE_SHOTS=FOLDER keeps a screenshot of each section."""

import os
import re

import pytest
from playwright.async_api import async_playwright, expect

from bot.demo.simulation import throwaway_simulation
from bot.demo.web import mid_round
from bot.render.page_link import page_link
from bot.web.league_page import as_html
from tests.browser.page import _OFFLINE, CHROMIUM
from tests.support.pages import SHAPES

pytestmark = pytest.mark.slow


@pytest.fixture
async def browser(chromium):
    async with async_playwright() as playwright:
        launched = await playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)
        async with launched:
            yield launched


async def test_the_file_fits_each_screen_in_each_theme_and_asks_for_nothing(browser, tmp_path):
    for shape, width, scheme in (("groups", 360, "dark"), ("double", 1280, "light")):
        file, heard = tmp_path / f"{shape}.html", []
        file.write_bytes(as_html(SHAPES[shape]().league))
        page = await browser.new_page(
            viewport={"width": width, "height": 800}, color_scheme=scheme, java_script_enabled=False
        )
        page.on("request", lambda it, heard=heard: heard.append(it.url))
        page.on(
            "console", lambda it, heard=heard: heard.append(it.text)
        )  # as when the policy blocks something
        await page.goto(file.as_uri())
        background = await page.evaluate("getComputedStyle(document.body).backgroundColor")
        assert (int(re.search(r"\d+", background)[0]) < 128) == (scheme == "dark")
        tabs = await page.locator("nav a").all()
        for link in [*tabs, tabs[0], page.locator("#standings .name").first]:
            await link.click()
            section = (await link.get_attribute("href"))[1:]
            await expect(page.locator("section:visible")).to_have_id(section)
            assert await page.evaluate("document.documentElement.scrollWidth") == width
            if folder := os.environ.get("PAGE_SHOTS"):
                await page.screenshot(path=f"{folder}/{shape}-{section}.png", full_page=True)
        assert heard == [file.as_uri()]


async def test_the_demos_page_is_live_while_a_browser_stays_connected(browser):
    async with throwaway_simulation(web_listen="127.0.0.1:0") as simulation:
        server = (await mid_round(simulation)).server
        page = await browser.new_page(java_script_enabled=False)
        await page.goto(page_link((await simulation.bot.service.league(1)).home))
        await expect(page.locator("#standings tbody tr")).to_have_count(9)
        await expect(page.locator("#rounds")).to_be_hidden()
        await server.mod("league set", setting="series", value="Riverside")
        await page.reload()
        await page.get_by_role("link", name="Riverside").click()
        await page.get_by_role("link", name="Winter League").click()
        await expect(page.locator("h1")).to_have_text("Winter League")
