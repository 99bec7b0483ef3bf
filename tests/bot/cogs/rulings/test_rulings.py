"""The queue, forfeits and postponed games."""

from fractions import Fraction

import pytest

from bot.demo.controls import find
from core.league.settings import DAY
from tests.support.points import HALF
from tests.support.reading import doing, offered, reply, suggested, text
from tests.support.tables import table
from tests.support.times import START


@pytest.mark.parametrize(
    ("player", "verdict", "points"),
    [
        ("Ann", "win", (1, 0)),
        ("Cat", "win", (0, 1)),
        ("Ann", "draw", (HALF, HALF)),
        ("Ann", "forfeit-loss", (0, 1)),
        ("Cat", "forfeit-loss", (1, 0)),
        ("Ann", "double-forfeit", (0, 0)),
        ("Ann", "unplayed-draw", (HALF, HALF)),
        ("Ann", "half-point", (HALF, 0)),
        ("Cat", "half-point", (0, HALF)),
    ],
)
async def test_each_ruling_of_the_queue_decides_the_game_and_leads_to_the_next(club, player, verdict, points):
    await club.start()
    card = await club.mod("mod queue")
    label = find(reply(card), "rule", entry=await club.entry(player), verdict=verdict).label
    assert [it for it in ("Ann", "Cat") if it in label] == [player] * (points[0] != points[1])
    after = await club.rule(player, verdict, card)
    scored = await club.points()
    assert (scored["Ann"], scored["Cat"]) == points
    assert await club.game_on(await club.press("Morgan", "queue", after)) == (1, "Bob", "Dan")
    assert club.pings("Ann")[-1].id == club.pings("Cat")[-1].id == club.messages()[-1].id


async def test_disputes_come_first_and_any_game_can_be_picked(club):
    await club.start()
    await club.do("Bob", "report", result="win")
    await club.dispute("Dan")
    queue = reply(await club.mod("mod queue"))
    assert "Bob vs Dan" in queue.embeds[0].title
    assert "Ann vs Cat" in reply(await club.press("Morgan", "queue", queue, focus=1)).embeds[0].title


async def test_forfeit_names_the_loser(club):
    await club.start()
    assert "Cat wins by forfeit" in text(await club.mod("mod forfeit", player="Ann"))
    assert "both forfeit" in text(await club.mod("mod forfeit", player="Dan", both=True))
    assert "rule" not in offered(await club.mod("mod queue"))


async def test_a_forfeit_is_no_meeting(club):
    await club.start(2, rounds=2)
    await club.mod("mod forfeit", player="Ann")
    assert "rematch" not in text(await club.mod("round pair"))


async def test_a_stale_ruling_button_overturns_nothing(club):
    await club.start()
    queue = await club.mod("mod queue")
    await club.play("Ann", "Cat")
    assert "already decided" in text(await club.rule("Cat", "win", queue))


async def test_a_called_moderator_reads_the_reason_in_private_and_can_extend(club):
    await club.start()
    form = await club.from_match("Ann", "ask_call")
    await club["Ann"].submit_modal(form, {"reason": "Ill this week"})
    [line] = club.offering("queue")
    assert "Ill" not in text(line)
    card = await club.press("Morgan", "queue", line)
    assert "Ill this week" in text(card)
    await club.press("Morgan", "extend", card)
    assert not club.offering("queue") and f"<t:{START + 9 * DAY}:" in text(club.pings("Ann")[-1])


async def test_a_postponed_game_is_a_draw_for_pairing_alone(club):
    await club.start(6, rounds=2)
    await club.press("Morgan", "postpone", await club.mod("mod queue"))
    await club.play("Bob", "Eve")
    await club.play("Cat", "Fay")
    assert (await club.points())["Ann"] == 0
    assert "0.5" in reply(await club.mod("round pair")).content  # Ann and Dan are paired on half a point
    second = await club.next_round()
    assert ("Ann", "Dan") not in second
    await club.play_round(second, "draw")
    assert not club.said("Final standings")
    await club.play("Dan", "Ann", game="round 1")
    assert table(club.said("Final standings")[0])["Dan"]["Pts"] == Fraction(3, 2)


async def test_a_ruling_does_not_slip_onto_a_postponed_game(club):
    await club.start(rounds=2)
    await club.mod("mod postpone", player="Ann")
    await club.play("Bob", "Dan")
    await club.next_round()
    await club.mod("mod forfeit", player="Ann")
    assert "round option" in text(await club.mod("mod forfeit", player="Ann"))


async def test_a_disputes_card_offers_each_version_and_asking_for_evidence_but_no_extension(club):
    await club.start()
    await club.do("Ann", "report", result="win", score="2-1")
    await club.report("Cat", "win", await club.dispute("Cat"))
    card = await club.mod("mod queue")
    anns, cats = doing(card, "uphold")
    assert "Ann" in anns.label and "2-1" in anns.label and "Cat" in cats.label
    assert suggested(card).does == "want_evidence" and "extend" not in offered(card)
    await club.follow_suggestion(card)
    assert len(club.pinged(club.card_for(club["Cat"], "ask_evidence"))) == 2
    await club["Cat"].submit_modal(await club.press("Cat", "ask_evidence"), {"evidence": "lichess.org/abcd"})
    card = await club.mod("mod queue")
    assert "lichess.org/abcd" in text(card) and suggested(card).custom_id == cats.custom_id
    await club.follow_suggestion(card)
    assert (await club.points())["Cat"] == 1
