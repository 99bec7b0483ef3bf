"""A refusal says that nothing was recorded, and reopens the form with what was typed. Ann plays Cat."""

import pytest

from tests.support.reading import filled, offered, text

LINK = "lichess.org/abcd1234"


async def reopen(club, who, refused):
    assert "Nothing was recorded" in text(refused), text(refused)
    return await club.press(who, "retry", refused)


async def result_form(club):
    await club.set(require_score="on")
    return await club.from_match("Ann", "ask_result")


async def released_score_form(club):
    return await club.press_id("Ann", "rk:ask_score:1:1")


async def call_form(club):
    return await club.from_match("Ann", "ask_call")


async def dispute_form(club):
    await club.do("Cat", "report", result="win")
    return await club.press("Ann", "ask_dispute")


async def correction_form(club):
    await club.play("Cat", "Ann", score="2-1")
    return await club.from_match("Ann", "ask_amend")


async def whatif_form(club):
    await club.set(match_length=3)
    return await club.press("Ann", "ask_guess", await club.do("Ann", "whatif"))


FORMS = {
    "result": (result_form, {"verdict": "win", "score": "2 one", "evidence": LINK}),
    "score": (released_score_form, {"score": "2 one", "evidence": LINK}),
    "time": (lambda club: club.from_match("Ann", "ask_time"), {"when": "sat 7pm", "timezone": "Narnia"}),
    "dispute": (dispute_form, {"reason": "\u200b", "evidence": LINK}),
    "correction": (correction_form, {"verdict": "win", "score": "2 one", "evidence": LINK}),
    "whatif": (whatif_form, {"score": "2 one"}),
    "grid": (lambda club: club.do("Ann", "calc grid"), {"text": "Ann - 1\nBob 0 -", "points": "lots"}),
    "sb": (lambda club: club.do("Ann", "calc sb"), {"text": "5 W, 4 D", "drop": "some"}),
    "direct": (lambda club: club.do("Ann", "calc direct"), {"text": "Ann 1 0 0\nBob 0 0 1", "order": "any"}),
}


@pytest.mark.parametrize("kind", FORMS)
async def test_a_refused_form_reopens_with_what_was_typed(club, kind):
    await club.start(threads="off")
    opened, typed = FORMS[kind]
    refused = await club["Ann"].submit_modal(await opened(club), typed)
    assert filled(await reopen(club, "Ann", refused)) == typed


async def test_the_entry_form_reopens_and_a_bad_rating_costs_no_seat(club):
    await club.open(0, ask_rating="on", ask_game_name="on")
    typed = {"name": "Annie", "rating": "high", "game_name": "\u200b"}
    form = await reopen(club, "Ann", await club["Ann"].submit_modal(await club.do("Ann", "register"), typed))
    assert filled(form) == typed
    joined = text(await club["Ann"].submit_modal(form, typed | {"game_name": "ann99"}))
    assert "You are in" in joined and "unrated" in joined


@pytest.mark.slow
async def test_a_refused_report_is_mended_after_a_restart(sim, club):
    await club.start()
    refused = await club.do("Ann", "report", result="win", score="1-2", evidence=LINK)
    assert not club.offering("confirm")
    await sim.restart(after=3600)
    form = await reopen(club, "Ann", refused)
    assert filled(form) == {"score": "1-2", "evidence": LINK}
    await club["Ann"].submit_modal(form, filled(form) | {"score": "2-1"})
    assert f"https://{LINK}" in text(club.card_for(club["Cat"], "confirm"))


async def test_a_refused_schedule_command_reopens_as_a_form(club):
    await club.start()
    typed = {"when": "whenever", "timezone": "Berlin"}
    assert filled(await reopen(club, "Ann", await club.do("Ann", "schedule", **typed))) == typed


async def test_the_reopened_report_has_all_of_its_evidence(club):
    await club.start()
    shots = " ".join(f"https://cdn.discordapp.com/attachments/{digit * 180}/game.png" for digit in "12")
    refused = await club.do("Ann", "report", result="win", score="1-2", evidence=shots)
    assert filled(await reopen(club, "Ann", refused))["evidence"] == shots


async def test_a_dispute_survives_the_report_being_changed_while_it_is_typed(club):
    await club.start()
    form, typed = await dispute_form(club), {"reason": "I won on time", "evidence": LINK}
    await club.do("Cat", "report", result="win", score="2-0")
    answer = await club["Ann"].submit_modal(form, typed)
    if "retry" in offered(answer):
        await club["Ann"].submit_modal(again := await club.press("Ann", "retry", answer), filled(again))
    assert "I won on time" in text(await club.mod("mod queue"))


@pytest.mark.parametrize(
    ("opened", "typed"),
    [
        (result_form, {"verdict": "win", "score": "2-1", "evidence": LINK}),
        (released_score_form, {"score": "2-1", "evidence": LINK}),
        (call_form, {"reason": "Cat cheated"}),
    ],
)
async def test_a_form_overtaken_by_a_result_still_gives_back_what_was_typed(club, opened, typed):
    await club.start()
    form = await opened(club)
    await club.mod("mod forfeit", player="Ann")
    answer = await club["Ann"].submit_modal(form, typed)
    if "retry" in offered(answer):
        answer = await reopen(club, "Ann", answer)
    shown = str(filled(answer)) if answer.modal else text(answer)
    assert all(it in shown for it in typed.values())
