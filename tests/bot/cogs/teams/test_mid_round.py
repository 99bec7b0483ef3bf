"""Transfers, forfeits and lost boards, as people see them."""

from tests.bot.cogs.teams.test_season import two_teams
from tests.support.lichess import vouch
from tests.support.reading import text


async def test_a_transfer_asks_first_and_passes_the_board_on(club):
    await two_teams(club, rounds=2)
    await club.mod("mod team", team="Reds", member=club["Eve"])
    await club.next_round()
    asked = await club.mod("mod team", team="blues", member=club["Bob"])
    assert "Move Bob to Blues?" in text(asked) and "**Eve** takes it over" in text(asked)
    assert "you vs **Dan**" in text(await club.do("Bob", "match"))
    assert "Bob is now in **Blues**" in text(await club.press("Morgan", "transfer", asked))
    assert "you vs **Dan**" in text(await club.do("Eve", "match"))
    assert "reserve for Blues" in text(await club.do("Bob", "match"))


async def test_taking_a_player_out_asks_too_and_again_in_a_later_round(club):
    await two_teams(club, rounds=2)
    pairs = await club.next_round()
    roster, bob = await club.mod("team show", team="Reds"), await club.entry("Bob")
    asked = await club.press("Morgan", "release", await club.press("Morgan", "member", roster, entry=bob))
    assert "Reds has no reserve" in text(asked)
    await club.play_round(pairs)
    await club.next_round()
    again = await club.press("Morgan", "transfer", asked)
    assert "in round 2" in text(again) and "Nothing has changed" in text(again)
    assert "Bob is out of the team" in text(await club.press("Morgan", "transfer", again))


async def test_moving_a_member_of_a_side_asks_and_warns_if_it_ends_the_team(club):
    await club.open([], boards=1, rounds=2)
    for name in ("Ann", "Bob", "Cat"):
        await club.mod("mod team", team="Reds" if name < "C" else "Blues", member=club[name])
    await club.next_round()
    assert "open game against Blues" in text(await club.mod("mod team", team="Blues", player="Bob"))
    assert "is dropped" in text(await club.mod("mod team", team="Reds", player="Cat"))


async def test_a_game_played_on_the_site_is_not_lost_in_a_transfer(club, lichess):
    await two_teams(club, site="lichess")
    for name in ("Bob", "Dan"):
        await vouch(club, lichess, name)
    await club.next_round()
    asked = await club.mod("mod team", team="Blues", member=club["Bob"])
    lichess.play("Bob", "Dan")
    await club.press("Morgan", "transfer", asked)
    assert "Bob vs Dan · **1-0**" in text(await club.mod("pairings"))


async def test_a_board_that_turns_the_teams_round_names_them(club):
    await two_teams(club, colours="on")
    await club.play_round(await club.next_round())
    shown = text(await club.mod("pairings"))
    assert "**1-1**\n1. Ann vs Cat · **1-0**\n2. (Blues) Dan vs Bob (Reds) · **1-0**" in shown
    assert f"2. (Blues) <@{club['Dan'].id}> vs <@{club['Bob'].id}> (Reds)" in club.announced(1)[0].content


async def test_a_teams_forfeit_puts_nobody_out_of_the_league(club):
    await two_teams(club, rounds=2)
    await club.next_round()
    await club.mod("mod forfeit", player="Reds")
    assert any("Cat wins by forfeit against Ann" in told.content for told in club.pings("Cat"))
    assert not club.said("out of the league")


async def test_a_substitute_is_pinged_when_their_board_is_taken_back(club):
    await two_teams(club)
    await club.do("Eve", "register")
    await club.do("Bob", "bye", round=1)
    await club.press("Eve", "volunteer")
    await club.do("Bob", "bye", round=1, cancel=True)
    await club.press("Ann", "as_the_roster", await club.do("Ann", "team lineup"))
    assert "you no longer play for **Reds** in round 1" in club.pings("Eve")[-1].content


async def test_the_call_for_a_substitute_closes_when_its_team_is_knocked_out(club):
    await two_teams(club, format="knockout")
    for name, team in (("Eve", "Greens"), ("Fay", "Greens")):
        await club.mod("mod team", team=team, member=club[name])
    await club.do("Gus", "register")
    pairs = await club.next_round()
    await club.do("Fay", "bye", round=2)
    assert club.offering("volunteer")
    await club.play_round(pairs)
    assert not club.offering("volunteer")


async def test_a_teams_player_is_told_what_leaving_costs_their_team(club):
    await two_teams(club, rounds=2)
    await club.next_round()
    league = await club.league()
    assert "needs another player" in text(await club.press_id("Bob", f"rk:leave:{league.id}"))
