"""Which league a command means."""

from tests.support.reading import text
from tests.support.tables import table


async def test_each_channel_has_its_own_league(club):
    await club.open(2)
    other, lobby = (club.guild.create_text_channel(name) for name in ("blitz", "lobby"))
    await club.moderator.slash(other, "league create", name="Blitz")
    await club["Cat"].slash(other, "register")
    assert "already runs" in text(await club.mod("league create", name="Again"))
    assert "Blitz" in text(await club.mod("league list")) and "Winter" in text(await club.mod("league list"))

    assert list(table(await club["Cat"].slash(lobby, "standings"))) == ["Cat"]
    assert "Which league" in text(await club["Zed"].slash(lobby, "standings"))
    [choice] = await club["Zed"].autocomplete(lobby, "standings", "league", "win")
    assert list(table(await club["Zed"].slash(lobby, "standings", league=choice["value"]))) == ["Ann", "Bob"]


async def test_of_two_leagues_with_one_name_the_channels_own_is_meant(club):
    await club.open(2)
    other = club.guild.create_text_channel("other")
    await club.moderator.slash(other, "league create", name="Winter")
    assert "Nobody has joined" in text(await club["Ann"].slash(other, "standings", league="winter"))
