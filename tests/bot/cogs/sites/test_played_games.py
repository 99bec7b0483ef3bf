"""A game that was played on Lichess is not lost, or given to another, whatever happens around it."""

import pytest

from core.league.model import Basis
from core.league.settings import DAY, HOUR, MINUTE
from tests.support.lichess import answering, start_on, vouch
from tests.support.reading import offered, text

SHORT = {"round_length": "1d"}  # fewer looks to wait through
FAST = {"clock": {"initial": 180, "increment": 0}}


async def decision(club, game=1):
    return (await club.league()).games[game].decision


async def unlink(club, who):
    return await club.press(who, "unlink", await club.do(who, "link", site="lichess", username=who))


@pytest.mark.parametrize("changes", [{}, {"status": "started"}, FAST], ids=["over", "running", "near miss"])
async def test_a_captain_cannot_replace_whoever_has_played(club, lichess, changes):
    await club.open([], boards=2, site="lichess", site_game="45+45")
    for name in ("Ann", "Bob", "Cat", "Dan", "Eve"):
        await club.mod("mod team", team="Blues" if name in ("Cat", "Dan") else "Reds", member=club[name])
        await vouch(club, lichess, name)
    await club.next_round()
    who = await club.press("Ann", "ask_board", await club.do("Ann", "team lineup"), board=2)
    lichess.play("Dan", "Bob", **changes)
    assert "its player stays" in text(
        await club.press("Ann", "play_board", who, entry=await club.entry("Eve"))
    )


async def test_a_game_made_for_the_cup_is_not_taken_by_the_league(sim, club, lichess):
    await start_on(club, lichess)
    await club.wait(6 * HOUR - MINUTE)  # the league looks first
    club.channel = club.guild.create_text_channel("cup")
    await club.mod("league create", name="Cup", like="Winter")
    for name in ("Ann", "Bob"):
        await club.do(name, "register")
    await club.next_round()
    await club.from_match("Ann", "play")
    lichess.play_challenge()
    await club.wait(HOUR)
    assert [bool((await sim.bot.service.league(it)).games[1].decision) for it in (1, 2)] == [False, True]


@pytest.mark.parametrize("vanish", [unlink, lambda club, who: club.erase(who)], ids=["unlink", "erase"])
async def test_the_loser_cannot_vanish_before_the_next_look(club, lichess, vanish):
    await start_on(club, lichess)
    lichess.play("Ann", "Bob")
    await vanish(club, "Bob")
    assert (await decision(club)).basis is Basis.SITE


async def test_nobody_unlinks_or_makes_a_second_game_during_one(club, lichess):
    await start_on(club, lichess)
    lichess.play("Ann", "Bob", None, status="started")
    assert "Finish it first" in text(await unlink(club, "Bob"))
    assert "Finish that one first" in text(await club.press_id("Ann", "rk:play:1:1"))


async def test_a_game_whose_account_went_during_an_outage_is_a_moderators(club, lichess):
    await start_on(club, lichess, auto_rule="on", **SHORT)
    lichess.fault = answering(status=503)
    await unlink(club, "Bob")
    await club.wait(2 * DAY)
    assert await decision(club) is None


async def test_it_was_not_is_no_silence(club, lichess):
    await start_on(club, lichess, confirm_hours=1)
    lichess.play("Ann", "Bob", "black", **FAST)
    await club.from_match("Ann", "look")
    who = {"disown": "Ann", "count_seen": "Bob"}
    cards = {does: await club.do(name, "match") for does, name in who.items()}
    for does in ("count_seen", "disown"):
        await club.press(who[does], does, cards[does])
    await club.wait(2 * HOUR)
    assert await decision(club) is None
    assert "not our league game" in text(await club.mod("mod queue"))
    assert "You have reported that game" in text(await club.press("Bob", "disown", cards["count_seen"]))


@pytest.mark.parametrize("changes", [{"status": "started"}, FAST], ids=["running", "near miss"])
async def test_a_moderator_sees_what_the_site_has_before_a_forfeit(club, lichess, changes):
    await start_on(club, lichess)
    lichess.play("Ann", "Bob", **changes)
    asked = await club.mod("mod forfeit", player="Ann")
    assert "Lichess" in text(asked) and await decision(club) is None
    assert "correct" in offered(await club.rule("Ann", "forfeit-loss"))
    await club.press("Morgan", "correct", asked)
    assert await club.points() == {"Bob": 1, "Ann": 0}


async def test_a_forfeit_while_the_site_is_down_says_so(club, lichess):
    await start_on(club, lichess)
    lichess.fault = answering(status=503)
    assert "could not check" in text(await club.mod("mod forfeit", player="Ann"))
    assert await decision(club)


async def test_a_game_that_is_no_longer_looked_for_says_so(club, lichess):
    await start_on(club, lichess)
    lichess.play("Ann", "Bob")
    await club.from_match("Ann", "look")
    await club.undo(entry=await club.entry_number("on the site"))
    assert "by hand" in text(await club.from_match("Ann", "play"))
    assert "reports itself" not in text(await club.do("Ann", "match"))


async def test_an_account_that_closes_is_no_outage(club, lichess):
    await start_on(club, lichess, **SHORT)
    await club.wait(HOUR)
    lichess.users["ann"]["disabled"] = True
    await club.wait(2 * HOUR)
    assert not club.said("not answering properly")
    assert "closed or flagged" in text(await club.mod("league panel"))
