"""Games made on Lichess, and results found there."""

import pytest

from core.league.model import Basis
from core.league.settings import DAY, HOUR, MINUTE
from tests.support.lichess import answering, start_on, vouch
from tests.support.reading import text

A_LOOK = 6 * HOUR  # from one to the next, in a weekly league


async def decision(club, game=1):
    return (await club.league()).games[game].decision


async def test_play_makes_one_game_for_both_and_its_result_arrives(club, lichess):
    await start_on(club, lichess)
    for name in ("Bob", "Ann"):
        await club.from_match(name, "play")
    [asked] = lichess.challenges.values()
    wanted = {"users": "ann,bob", "clock.limit": "2700", "clock.increment": "45", "rated": "true"}
    assert asked.items() >= wanted.items()
    link = lichess.play_challenge("black")
    await club.wait(10 * MINUTE)
    assert await club.points() == {"Bob": 1, "Ann": 0}
    assert club.said(link)


async def test_an_aborted_game_is_made_again(club, lichess):
    await start_on(club, lichess)
    await club.from_match("Ann", "play")
    lichess.play_challenge(None, status="aborted")
    await club.from_match("Ann", "play")
    assert len(lichess.challenges) == 2


async def test_it_looks_soon_after_an_agreed_time_and_follows_a_running_game(club, lichess):
    await start_on(club, lichess)
    await club.do("Ann", "schedule", when="in 1 hour", timezone="UTC")
    await club.press("Bob", "accept")
    await club.wait(HOUR)
    lichess.play("Ann", "Bob", None, id="longgame", status="started")
    await club.wait(3.5 * HOUR)
    assert "is running" in text(await club.do("Ann", "match"))
    lichess.games["longgame"]["status"] = "outoftime"  # with no winner, a draw
    await club.wait(10 * MINUTE)
    assert await club.points() == {"Ann": 0.5, "Bob": 0.5}


async def test_either_player_can_dispute_and_the_site_then_stays_out(club, lichess):
    await start_on(club, lichess)
    lichess.play("Ann", "Bob")
    await club.wait(A_LOOK)
    await club["Ann"].submit_modal(await club.press("Ann", "ask_site_dispute"), {"reason": "A warm-up"})
    await club.wait(2 * A_LOOK)
    assert await decision(club) is None
    assert "A warm-up" in text(await club.mod("mod queue"))


async def test_what_is_not_their_finished_game_of_this_round_is_passed_over(club, lichess):
    lichess.play("Ann", "Bob")
    await club.wait(HOUR)
    await start_on(club, lichess)
    lichess.ignores_vs = True
    lichess.play("Ann", "Stranger")
    lichess.play("Ann", "Bob", players={"white": {"user": {"id": "ann"}}, "black": {"aiLevel": 3}})
    lichess.play("Ann", "Bob", None, status="aborted")
    lichess.play("Ann", "Bob", None, status="started")
    await club.wait(A_LOOK)
    assert await decision(club) is None and not club.offering("count_seen")


async def test_a_near_miss_is_put_to_the_players(club, lichess):
    await start_on(club, lichess)
    lichess.play(
        "Bob", "Ann", "black", clock={"initial": 300, "increment": 3}, variant="chess960", rated=False
    )
    await club.wait(A_LOOK)
    assert await decision(club) is None
    assert all(map(club.said, ("colours swapped", "another clock", "another variant", "not rated")))
    assert "Your move: say which game counts" in text(await club.do("Bob", "match"))
    await club.press("Ann", "count_seen")
    await club.press("Bob", "confirm")
    assert await club.points() == {"Ann": 1, "Bob": 0}


async def test_an_odd_ending_goes_to_a_moderator(club, lichess):
    await start_on(club, lichess)
    lichess.play("Ann", "Bob", status="cheat")
    await club.wait(A_LOOK)
    assert await decision(club) is None
    assert club.said("without a plain result")


