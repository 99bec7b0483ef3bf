"""What a member gave in one server is shown in another only once they have taken part there."""

import pytest

from tests.bot.cogs.sites.test_linking import linked, prove
from tests.support.archive import bring_in
from tests.support.reading import text
from tests.support.visitors import another_server


@pytest.fixture
async def away(sim, club, lichess):
    """Ann, who is a member of it, has given a flagged account and a time zone in the first server."""
    await club.open(2, site="lichess")
    await prove(club, lichess, "Ann", "Hidden_Queen", tosViolation=True)
    await club.next_round()
    await club.do("Ann", "schedule", when="sat 7pm", timezone="Asia/Tokyo")
    other = await another_server(sim, club, "Ann")
    return await other.open(["Bob"], site="lichess")


async def added(away):
    await away.mod("mod add", member=away["Ann"])


async def tied_to_a_guest(away):
    await away.mod("mod add", name="Ann")
    await away.mod("mod link", player="Ann", member=away["Ann"])


async def on_a_roster(away):
    await bring_in(away, f"Name,Discord\nAnn,{away['Ann'].id}\n".encode())


async def accounts_list(away):
    return text(await away.press_id("Morgan", f"rk:site_accounts:{(await away.league()).id}"))


@pytest.mark.parametrize("put_in", [added, tied_to_a_guest, on_a_roster])
async def test_being_put_in_a_league_shows_nothing_until_they_act(away, put_in):
    await put_in(away)
    await away.next_round()
    seen = [await accounts_list(away), text(await away.do("Bob", "schedule", when="sat 7pm", timezone="UTC"))]
    seen += map(text, away.messages())
    assert not [word for word in ("Hidden", "flagged", "Tokyo") if word in "".join(seen)]

    await away.press("Ann", "accept")
    assert "Queen, ⚠️ flagged" in await accounts_list(away)
    assert "Tokyo" in text(await away.do("Bob", "schedule", when="sun 7pm"))


async def test_naming_their_account_is_enough(away):
    await added(away)
    await away.do("Ann", "link", site="lichess", username="hidden_queen")
    assert await linked(away, "Ann") == "Hidden_Queen"


async def test_leaving_or_declining_an_invitation_is_not_taking_part(away):
    await added(away)
    await away.do("Ann", "drop")
    await added(away)
    await away.next_round()
    await away.mod("mod result", player="Ann", result="win")
    await away.press("Morgan", "open_season", await away.mod("league next"))
    await away.press("Ann", "not_in")
    await added(away)
    assert await linked(away, "Ann") == ""


async def test_vouching_tells_a_moderator_nothing_whatever_they_guess(away, lichess):
    lichess.add_user("Other")
    right, wrong = [
        text(await away.mod("link", site="lichess", username=guess, member=away["Ann"]))
        for guess in ("Hidden_Queen", "Other")
    ]
    assert right == wrong and "Only Ann can link" in right


async def test_a_league_that_they_never_joined_cannot_hold_on_to_their_link(club, away):
    await away.set(require_link="on")
    await added(away)
    shown = await club.do("Ann", "link", site="lichess", username="Hidden_Queen")
    assert "no longer linked" in text(await club.press("Ann", "unlink", shown))
