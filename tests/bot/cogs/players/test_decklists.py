"""Deck lists."""

import json

import pytest

from bot.demo.controls import controls
from tests.support.forms import send
from tests.support.reading import reply, text


async def hand_in(club, who, words):
    opened = await club.press(who, "my_deck", club.channel.pinned_messages()[0])
    return await send(club[who], opened, text=words) if opened.modal else opened


async def open_deck(club, who, whose):
    return await club.press_id(who, f"rk:deck:1:{await club.entry(whose)}")


async def look(club, who, whose):
    return text(await open_deck(club, who, whose))


async def test_a_league_without_them_shows_none_of_it(club):
    await club.start()
    cards = [*club.messages(), reply(await club.do("Ann", "match")), reply(await club.mod("league panel"))]
    assert not [it.does for card in cards for it in controls(card) if "deck" in it.does]


async def test_a_list_can_be_replaced_until_round_1_and_moderators_see_who_has_none(club):
    desk = club.guild.create_text_channel("desk")
    await club.open(3, decklists="hidden", moderator_channel="desk")
    await hand_in(club, "Ann", "4 Bolt")
    await hand_in(club, "Ann", "4 *Shock* @everyone\n\n2 Opt")
    assert "Bob and Cat" in text(desk.pinned_messages()[0])
    await club.next_round()
    assert "locked" in text(await hand_in(club, "Ann", "4 Bolt"))
    assert "4 \\*Shock\\* @\u200beveryone\n\n2 Opt" in await look(club, "Morgan", "Ann")
    assert "<https://example.org/deck/1>" in text(await hand_in(club, "Bob", "example.org/deck/1"))
    await send(
        club.moderator,
        await club.press("Morgan", "ask_deck_for", await open_deck(club, "Morgan", "Ann")),
        text="4 Bolt",
    )
    assert "Bolt" in await look(club, "Ann", "Ann")


@pytest.mark.parametrize(
    ("shown", "readers"), [("hidden", []), ("opponents", ["Cat"]), ("open", ["Bob", "Cat", "Zed"])]
)
async def test_who_sees_a_list(club, shown, readers):
    await club.open(decklists=shown)
    for name in ("Ann", "Bob", "Cat"):
        await hand_in(club, name, f"Deck of {name}")

    async def seeing():
        return [it for it in ("Bob", "Cat", "Dan", "Zed") if "Deck of Ann" in await look(club, it, "Ann")]

    assert not await seeing()
    await club.next_round()
    assert await seeing() == readers  # Dan could still choose his deck by it


async def test_lists_are_exported_and_erased(sim, club):
    await club.open(2, decklists="open")
    await hand_in(club, "Ann", "=1+1\n4 Bolt")

    async def exported(kind):
        with sim.env.time_context():
            return await reply(await club.mod("league export", format=kind)).attachments[-1].read()

    assert json.loads(await exported("json"))["players"][0]["decklist"] == "=1+1\n4 Bolt"
    assert b'"\'=1+1\n4 Bolt"' in await exported("csv")
    await club.erase("Ann")
    assert b"Bolt" not in await exported("json")


async def test_a_player_without_a_list_is_asked_for_one(club):
    await club.open(1, decklists="opponents")
    assert "hand in your deck list" in text(await club.do("Bob", "register"))
    await club.next_round()
    assert (await club.press("Bob", "my_deck", await open_deck(club, "Bob", "Ann"))).modal