async def test_a_game_counts_once_across_leagues(sim, club, lichess):
    await start_on(club, lichess)
    club.channel = club.guild.create_text_channel("cup")
    await club.mod("league create", name="Cup", like="Winter")
    for name in ("Ann", "Bob"):
        await club.do(name, "register")
    await club.next_round()
    lichess.play("Ann", "Bob")
    await club.wait(A_LOOK)
    assert sum([bool((await sim.bot.service.league(it)).games[1].decision) for it in (1, 2)]) == 1


async def test_a_report_that_contradicts_the_site_is_questioned(club, lichess):
    await start_on(club, lichess)
    answer = await club.do("Bob", "report", result="win", evidence=lichess.play("Ann", "Bob") + "/black#12")
    assert "You reported a win" in text(answer)
    assert await club.points() == {"Ann": 1, "Bob": 0}


async def test_a_pasted_link_is_read_for_its_id_and_never_fetched(club, lichess):
    await start_on(club, lichess)
    lichess.play("Ann", "Stranger", id="theirs12")
    pasted = (
        "https://lichess.org/theirs12abcd https://lichess.org.example/other123 https://lichess.org/missing1"
    )
    answer = text(await club.do("Ann", "report", result="win", evidence=pasted))
    assert "not between your two" in answer and "no such game" in answer
    exports = [it.path for it in lichess.requests if "export" in it.path]
    assert exports == ["/game/export/theirs12", "/game/export/missing1"]


FORFEITS = {
    "concede": lambda club: club.press_id("Ann", "rk:concede:1:1"),
    "drop": lambda club: club.do("Ann", "drop"),
    "claim": lambda club: club.do("Bob", "noshow"),
    "mod drop": lambda club: club.mod("mod drop", player="Ann"),
    "mod forfeit": lambda club: club.mod("mod forfeit", player="Ann"),
    "ruling card": lambda club: club.rule("Ann", "forfeit-loss"),
    "deadline": lambda club: club.wait(DAY),
}


@pytest.mark.parametrize("forfeit", FORFEITS)
async def test_it_looks_once_more_before_any_forfeit(club, lichess, forfeit):
    await start_on(club, lichess, auto_rule="on")
    if forfeit == "deadline":
        await club.wait(7 * DAY - MINUTE)
    lichess.play("Ann", "Bob")
    await FORFEITS[forfeit](club)
    assert (await decision(club)).basis is Basis.SITE


@pytest.mark.parametrize("status", [503, 429], ids=["down", "busy"])
async def test_while_the_site_fails_nobody_is_forfeited_and_moderators_are_told_once(club, lichess, status):
    await start_on(club, lichess, ("Ann", "Bob", "Cat", "Dan"), auto_rule="on", round_length="2d")
    lichess.fault = answering(status=status)
    await club.wait(HOUR)
    await club.play("Bob", "Dan")
    await club.wait(3 * DAY)
    assert await club.points() == {"Bob": 1, "Ann": 0, "Cat": 0, "Dan": 0}
    assert await decision(club) is None
    assert "could not look" in text(await club.mod("mod queue"))
    assert len(club.said("not answering properly")) == 1


async def test_a_game_played_during_an_outage_is_found_after_it(sim, club, lichess):
    await start_on(club, lichess, auto_rule="on")
    lichess.play("Ann", "Bob")
    await sim.restart(after=9 * DAY)
    await club.wait(MINUTE)
    assert await club.points() == {"Ann": 1, "Bob": 0}


async def test_a_board_of_a_team_match_reports_itself(club, lichess):
    await club.open([], boards=2, site="lichess", colours="on")
    for name in ("Ann", "Bob", "Cat", "Dan"):
        await club.mod("mod team", team="Reds" if name < "C" else "Blues", member=club[name])
        await vouch(club, lichess, name)
    assert await club.next_round() == [("Ann", "Cat"), ("Dan", "Bob")]
    lichess.play("Ann", "Cat")
    await club.mod("mod forfeit", player="Reds")
    assert await club.points() == {"Reds": 1, "Blues": 1}
