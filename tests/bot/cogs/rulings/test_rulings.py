"""The queue, forfeits and postponed games."""

from fractions import Fraction

import pytest

from tests.support.points import HALF
from tests.support.reading import reply, text
from tests.support.tables import table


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
async def test_each_button_of_the_queue_rules_the_game_and_shows_the_next(club, label, points):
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


async def test_a_called_moderator_reads_the_reason_in_private_and_can_extend(club):
    await club.start()
    form = await club.press("Ann", "Call a moderator", await club.do("Ann", "match"))
    await club["Ann"].submit_modal(form, {"reason": "Ill this week"})
    [line] = club.said("needs a moderator")
    assert "Ill" not in text(line)
    card = await club.press("Morgan", "Rule on it", line)
    assert "Ill this week" in text(card)
    await club.press("Morgan", "Extend by 2 days", card)
    assert not club.said("needs a moderator") and club.said("You now have until")


async def test_a_postponed_game_is_a_draw_for_pairing_alone(club):
    await club.start(6, rounds=2)
    await club.press("Morgan", "Postpone", await club.mod("mod queue"))
    await club.play("Bob", "Eve")
    await club.play("Cat", "Fay")
    assert (await club.points())["Ann"] == 0
    assert "0.5" in reply(await club.mod("round pair")).content  # Ann and Dan are paired on half a point
    second = await club.next_round()
    assert ("Ann", "Dan") not in second
    await club.play_round(second, "draw")
    assert not club.said("Final standings")
    await club.play("Dan", "Ann")
    assert table(club.said("Final standings")[0])["Dan"]["Pts"] == Fraction(3, 2)


async def test_a_ruling_does_not_slip_onto_a_postponed_game(club):
    await club.start(rounds=2)
    await club.mod("mod postpone", player="Ann")
    await club.play("Bob", "Dan")
    await club.next_round()
    await club.mod("mod forfeit", player="Ann")
    assert "round option" in text(await club.mod("mod forfeit", player="Ann"))
