"""A game's link, wherever its result is shown. Ann plays Cat."""

import pytest

from core.league.settings import DAY
from tests.support.archive import bring_in
from tests.support.reading import reply, text

BARE, LINK = "lichess.org/ab_cd_12", "https://lichess.org/ab_cd_12"


async def exported(club, kind):
    return [await it.read() for it in reply(await club.mod("league export", format=kind)).attachments]


@pytest.mark.slow
async def test_a_confirmed_games_link_is_in_every_place_and_survives_an_import(club):
    await club.start()
    await club.do("Ann", "report", result="win", evidence=BARE)
    assert LINK in text(await club.press("Cat", "confirm"))
    assert club.said(f"(?s)Confirmed.*{LINK}")
    assert LINK in text(await club.do("Cat", "match"))
    assert LINK in text(await club.do("Bob", "player", player="Cat"))
    assert LINK in text(await club.mod("mod log"))
    assert any(LINK.encode() in data for data in await exported(club, "csv"))
    [data] = await exported(club, "json")
    await club.press("Morgan", "end", await club.mod("league end"))
    await bring_in(club, data)
    assert LINK in text(await club.do("Bob", "player", player="Ann"))


async def test_a_dispute_whose_link_lacks_https_reaches_the_moderators(club):
    await club.start()
    await club.do("Ann", "report", result="win")
    await club.dispute("Cat", evidence=BARE)
    await club.wait(2 * DAY)
    assert (await club.points())["Ann"] == 0
    assert LINK in text(await club.mod("mod queue")) and LINK in text(await club.mod("mod log"))


async def test_one_players_long_evidence_does_not_hide_the_others(club):
    await club.start()
    shots = " ".join(f"https://cdn.discordapp.com/attachments/{digit * 200}/game.png" for digit in "12")
    await club.do("Ann", "report", result="win", evidence=shots)
    await club.do("Cat", "report", result="loss", evidence=f"game three: {LINK}")
    assert LINK in text(await club.do("Bob", "player", player="Cat"))


@pytest.mark.slow
@pytest.mark.parametrize("letter", ["_", "🎲"])
async def test_the_longest_names_and_evidence_fit_discords_limits(club, letter):
    """The fixture checks every request against them."""
    await club.open(0)
    for who in ("Ann", "Cat"):
        await club.do(who, "register", name=who + letter * 61)
    await club.next_round()
    link = "https://a.bc/" + letter * 487
    await club.do("Ann", "report", result="win", evidence=link[:240])
    await club.dispute("Cat", letter * 250, evidence=link[:150])
    answers = [
        await club.do("Cat", "report", result="win", evidence=link),
        await club.mod("mod queue"),
        await club.mod("mod result", player="#1", result="draw", reason=letter * 500),
        await club.do("Ann", "report", result="draw", evidence=f"{letter} " * 250),
        await club.do("Ann", "match"),
        await club.do("Ann", "player", player="#1"),
        await club.mod("mod log"),
        await club.undo(),
    ]
    assert not any("went wrong" in text(it) for it in answers)
