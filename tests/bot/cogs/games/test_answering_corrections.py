"""Answering a correction, and the day that players have for one. Ann plays Cat."""

import pytest

from core.league.settings import DAY
from tests.support.reading import text
from tests.support.times import START


async def correct_an_unanswered_win(club, **correction):
    """Returns Cat's card from before it stood."""
    await club.start(rounds=3)
    await club.do("Ann", "report", result="win", score="2-1")
    stale = await club.do("Cat", "match")
    await club.wait(DAY)
    form = await club.from_match("Ann", "ask_amend")
    await club["Ann"].submit_modal(form, correction or {"verdict": "loss"})
    return stale


@pytest.mark.parametrize("way", ["button", "command", "form"])
async def test_the_opponent_can_agree_to_a_correction_of_a_result_that_stood_unanswered(club, way):
    await correct_an_unanswered_win(club)
    card = await club.do("Cat", "match")
    assert "answer a correction" in text(card)
    if way == "button":
        await club.press("Cat", "answer_amend", card, agreed=1)
    elif way == "command":
        await club.do("Cat", "report", result="win")
    else:
        await club["Cat"].submit_modal(await club.press("Cat", "ask_amend", card), {"verdict": "win"})
    points = await club.points()
    assert (points["Ann"], points["Cat"]) == (0, 1) and not (await club.league()).games[1].dispute


async def test_standing_by_the_first_report_does_not_make_the_correction_vanish(club):
    stale = await correct_an_unanswered_win(club)
    assert "correction" in text(await club.press("Cat", "confirm", stale))
    assert "Cat disagrees" in text(await club.do("Cat", "report", result="loss"))
    assert "the result is wrong" in text(await club.mod("mod queue"))


async def test_a_correction_of_the_score_is_answered_with_a_score(club):
    await correct_an_unanswered_win(club, verdict="win", score="2-0")
    assert "only the score" in text(await club.do("Cat", "report", result="loss"))
    assert "Ann beat Cat 2-0" in text(await club.do("Cat", "report", result="loss", score="0-2"))
    assert (await club.league()).games[1].amendment is None


async def test_both_are_told_how_long_they_can_correct_it_themselves(club):
    await club.start(rounds=3)
    await club.do("Ann", "report", result="win")
    confirmed, until = await club.press("Cat", "confirm"), f"correct it until <t:{START + DAY}:"
    assert until in text(confirmed) and until in text(await club.do("Ann", "match")) and club.said(until)
    await club.wait(DAY)
    assert "correct it until" not in text(await club.do("Ann", "match"))
    form = await club.from_match("Cat", "ask_amend")
    assert "A moderator will rule" in str(form.modal)
    assert "have a day" in text(await club["Cat"].submit_modal(form, {"verdict": "win"}))


async def test_no_day_is_promised_for_a_result_that_only_a_moderator_can_correct(club):
    await club.start(rounds=1)
    await club.play("Ann", "Cat")
    assert "correct it until" not in text(await club.do("Ann", "match"))
