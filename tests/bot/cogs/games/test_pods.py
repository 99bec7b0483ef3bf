"""Tables of several players, through the bot."""

import pytest

from bot.demo.controls import controls
from core.league.settings import DAY
from tests.support.forms import send
from tests.support.league import NAMES, posts_in
from tests.support.reading import offered, reply, text

GRID = [f"Driver {number:02}" for number in range(1, 21)]


async def seated(club, players=8, preset="board-game", **settings):
    """Ann, Bob, Cat and Dan have table 1."""
    await club.open(players, preset=preset, seeding="entry", **settings)
    await club.press("Morgan", "publish", await club.mod("round pair"))


async def taps(club, who, card, *labels):
    for label in labels:
        card = await next(it for it in controls(reply(card)) if it.label.startswith(label)).use(club[who])
    return card


def thread_of(club, who):
    return next(it for it in reversed(club.channel.threads) if who in it.name)


async def test_set_up_offers_it_as_a_kind_of_game_with_an_example(club):
    card = await club.mod("league create", name="Winter")
    assert "tables" not in [it.arguments.get("part") for it in controls(reply(card))]
    card = await club.press("Morgan", "choose", card, menu="format", choice="round-robin/off")
    card = await club.press("Morgan", "choose", card, menu="game", choice="commander")
    assert "Ana wins her table, and gets 5. In a draw, each gets 1." in text(card)
    card = await club.press("Morgan", "choose", card, menu="pace", choice="weekly")
    form = await club.press("Morgan", "ask_part", card, part="tables")
    card = await send(club.moderator, form, table_size="3-5", place_points="4 3 2 1")
    assert "Bo and Cy 2.5 each" in text(card) and "share its points" in await club.rules()


async def test_a_table_has_a_thread_and_an_order_is_given_by_taps(club):
    await seated(club)
    assert len(club.pinged(club.announced(1)[0])) == 8 and len(club.channel.threads) == 2
    card = posts_in(thread_of(club, "Ann"))[0]
    await taps(club, "Ann", card, "Report", "Cat", "Bob", "Back", "Ann", "Next is level", "Bob", "Dan")
    asked = posts_in(thread_of(club, "Ann"))[-1]
    assert "Ann reports: **1 Cat · 2 Ann = Bob · 4 Dan**" in asked.content and len(club.pinged(asked)) == 3
    await club.press("Dan", "pod_confirm")
    assert list((await club.points()).items())[:4] == [("Cat", 4), ("Ann", 2.5), ("Bob", 2.5), ("Dan", 1)]


async def test_a_grid_of_twenty_is_given_by_taps_too(club):
    await seated(club, GRID, "race")
    await taps(club, GRID[0], await club.do(GRID[0], "match"), "Report", *GRID[:1:-1], "The rest did not")
    await club.wait(DAY + 1)
    assert (await club.points())[GRID[-1]] == 25
    assert "did not finish" in text(await club.do(GRID[0], "player"))


async def test_where_the_winner_takes_all_one_tap_or_report_says_it(club):
    await seated(club, preset="commander")
    await taps(club, "Ann", await club.do("Ann", "match"), "Report", "Bob")
    await club.do("Bob", "report", result="win")
    assert (await club.points())["Bob"] == 5


async def test_a_moderator_rules_on_a_dispute_marks_an_absence_corrects_and_undoes(club):
    await seated(club)
    await taps(club, "Ann", await club.do("Ann", "match"), "Report", "Ann", "The rest")
    await send(club["Bob"], await club.press("Bob", "ask_pod_dispute"), reason="I came second")
    card = await taps(club, "Morgan", await club.mod("league panel"), "Rule on 1 table")
    assert "I came second" in text(card)
    await taps(club, "Morgan", card, "Dan was absent", "Open tables", "Give the order", "Ann", "Bob", "Cat")
    asked = await club.mod("mod placing", order="cat, ann = bob")
    assert "Correct this result?" in text(asked)
    await club.press("Morgan", "pod_correct", asked)
    assert (await club.points())["Cat"] == 4
    await club.undo()
    assert [(await club.points())[it] for it in NAMES[:4]] == [4, 3, 2, 0]


async def test_a_moderator_sees_both_reports_and_takes_one(club):
    await seated(club, preset="commander")
    for who in ("Ann", "Bob"):
        await club.do(who, "report", result="win")
    card = await club.mod("mod queue")
    assert "Ann reports: **Ann won**" in text(card) and "Bob reports otherwise: **Bob won**" in text(card)
    await taps(club, "Morgan", card, "Take the other")
    assert (await club.points())["Bob"] == 5


