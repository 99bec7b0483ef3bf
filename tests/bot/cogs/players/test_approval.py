"""Sign-ups that wait for a moderator."""

from bot.demo.controls import find
from tests.support.reading import text


async def test_nobody_plays_until_a_moderator_answers(club):
    role, desk = club.guild.create_role("Referees"), club.guild.create_text_channel("desk")
    await club.open(2, approve_sign_ups="on", moderator_channel="desk", moderator_role="Referees")

    def cards():
        return [it for it in desk.history() if role.mention in it.content and find(it, "approve")]

    [seen] = cards()
    assert "with the moderators" in text(await club.do("Cat", "register"))
    assert "at least two" in text(await club.mod("round pair"))
    assert [it.id for it in cards()] == [seen.id]
    await club.press("Morgan", "decline", cards()[0], entry=3)
    await club.press("Morgan", "approve", cards()[0])
    assert list(await club.standings()) == ["Ann", "Bob"] and not cards()
    assert club.pings("Ann") and club.pings("Cat")
    assert "turned your sign-up down" in text(await club.do("Cat", "register"))


async def test_a_card_approves_only_those_it_shows_and_seats_still_run_out(club):
    await club.open(3, approve_sign_ups="on", player_cap=2)
    card = await club.press("Morgan", "applications", await club.mod("league panel"))
    await club.do("Dan", "register")
    await club.press("Morgan", "approve", card)
    assert list(await club.standings()) == ["Ann", "Bob"]
    assert "waitlist" in text(await club.do("Cat", "match"))
    assert "with the moderators" in text(await club.do("Dan", "match"))


async def test_leaving_and_coming_back_does_not_get_round_it(club):
    await club.open(1, approve_sign_ups="on")
    await club.press("Ann", "take_back", await club.do("Ann", "drop"))
    await club.do("Ann", "drop")
    await club.do("Ann", "register")
    assert "at least two" in text(await club.mod("round pair")) and "Ann" not in text(
        await club.mod("standings")
    )
