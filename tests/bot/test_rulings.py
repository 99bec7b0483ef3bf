from fractions import Fraction

import pytest

from tests.support.league import reply, text

HALF = Fraction(1, 2)


@pytest.mark.parametrize(
    ("label", "points"),
    [
        ("Ann wins", (1, 0)),
        ("Cat wins", (0, 1)),
        ("Draw", (HALF, HALF)),
        ("Ann forfeits", (0, 1)),
        ("Cat forfeits", (1, 0)),
        ("Both forfeit", (0, 0)),
        ("Unplayed draw", (HALF, HALF)),
        ("½ to Ann", (HALF, 0)),
        ("½ to Cat", (0, HALF)),
    ],
)
async def test_each_button_of_the_queue(club, label, points):
    await club.start()
    after = await club.press("Morgan", label, await club.mod("mod queue"))
    scored = await club.points()
    assert (scored["Ann"], scored["Cat"]) == points
    assert "Bob vs Dan" in text(after)
    assert club.pings("Ann")[-1].id == club.pings("Cat")[-1].id == club.messages()[-1].id


async def test_disputes_come_first_and_any_game_can_be_picked(club):
    await club.start()
    await club.do("Bob", "report", result="win")
    await club.dispute("Dan")
    queue = reply(await club.mod("mod queue"))
    assert "Bob vs Dan" in queue.embeds[0].title
    assert "Ann vs Cat" in reply(await club.moderator.select(queue, ["1"])).embeds[0].title


async def test_forfeit_names_the_loser(club):
    await club.start()
    assert "Cat wins by forfeit" in text(await club.mod("mod forfeit", player="Ann"))
    assert "both forfeit" in text(await club.mod("mod forfeit", player="Dan", both=True))
    assert "Nothing blocks" in text(await club.mod("mod queue"))


async def test_a_forfeit_is_no_meeting(club):
    await club.start(2, rounds=2)
    await club.mod("mod forfeit", player="Ann")
    assert "rematch" not in text(await club.mod("round pair"))


async def test_a_stale_ruling_button_overturns_nothing(club):
    await club.start()
    queue = await club.mod("mod queue")
    await club.play("Ann", "Cat")
    assert "already decided" in text(await club.press("Morgan", "Cat wins", queue))


async def test_naming_a_role_is_enough_to_moderate(club):
    role = club.guild.create_role("Referees")
    club.member("Ref", roles=[role])
    await club.start()
    assert "Only moderators" in text(await club.do("Ref", "mod queue"))
    await club.set(moderator_role="@referees")
    await club.press("Ref", "Ann wins", await club.do("Ref", "mod queue"))
    assert (await club.points())["Ann"] == 1