async def test_whoever_disputes_is_offered_to_give_their_own_order(club):
    await seated(club, preset="commander")
    await club.do("Ann", "report", result="win")
    card = await send(club["Bob"], await club.press("Bob", "ask_pod_dispute"), reason="Cat won")
    await taps(club, "Bob", card, "Report", "Cat")
    assert "Bob reports otherwise: **Cat won**" in text(await club.mod("mod queue"))


async def test_a_moderator_swaps_two_in_the_draft(club):
    await club.open(8, preset="commander", seeding="entry")
    await club.mod("round pair")
    assert "1. Dan, Cat, Bob, Hal" in text(await club.mod("round set", first="Ann", second="Hal"))


async def test_in_open_play_a_table_is_found_or_simply_reported(club):
    await club.open(8, preset="commander", format="open")
    await club.mod("round publish")
    for who in NAMES[:4]:
        answer = await club.press(who, "find_pod")
    assert "Your table" in text(answer) and len(club.pinged(club.said("Your table is full")[0])) == 4
    await taps(
        club, "Eve", await club.do("Eve", "match"), "Report a table", "Fay", "Eve", "Gus", "Send: Fay won"
    )
    for who in ("Fay", "Gus"):
        assert (await club.points())["Fay"] == 0
        await club.press(who, "pod_confirm")
    assert (await club.points())["Fay"] == 5 and len(club.channel.threads) == 2


@pytest.mark.parametrize("settings", [{"rounds": 1}, {"format": "open", "closes": "in 48 hours"}])
async def test_a_season_with_a_final_reaches_every_card_the_page_and_the_next_season(club, settings):
    await seated(club, cut_size=4, series="Club", **settings)
    for order in ("Ann, Bob, Cat, Dan", "Eve, Fay, Gus, Hal"):
        await club.mod("mod placing", order=order)
    await club.wait(3 * DAY)
    assert "through to the top 4" in text(await club.do("Bob", "match"))
    await club.mod("league cut", size=4)
    await club.mod("mod placing", order="Fay, Ann")
    assert "Fay: won the final" in text(await club.do("Fay", "why"))
    assert reply(await club.do("Fay", "player")).embeds and club.said("Final placing")[-1].attachments
    [page] = reply(await club.mod("league export", format="html")).attachments
    assert "3rd, at a table of 4" in (await page.read()).decode()
    await club.press("Morgan", "open_season", await club.mod("league next"))
    assert club.said("Fay\\W* wins") and (await club.league()).settings.has_pods


async def test_commands_for_two_sides_say_what_to_use_instead(club):
    await seated(club)
    for command, options in (
        ("schedule", {"when": "sat 19:00"}),
        ("noshow", {}),
        ("concede", {}),
        ("whatif", {}),
    ):
        assert "tables of several" in text(await club.do("Ann", command, **options))
    for command, options in (("result", {"result": "win"}), ("forfeit", {}), ("postpone", {})):
        assert "/mod placing" in text(await club.mod(f"mod {command}", player="Ann", **options))
    assert "/noshow" not in text(await club.do("Ann", "help"))
    assert "games of two" in text(await club.do("Ann", "ratings"))
    assert "ask_time" not in offered(await club.do("Ann", "match"))


async def test_an_erasure_takes_the_name_from_its_cards_and_threads(club):
    await seated(club)
    await club.mod("mod placing", order="Ann, Bob, Cat, Dan")
    await club.erase("Ann")
    assert not club.said("Ann") and not any("Ann" in it.name for it in club.channel.threads)


async def test_a_disputed_table_hears_of_a_new_report_and_of_one_that_went(club):
    await seated(club, 4, preset="commander")
    await send(club["Bob"], await club.press("Bob", "ask_pod_dispute"), reason="Dan never came")
    await taps(club, "Ann", await club.do("Ann", "match"), "Report", "Dan")
    news = posts_in(thread_of(club, "Ann"))[-1]
    assert "Ann reports: **Dan won" in news.content and len(club.pinged(news)) == 4
    assert "asked for another" in text(await taps(club, "Morgan", await club.mod("mod queue"), "Dan was"))
    news = posts_in(thread_of(club, "Ann"))[-1]
    assert "Report the result again" in news.content and len(club.pinged(news)) == 4
