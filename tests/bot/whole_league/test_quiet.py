"""What the league's channel is spared, and commands that can be tapped."""

import re

from bot.demo.controls import controls, find
from core.league.settings import HOUR
from tests.support.forms import send
from tests.support.league import posts_in
from tests.support.reading import offered, reply, text

MANY = [f"P{number}" for number in range(16)]


async def test_set_up_offers_a_channel_for_the_games_which_leaves_only_the_pairings(club):
    games = club.guild.create_text_channel("games")
    card = await club.mod("league create", name="Winter")
    await send(
        club.moderator, await club.press("Morgan", "ask_part", card, part="moderators"), games_channel=games
    )
    for who in MANY[:8]:
        await club.do(who, "register")
    await club.next_round()
    assert len(games.threads) == 4 and not club.channel.threads


async def test_approvals_one_by_one_are_gathered_and_everybody_is_pinged_once(club):
    await club.open(MANY, approve_sign_ups="on")
    for _ in MANY:
        card = await club.press("Morgan", "applications", await club.mod("league panel"))
        await next(it for it in controls(reply(card)) if it.option).use(club.moderator)
    await club.wait(HOUR)
    news = club.said("you have a seat")
    assert len(news) == 2
    assert sorted(account for it in news for account in club.pinged(it)) == [club[who].id for who in MANY]


async def test_joining_teams_happens_in_one_thread(club):
    await club.open(MANY[:9], boards=4)
    await club.do("P0", "team create", name="Reds")
    before = len(posts_in(club.channel))
    for who in MANY[1:9]:
        await club.do(who, "team join", team="Reds")
        await club.press("P0", "answer_request")
    [thread] = club.channel.threads
    assert len(posts_in(club.channel)) == before and len(posts_in(thread)) == 16
    assert club["P8"].id in club.pinged(posts_in(thread)[-1])


async def test_pairing_by_hand_in_a_weekly_league_shows_the_draft_once(club):
    await club.open(rounds=3, deadline="Sunday", auto_advance="Monday 12:00")
    await club.play_round(await club.next_round())
    assert "It goes out" in text(await club.mod("round pair")) and not club.said("The draft of")


async def test_a_command_that_a_card_names_can_be_tapped(sim, club):
    await club.open()
    ids = {it.name: it.id for it in await sim.bot.tree.fetch_commands()}
    shown = reply(await club.do("Ann", "help")).embeds[0].description
    assert f"</match:{ids['match']}> shows" in shown and "`/calc`" in shown  # a group is no command
    refused = reply(await club.mod("round discard")).content
    assert f"</round pair:{ids['round']}>" in refused


async def test_a_name_that_looks_like_a_command_stays_a_name(club):
    await club.start(["/drop", "Bob"])
    await club.do("/drop", "report", result="win")
    for shown in (*club.messages(), reply(await club.do("Bob", "match")), reply(await club.mod("mod log"))):
        assert not re.search("</drop", shown.content + "".join(it.description for it in shown.embeds))


async def test_an_answer_to_a_tap_offers_a_button_for_the_command_that_it_names(club):
    await club.start()
    await club.do("Ann", "schedule", when="sat 19:00", timezone="UTC")
    stale = find(club.offering("accept")[0], "accept").custom_id
    await club.do("Ann", "schedule", when="sun 19:00")
    assert offered(await club.press_id("Cat", stale)) == ["match"]
