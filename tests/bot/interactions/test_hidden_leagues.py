"""Nobody joins, reads or is offered what they cannot see."""

import discord
import pytest

from tests.support.reading import text
from tests.support.tables import table


@pytest.fixture
async def lobby(club):
    """Winter, with Ann and Bob, is in a channel that Zed cannot see."""
    public = club.channel
    hidden = {club["Zed"]: discord.PermissionOverwrite(view_channel=False)}
    club.channel = club.guild.create_text_channel("secret", overwrites=hidden)
    await club.open(2)
    return public


async def test_an_outsider_cannot_join_read_or_list_it(club, lobby):
    zed = club["Zed"]
    for command in ("register", "standings", "pairings", "rules"):
        for options in ({}, {"league": "league:1"}, {"league": "Winter"}):
            assert "no league" in text(await zed.slash(lobby, command, **options))
    assert "Winter" not in text(await zed.slash(lobby, "league list"))
    assert not await zed.autocomplete(lobby, "register", "league", "")
    assert not await zed.autocomplete(lobby, "player", "player", "")
    offered = await zed.autocomplete(lobby, "league set", "value", "", setting="channel")
    assert [it["name"] for it in offered] == ["off", "#league"]
    assert list(await club.standings()) == ["Ann", "Bob"]


async def test_a_button_left_in_a_public_channel_lets_nobody_in(club):
    hidden = {club["Zed"]: discord.PermissionOverwrite(view_channel=False)}
    club.guild.create_text_channel("secret", overwrites=hidden)
    await club.open(2)
    await club.set(channel="secret")
    assert "cannot see" in text(await club.press_id("Zed", f"rk:join:{(await club.league()).id}"))


async def test_join_from_anywhere_allows_joining_and_only_then_reading(club, lobby):
    zed = club["Zed"]
    await club.set(join_from_anywhere="on")
    assert "no league" in text(await zed.slash(lobby, "standings"))
    [choice] = await zed.autocomplete(lobby, "register", "league", "")
    assert "secret" not in choice["name"]
    assert "You are in" in text(await zed.slash(lobby, "register", league=choice["name"]))
    assert "Zed" in table(await zed.slash(lobby, "standings"))


async def test_whoever_is_added_or_invited_gets_in(club, lobby):
    zed = club["Zed"]
    await club.mod("mod add", member=zed)
    assert "Zed" in table(await zed.slash(lobby, "standings"))
    await club.set(join_from_anywhere="on")
    await club.press("Morgan", "end", await club.mod("league end"))
    await club.mod("league create", name="Spring", like="Winter")
    assert "no league called" in text(await zed.slash(lobby, "register", league="Spring"))
    await club.press("Morgan", "end", await club.mod("league end"))
    await club.mod("league create", name="Summer", like="Winter", invite=True)
    assert "You are in Summer" in text(await zed.slash(lobby, "register"))


async def test_a_command_loads_no_hidden_league_that_it_is_not_about(sim, club, lobby, monkeypatch):
    secret, zed = club.channel, club["Zed"]
    await club.mod("mod add", member=zed)
    await club.press("Morgan", "end", await club.mod("league end"))
    await club.mod("league create", name="Spring")
    club.channel = lobby
    await club.mod("league create", name="Open")
    winter, spring, public = 1, 2, 3
    loaded, load = set(), sim.bot.service.league

    async def spy(league):
        loaded.add(league)
        return await load(league)

    monkeypatch.setattr(sim.bot.service, "league", spy)
    assert "You are in" in text(await zed.slash(lobby, "register"))
    assert "Open" in text(await zed.slash(club.guild.create_text_channel("chat"), "rules"))
    assert loaded == {public}
    assert "Winter" in text(await zed.slash(lobby, "league list"))
    assert loaded == {public, winter}
    assert "Spring" in text(await club["Ann"].slash(secret, "rules")) and spring in loaded


async def test_a_channel_that_the_bot_cannot_see_is_not_named(club):
    await club.open(2)
    await club.show_bot(club.channel, visible=False)
    [choice] = await club["Ann"].autocomplete(club.channel, "standings", "league", "")
    assert choice["name"] == "Winter (private)"
