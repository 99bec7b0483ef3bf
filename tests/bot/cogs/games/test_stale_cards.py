"""Cards that have been overtaken say so, and their buttons do nothing unsaid."""

import pytest

from core.league.settings import DAY, HOUR
from tests.support.reading import offered, text


async def test_a_claim_prompt_is_for_its_player_and_goes_when_the_opponent_answers(club):
    await club.start(2)
    await club.do("Ann", "noshow")
    await club.wait(4 * DAY)
    (prompt,) = club.said("you can now claim")
    assert "That button is for Ann" in text(await club.press("Bob", "claim", prompt))
    await club.do("Bob", "schedule", when="tue 7pm", timezone="UTC")
    assert not club.said("you can now claim")


async def test_an_old_stay_out_button_forfeits_no_knockout_game(club):
    await club.play_round(await club.start(rounds=1, cut_size=2))
    asked = await club.from_match("Ann", "leave")
    await club.mod("league cut", size=2)
    assert "nothing was changed" in text(await club.press("Ann", "drop", asked))
    assert "Your move" in text(await club.do("Ann", "match"))


async def test_an_unanswered_report_loses_its_dispute_button_with_the_next_round(club):
    await club.start(2, rounds=3)
    await club.do("Ann", "report", result="win")
    await club.wait(DAY)
    assert club.offering("ask_dispute") and club.offering("/bye")
    await club.next_round()
    assert not club.offering("ask_dispute") and not club.offering("/bye")


async def test_my_match_leads_with_a_correction_that_waits_from_the_round_before(club):
    await club.play_round(await club.start(rounds=3))
    form = await club.from_match("Ann", "ask_amend")
    await club.next_round()
    await club["Ann"].submit_modal(form, {"verdict": "loss"})
    assert "answer a correction" in text(await club.do("Cat", "match"))


async def test_my_match_names_the_time_to_object_and_a_pause(club):
    await club.start(2)
    await club.wait(4 * DAY)
    await club.do("Ann", "noshow")
    await club.mod("league pause", until="in 100 hours")
    shown = text(await club.do("Bob", "match"))
    assert "Without an objection, it is granted" in shown and "Paused until" in shown


@pytest.mark.parametrize("step", ["league cut", "league end"])
async def test_a_step_that_would_void_an_unclaimed_bye_asks_first(club, step):
    await club.start(3, rounds=2)
    await club.mod("mod forfeit", player="Bob")
    await club.mod("round set", first="Bob", second="bye")
    await club.mod("round publish")
    await club.play("Ann", "Cat")
    asked = await club.mod(step, **({"size": 2} if step == "league cut" else {}))
    assert "The bye of Bob is not claimed" in text(asked) and "claim_bye" in offered(club.announced(2)[0])
    await club.press("Morgan", "cut_anyway" if step == "league cut" else "end", asked)
    assert not club.offering("claim_bye")


async def test_the_threads_card_moves_on_once_the_agreed_time_is_long_past(club):
    await club.start(2)
    await club.do("Ann", "schedule", when="thu 7pm", timezone="UTC")
    await club.press("Bob", "accept")
    await club.wait(19 * HOUR)
    assert club.offering("arrive")
    await club.wait(3 * HOUR)
    assert not club.offering("arrive") and not club.said("play at the agreed time")
