"""Dropping out, being dropped and being disqualified."""

from tests.support.reading import text


async def test_dropping_forfeits_an_open_game_and_tells_the_opponent(club):
    await club.start()
    await club.do("Ann", "drop")
    assert "Cat wins by forfeit" in club.pings("Cat")[-1].content
    await club.play("Bob", "Dan")
    assert len(await club.next_round()) == 1


async def test_a_leavers_report_still_awaits_the_opponent(club):
    await club.start()
    await club.do("Ann", "report", result="win")
    await club.do("Ann", "drop")
    assert (await club.points())["Ann"] == 0
    await club.press("Cat", "confirm")
    assert (await club.points())["Ann"] == 1


async def test_a_leaver_keeps_their_points_and_is_not_paired_after_a_restart(sim, club):
    await club.play_round(await club.start(6))
    await club.do("Ann", "drop")
    await sim.restart()
    pairs = await club.next_round()
    assert (await club.points())["Ann"] == 1
    announcement = club.announced(2)[0].content
    assert len(pairs) == 2
    assert [
        announcement.count(club[name].mention) for name in ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay"]
    ] == [0] + [1] * 5


async def test_the_leave_button_asks_before_it_forfeits_a_game(club):
    await club.start()
    asked = await club.press("Ann", "leave", club.messages()[0])
    assert (await club.points())["Cat"] == 0
    await club.press("Ann", "drop", asked)
    assert (await club.points())["Cat"] == 1


async def test_a_member_who_left_the_server_can_be_ruled_on_and_dropped(sim, club):
    await club.start()
    mention = club["Ann"].mention
    club.guild.remove_member(club["Ann"])
    await sim.restart()
    assert "Cat wins by forfeit against Ann" in text(await club.mod("mod forfeit", player=mention))
    assert "Ann is dropped" in text(await club.mod("mod drop", player="Ann"))
    assert "Ann" in await club.standings()


async def test_disqualification_blocks_re_entry_and_can_forfeit_past_games(club):
    await club.play_round(await club.start(rounds=3))
    await club.next_round()
    asked = await club.mod("mod drop", player="Ann", disqualify=True, forfeit_games=True, reason="Engine use")
    await club.press("Morgan", "forfeit_all", asked)
    assert await club.points() == {"Bob": 2, "Cat": 1, "Ann": 0, "Dan": 0}
    assert "disqualified" in text(await club.do("Ann", "register"))
    assert "Engine use" in text(await club.press("Ann", "why_disqualified"))


async def test_a_disqualified_leader_wins_nothing(club):
    await club.play_round(await club.start(rounds=1))
    await club.mod("mod drop", player="Ann", disqualify=True)
    await club.mod("league end")
    assert "🏆 Bob wins" in club.channel.last_message.content
