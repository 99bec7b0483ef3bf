"""Reporting, confirming, disputing and conceding."""

import pytest

from tests.support.points import HALF
from tests.support.reading import offered, reply, text


async def test_a_report_names_the_winner_and_pings_only_the_opponent(club):
    await club.start()
    await club.do("Cat", "report", result="loss", score="1-2")
    card = club.messages()[-1]
    assert "Ann beat Cat 2-1" in card.content
    assert (club.pinged(card), offered(card)) == ([club["Ann"].id], ["confirm", "ask_dispute"])
    await club.press("Ann", "confirm")
    assert offered(club.said("Confirmed")[0]) == []


@pytest.mark.parametrize(
    ("result", "score", "advice"),
    [
        ("win", "1-2", "that win is 2-1"),
        ("draw", "2-1", "not a draw"),
        ("win", "two", "like 2-1"),
        ("win", "2", "like 2-1"),
    ],
)
async def test_a_score_must_agree_with_the_result(club, result, score, advice):
    await club.start()
    assert advice in text(await club.do("Ann", "report", result=result, score=score))
    assert not club.offering("confirm")


async def test_the_match_card_takes_a_score(club):
    await club.start(require_score="on")
    assert "Ann beat Cat 87-74" in text(await club.report("Cat", "loss", score="74:87"))
    await club.from_match("Ann", "confirm")
    assert (await club.points())["Ann"] == 1


async def test_a_released_cards_score_button_still_takes_a_score(club):
    await club.start()
    form = await club.press_id("Cat", "rk:ask_score:1:1")
    assert "Ann beat Cat 87-74" in text(await club["Cat"].submit_modal(form, {"score": "74:87"}))
    await club.from_match("Ann", "confirm")
    assert (await club.points())["Ann"] == 1


@pytest.mark.parametrize(("verdict", "points"), [("win", (1, 0)), ("draw", (HALF, HALF)), ("loss", (0, 1))])
async def test_a_released_cards_result_buttons_still_report_for_its_players(club, verdict, points):
    await club.start()
    assert "Ann vs Cat" in text(await club.press_id("Bob", f"rk:report:1:1:{verdict}"))
    assert not club.offering("confirm")
    await club.press_id("Ann", f"rk:report:1:1:{verdict}")
    await club.press("Cat", "confirm")
    scored = await club.points()
    assert (scored["Ann"], scored["Cat"]) == points


async def test_both_players_and_a_moderator_at_once_give_one_result(sim, club):
    await club.start()
    await club.play("Bob", "Dan")
    await sim.together(
        lambda: club.do("Ann", "report", result="win"),
        lambda: club.do("Cat", "report", result="loss"),
        lambda: club.mod("mod result", player="Cat", result="win"),
    )
    points = await club.points()
    assert points["Ann"] + points["Cat"] == 1
    assert len(club.said("Standings after round 1")) == 1


@pytest.mark.parametrize(
    ("who", "command", "options"),
    [
        ("Ann", "report", {"result": "win"}),
        ("Cat", "report", {"result": "loss"}),
        ("Morgan", "mod result", {"player": "Ann", "result": "win"}),
        ("Morgan", "mod result", {"player": "Cat", "result": "loss"}),
    ],
)
async def test_every_way_to_say_it_names_the_same_winner(club, who, command, options):
    await club.start()
    assert "Ann beat Cat" in text(await club.do(who, command, **options))


async def test_matching_reports_confirm_and_differing_ones_are_a_dispute(club):
    await club.start()
    await club.do("Ann", "report", result="win", score="2-0")
    assert "Confirmed: **Ann beat Cat 2-0" in text(await club.do("Cat", "report", result="loss"))
    await club.do("Bob", "report", result="win")
    assert "Disputed" in text(await club.do("Dan", "report", result="win"))
    queue = text(await club.mod("mod queue"))
    assert "Bob beat Dan" in queue and "Dan beat Bob" in queue
    assert "Confirmed" in text(await club.do("Bob", "report", result="loss"))


async def test_confirm_is_for_the_opponent_and_the_current_report(sim, club):
    await club.start()
    await club.do("Ann", "report", result="win")
    card = club.card_for(club["Cat"], "confirm")
    private_card = reply(await club.do("Cat", "match"))
    own, bystander = await club.press("Ann", "confirm", card), await club.press("Bob", "confirm", card)
    await club.do("Ann", "report", result="draw")
    stale = await club.press("Cat", "confirm", private_card)
    for answer, reason in (
        (own, "your own report"),
        (bystander, "players of Ann vs Cat"),
        (stale, "been changed"),
    ):
        assert answer.ephemeral and reason in text(answer)
    assert set((await club.points()).values()) == {0}
    assert offered(club.said("Replaced")[0]) == []


async def test_reports_can_stand_at_once_and_still_be_disputed(club):
    await club.start(confirm_hours=0)
    await club.do("Ann", "report", result="win")
    assert (await club.points())["Ann"] == 1
    await club.dispute("Cat", "I won")
    assert (await club.points())["Ann"] == 0
    assert "“I won”" in text(await club.mod("mod queue"))


async def test_reporting_again_does_not_clear_a_dispute(club):
    await club.start(confirm_hours=0)
    await club.do("Ann", "report", result="win")
    await club.dispute("Cat")
    await club.do("Ann", "report", result="win", score="2-0")
    assert "disputed" in text(await club.mod("mod queue"))


async def test_an_old_confirm_works_after_a_restart(sim, club):
    await club.start(confirm_hours="off")
    await club.do("Ann", "report", result="win")
    await sim.restart(after=3 * 86400)
    assert "Confirmed" in text(await club.press("Cat", "confirm"))


async def test_whoever_has_no_game_is_told_why(club):
    await club.open(3)
    assert "not out yet" in text(await club.do("Ann", "match"))
    await club.next_round()
    assert "the bye" in text(await club.do("Cat", "match"))
    assert "has a bye" in text(await club.do("Cat", "report", result="win"))
    assert "/register" in text(await club.do("Zed", "report", result="win"))


async def test_conceding_is_a_forfeit(club):
    await club.start()
    await club.do("Ann", "concede")
    assert "Conceded: **Cat wins by forfeit" in club.pings("Cat")[-1].content


async def test_evidence_reaches_the_moderators(club):
    await club.start()
    assert "web address" in text(await club.do("Ann", "report", result="win", evidence="trust me"))
    await club.do("Ann", "report", result="win", evidence="https://example.org/a_b")
    await club.dispute("Cat", evidence="https://example.org/c")
    queue = text(await club.mod("mod queue"))
    assert "<https://example.org/a_b>" in queue and "<https://example.org/c>" in queue


@pytest.mark.parametrize(
    ("result", "score", "answer"),
    [
        ("win", None, "needs the score"),
        ("win", "3-0", "best of 3"),
        ("draw", "2-2", "best of 3"),
        ("win", "1-0", "Ann beat Cat 1-0"),
        ("draw", "1-1-1", "Ann drew with Cat 1-1-1"),
    ],
)
async def test_a_score_must_fit_a_best_of_three(club, result, score, answer):
    await club.start(require_score="on", match_length=3)
    assert answer in text(
        await club.do("Ann", "report", result=result, **({"score": score} if score else {}))
    )
