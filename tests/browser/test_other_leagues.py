"""Other kinds of league, from the empty server to the end, by taps on a phone."""

import pytest
from playwright.async_api import expect

from bot.demo import club
from bot.demo.web import empty_server
from tests.browser.person import on_a_phone

pytestmark = pytest.mark.slow

PLAYERS = list(club.RATINGS)[:8]


async def join(person, names, channel="league"):
    """The first on the screen, and the others off it."""
    server, (first, *others) = person.scene.server, names
    for name in others:
        await server.member(name).slash(server.guild.channels[channel], "register")
    await person.view_as(first)
    await person.open(f"#{channel}")
    await person.use("join")


async def play(person, number=1):
    """Off the screen. The higher rated wins, and both say so."""
    server, league = person.scene.server, await person.league(number)
    for game in league.open_games():
        names = sorted(map(league.name, game.sides), key=PLAYERS.index)
        for name, result, score in zip(names, ("win", "loss"), ("2-0", "0-2"), strict=True):
            scored = {"score": score} if league.settings.require_score else {}
            await server.run(server.member(name), "report", result=result, league=league.home.name, **scored)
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


async def test_a_weekly_chess_season_in_two_divisions_goes_on_to_the_next(chromium):
    async with on_a_phone(empty_server) as person:
        for level, (name, channel) in enumerate((("Premier", "league"), ("Second", "league-2")), 1):
            await person.open(f"#{channel}")
            await person.run("/league create", name)
            await person.use("choose", menu="game", choice="chess")
            await person.use("choose", menu="pace", choice="weekly")
            await person.fill_in("days", timezone="New York", rounds="2")
            await person.fill_in(
                "teams", series="Club", division=str(level), promote="1" if level > 1 else ""
            )
        await join(person, PLAYERS[:4])
        await join(person, PLAYERS[4:], "league-2")
        await person.view_as("Morgan")
        await open_the_panel(person)
        for does in ("divisions", "pair_all", "publish_all"):
            await person.use(does)
        for week in range(2):
            await play(person, 1)
            await play(person, 2)
            if not week:
                await person.move_clock("A week on")
        await open_the_panel(person)
        for does in ("next_season", "open_season"):
            await person.use(does)
        await person.view_as("Elif")  # who won the second division
        await person.open("#league")
        await person.find_pin()
        await person.use("join")
        top = await person.league(3)
        assert {top.people[it].name for it in top.invitations.ratings} == {"Amara", "Bruno", "Chiyo", "Elif"}
        assert [top.name(it) for it in top.entries] == ["Elif"] and person.commands == 2


async def test_a_card_evening_with_deck_lists_ends_in_double_elimination(chromium):
    async with on_a_phone(empty_server) as person:
        await person.run("/league create", "Friday Night")
        await person.use("choose", menu="game", choice="magic")
        await person.use("choose", menu="format", choice="swiss/4/double")
        await person.use("choose", menu="pace", choice="evening")
        await person.fill_in("rules", tick="opponents")
        await person.use("set_up_done")
        await join(person, PLAYERS[:4])
        await person.use("my_deck")
        await person.submit({"The list": "4 Lightning Bolt\n20 Mountain"})
        await person.view_as("Morgan")
        await open_the_panel(person)
        await publish(person)

        await person.view_as("Amara")
        await person.use("match")
        await person.use("ask_result")
        await person.submit({"The score": "2-0"}, tick="win")
        await play(person)
        await person.move_clock("20 minutes on")  # the next round comes out by itself
        await play(person)
        await open_the_panel(person)
        await person.use("cut")
        while not (await person.league()).played_out:
            await person.move_clock("20 minutes on")
            await play(person)
        await open_the_panel(person)
        await person.use("ask_end")
        league = await person.league()
        assert (len(league.games), person.commands) == (4 + 6, 1)
        await expect(person.message("has ended")).to_contain_text("Amara")


async def test_a_team_league_is_dealt_played_and_won(chromium):
    async with on_a_phone(empty_server) as person:
        await person.run("/league create", "Team Cup")
        await person.use("choose", menu="game", choice="chess")
        await person.fill_in("teams", boards="2")
        await person.use("set_up_done")
        await join(person, PLAYERS)
        await person.view_as("Morgan")
        await open_the_panel(person)
        await person.use("/mod balance")
        await person.submit()
        await person.use("make_teams")
        await run_by_hand(person, rounds=2)
        league = await person.league()
        assert (len(league.teams), len(league.matches), len(league.games), person.commands) == (4, 4, 8, 1)
        await expect(person.message("Final standings")).to_contain_text("MP")
