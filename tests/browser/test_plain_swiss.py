"""A plain Swiss, from the empty server to the end, by taps on a phone."""

import pytest
from playwright.async_api import expect

from bot.demo import club
from bot.demo.web import empty_server
from tests.browser.person import on_a_phone

pytestmark = pytest.mark.slow

PLAYERS = list(club.RATINGS)[:8]


async def join(person, names):
    """The first on the screen, and the others off it."""
    server, (first, *others) = person.scene.server, names
    for name in others:
        await server.member(name).slash(server.channel, "register")
    await person.view_as(first)
    await person.open("#league")
    await person.use("join")


async def play(person):
    """Off the screen. The higher rated wins, and both say so."""
    server, league = person.scene.server, await person.league()
    for game in league.open_games():
        names = sorted(map(league.name, game.sides), key=PLAYERS.index)
        for name, result in zip(names, ("win", "loss"), strict=True):
            await server.run(server.member(name), "report", result=result)
    await person.view_as("Morgan")


async def open_the_panel(person):
    await person.find_pin()
    await person.use("panel")


async def publish(person):
    await person.use("pair")
    await person.use("publish")


async def run_by_hand(person, rounds):
    """From the panel, to the league's end."""
    for _ in range(rounds):
        await open_the_panel(person)
        await publish(person)
        await play(person)
    await open_the_panel(person)
    await person.use("ask_end")


async def test_a_plain_swiss_of_eight_takes_one_command_and_three_taps_a_round(chromium):
    async with on_a_phone(empty_server) as person:
        await person.run("/league create", "Open")
        await join(person, PLAYERS)
        await person.view_as("Morgan")
        person.taps = 0
        await run_by_hand(person, rounds=3)
        assert (person.commands, person.taps) == (1, 3 * 3 + 2)
        await expect(person.message("has ended")).to_contain_text("Amara")
