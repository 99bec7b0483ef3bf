"""A wrong result that stands is no dead end."""

from core.league.settings import WEEK
from tests.support.league import posts_in
from tests.support.reading import doing, filled, offered, text


async def propose_a_win(club, who):
    form = await club.press(who, "ask_amend", await club.do(who, "match"))
    await club[who].submit_modal(form, {"verdict": "win"})


async def test_two_who_agree_correct_their_own_slip_and_moderators_are_told(club):
    desk = club.guild.create_text_channel("desk")
    await club.start(moderator_channel="desk")
    await club.play("Ann", "Cat")
    await propose_a_win(club, "Cat")
    await club.press("Ann", "answer_amend", agreed=1)
    points = await club.points()
    assert (points["Ann"], points["Cat"]) == (0, 1)
    [news] = posts_in(desk)
    assert "corrected" in text(news) and offered(news) == ["ask_undo"]
    assert "Cat" in text(await club.mod("mod log")).split(" · <t:")[1]


async def test_a_forfeit_that_can_no_longer_be_reported_becomes_a_ruling_card(club):
    desk = club.guild.create_text_channel("desk")
    await club.start(2, moderator_channel="desk", auto_rule="on", rounds=3)
    await club.wait(2 * WEEK)
    await propose_a_win(club, "Bob")
    await club.press("Ann", "answer_amend", agreed=1)
    assert await club.points() == {"Ann": 0, "Bob": 0}
    card = posts_in(desk)[-1]
    await club.follow_suggestion(card)
    assert await club.points() == {"Ann": 0, "Bob": 1}
    assert await club.strikes("Ann") == 0


async def test_undoing_the_clock_does_not_throw_away_what_the_players_proposed(club):
    desk = club.guild.create_text_channel("desk")
    await club.start(2, moderator_channel="desk", auto_rule="on", rounds=3)
    await club.wait(2 * WEEK)
    digest = posts_in(desk)[0]
    await propose_a_win(club, "Bob")
    assert "Ann agrees" in text(await club.press("Ann", "answer_amend", agreed=1))
    card = await club.press("Morgan", "reopen", digest)
    await club.follow_suggestion(card)
    assert await club.points() == {"Ann": 0, "Bob": 1}


async def test_the_link_of_a_refused_report_goes_with_the_correction(club):
    await club.start()
    await club.play("Ann", "Cat")
    refusal = await club.do("Cat", "report", result="win", evidence="lichess.org/abcd1234")
    form = await club.press("Cat", "retry", refusal)
    await club["Cat"].submit_modal(form, filled(form))
    await club.press("Ann", "answer_amend", agreed=1)
    assert "lichess.org/abcd1234" in text(await club.do("Cat", "player"))


async def test_a_correction_that_waits_when_the_league_ends_is_still_the_moderators_to_settle(club):
    await club.play_round(await club.start(2, rounds=1))
    await club["Ann"].submit_modal(await club.from_match("Ann", "ask_amend"), {"verdict": "loss"})
    await club.press_id("Morgan", f"rk:end:{(await club.league()).id}")
    queue = await club.press("Morgan", "cases", await club.mod("league panel"))
    await club.press("Morgan", "settle", queue, upheld=1)
    assert await club.points() == {"Bob": 1, "Ann": 0}


async def forfeited(club, **settings):
    """Neither Ann nor Cat did anything, and Bob beat Dan."""
    await club.start(**{"auto_rule": "on", "rounds": 3} | settings)
    await club.play("Bob", "Dan")
    await club.wait(WEEK + 1)


async def test_those_whom_a_forfeit_left_out_of_the_round_can_report_it_late(club):
    await forfeited(club, strike_limit=1)
    await club.next_round()
    await club.do("Cat", "report", result="win")
    await club.do("Ann", "report", result="loss")
    assert (await club.points())["Cat"] == 1 and await club.strikes("Ann") == 0


async def test_a_moderator_sees_both_late_reports_and_can_take_the_earlier(club):
    await forfeited(club)
    for who in ("Cat", "Ann"):
        await club.do(who, "report", result="win")
    assert doing(await club.do("Cat", "match"), "answer_amend")[0].label == "Ann is right"
    card = await club.mod("mod queue")
    assert "Cat beat Ann" in text(card) and "Ann beat Cat" in text(card) and "not answered" not in text(card)
    await club.press("Morgan", "settle", card, rival=1)
    assert (await club.points())["Cat"] == 1


async def test_a_late_report_is_in_the_queue_while_it_waits_for_the_opponent(club):
    await forfeited(club)
    await club.do("Cat", "report", result="win")
    await club.press("Morgan", "settle", await club.mod("mod queue"), upheld=1)
    assert (await club.points())["Cat"] == 1


async def test_no_step_takes_the_table_as_final_over_a_late_report_without_asking(club):
    await forfeited(club, rounds=1)
    await club.do("Cat", "report", result="win")
    for step, options in {"league end": {}, "league cut": {"size": 4}, "league next": {}}.items():
        assert "Ann vs Cat may still change" in text(await club.mod(step, **options))
    league = await club.league()
    assert league.round == 1 and not league.ended


async def test_the_card_of_a_finished_game_says_what_keeps_its_player_out(club):
    await forfeited(club, strike_limit=1)
    await club.mod("mod drop", player="Bob", disqualify=True, reason="Cheating")
    assert "You were disqualified" in text(await club.do("Bob", "match"))
    assert offered(await club.do("Cat", "match"))[:2] == ["come_back", "ask_result"]


async def test_whoever_is_invited_hears_so_from_match(club):
    await club.play_round(await club.start(2, rounds=1))
    await club.press("Morgan", "open_season", await club.mod("league next"))
    answer = await club.do("Ann", "match")
    assert "You are invited" in text(answer) and "join" in offered(answer)
