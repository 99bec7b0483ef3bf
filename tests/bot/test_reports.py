import pytest

from bot.demo.simulation import labels
from tests.support.league import reply, text


async def test_a_report_names_the_winner_and_pings_only_the_opponent(club):
    await club.start()
    await club.do("Cat", "report", result="loss", score="1-2")
    card = club.messages()[-1]
    assert "Ann beat Cat 2-1" in card.content
    assert (club.pinged(card), labels(card)) == ([club["Ann"].id], ["Confirm", "Dispute"])
    await club.press("Ann", "Confirm")
    assert labels(club.said("Confirmed")[0]) == []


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
    assert not club.said("reports that")


async def test_the_match_card_takes_a_score(club):
    await club.start()
    form = await club.press("Cat", "Enter a score", await club.do("Cat", "match"))
    assert "Ann beat Cat 87-74" in text(await club["Cat"].submit_modal(form, {"score": "74:87"}))
    await club.press("Ann", "Confirm", await club.do("Ann", "match"))
    assert (await club.points())["Ann"] == 1


async def test_e2_both_players_and_a_moderator_at_once_give_one_result(sim, club):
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
async def test_e3_every_way_to_say_it_names_the_same_winner(club, who, command, options):
    await club.start()
    assert "Ann beat Cat" in text(await club.do(who, command, **options))


async def test_e3_matching_reports_confirm_and_differing_ones_are_a_dispute(club):
    await club.start()
    await club.do("Ann", "report", result="win", score="2-0")
    assert "Confirmed: **Ann beat Cat 2-0" in text(await club.do("Cat", "report", result="loss"))
    await club.do("Bob", "report", result="win")
    assert "Disputed" in text(await club.do("Dan", "report", result="win"))
    queue = text(await club.mod("mod queue"))
    assert "Bob beat Dan" in queue and "Dan beat Bob" in queue
    assert "Confirmed" in text(await club.do("Bob", "report", result="loss"))


async def test_e4_confirm_is_for_the_opponent_and_the_current_report(sim, club):
    await club.start()
    await club.do("Ann", "report", result="win")
    card = club.card_for(club["Cat"], "Confirm")
    private_card = reply(await club.do("Cat", "match"))
    own, bystander = await club.press("Ann", "Confirm", card), await club.press("Bob", "Confirm", card)
    await club.do("Ann", "report", result="draw")
    stale = await club.press("Cat", "Confirm", private_card)
    for answer, reason in (
        (own, "your own report"),
        (bystander, "players of Ann vs Cat"),
        (stale, "been changed"),
    ):
        assert answer.ephemeral and reason in text(answer)
    assert set((await club.points()).values()) == {0}
    assert labels(club.said("Replaced")[0]) == []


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


async def test_d3_an_old_confirm_works_after_a_restart(sim, club):
    await club.start(confirm_hours="off")
    await club.do("Ann", "report", result="win")
    await sim.restart(after=3 * 86400)
    assert "Confirmed" in text(await club.press("Cat", "Confirm"))


async def test_whoever_has_no_game_is_told_why(club):
    await club.open(3)
    assert "not out yet" in text(await club.do("Ann", "match"))
    await club.next_round()
    assert "the bye" in text(await club.do("Cat", "match"))
    assert "has a bye" in text(await club.do("Cat", "report", result="win"))
    assert "/register" in text(await club.do("Zed", "report", result="win"))
