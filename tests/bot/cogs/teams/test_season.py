"""Team leagues, through their commands and buttons."""

from fractions import Fraction
from random import Random

import pytest

from bot.demo.controls import controls
from core.league.crosstable import Crosstable
from core.scoring import TEAM_TIEBREAKS
from tests.support.oracle import gacrux_event, gacrux_rank
from tests.support.reading import reply, text


async def test_a_league_without_teams_shows_none_of_it(club):
    await club.start()
    cards = [*club.messages(), *[reply(await club.mod(it)) for it in ("league panel", "standings", "help")]]
    assert not [it.does for card in cards for it in controls(card) if "team" in it.does or "board" in it.does]
    assert "has no teams" in text(await club.do("Ann", "team create", name="Reds"))


async def test_players_make_a_team_and_its_captain_runs_it(club):
    await club.mod("league create", name="Winter", boards=2)
    for captain, name in (("Ann", "Reds"), ("Dan", "Blues")):
        await club.do(captain, "team create", name=name)
    for who, captain, name in (("Bob", "Ann", "Reds"), ("Cat", "Ann", "Reds"), ("Eve", "Dan", "Blues")):
        await club.do(who, "team join", team=name)
        await club.press(captain, "answer_request", accepted=1)
    assert "captain" in text(await club.do("Bob", "team lineup"))
    asked = await club.press("Ann", "ask_board", await club.do("Ann", "team lineup"), board=1)
    assert "1. Cat" in text(await club.press("Ann", "play_board", asked, entry=await club.entry("Cat")))
    assert "1. Ann" in text(await club.do("Dan", "team show", team="Reds"))
    assert "captain" in text(await club.do("Dan", "team lineup", team="Reds"))
    assert await club.next_round() == [("Cat", "Dan"), ("Bob", "Eve")]
    assert "reserve" in text(await club.do("Ann", "match"))
    await club.play("Cat", "Dan")
    assert "**Reds vs Blues** · **1-0** so far" in club.announced(1)[0].content


async def test_a_team_that_plays_as_one_is_pinged_and_answers_as_one(club):
    await club.mod("league create", name="Winter", boards=1)
    for name in ("Ann", "Bob", "Cat", "Dan"):
        await club.mod("mod team", team="Reds" if name < "C" else "Blues", member=club[name])
    await club.next_round()
    assert club.pings("Bob")
    assert "you vs **Blues**" in text(await club.do("Bob", "match"))
    await club.play("Bob", "Dan")
    assert await club.points() == {"Reds": 1, "Blues": 0}


@pytest.mark.slow
async def test_a_season_of_eight_teams_of_four_ends_as_gacrux_has_it(sim, club):
    chance = Random(4)
    await club.open([], boards=4, preset="chess", rounds=3, confirm_hours=0, threads="off")
    for number in range(33):
        await club.do(f"P{number}", "register", rating=2200 - 20 * number)
    await club.press("Morgan", "make_teams", await club.mod("mod balance"))
    league = await club.league()
    rosters = [[*map(league.name, it.members)] for it in league.teams.values()]

    async def play(pairs, but=()):
        for first, _ in (it for it in pairs if not {*it} & {*but}):
            await club.do(first, "report", result=chance.choice(["win", "draw", "loss"]))

    await club.do(rosters[0][3], "bye", round=1)
    await club.press("P32", "volunteer")
    await club.do(rosters[1][0], "bye", round=1)  # nobody is left for that board
    first_round = await club.next_round()
    assert (len(first_round), any("P32" in it for it in first_round)) == (15, True)
    await play(first_round)

    second_round = await club.next_round()
    await club.mod("mod forfeit", player="Team 3")
    await play(second_round, but=rosters[2])
    await club.mod("mod team", team="Team 2", member=club[rosters[0][0]])
    await club.correct(player=first_round[0][0], round=1, result="forfeit-loss")
    await play(await club.next_round())
    assert club.said("Final standings")

    with sim.env.time_context():
        trf = await reply(await club.mod("league export", format="trf")).attachments[0].read()
    table = Crosstable(await club.league())
    theirs = gacrux_rank(gacrux_event(trf.decode()), table.tournament, ["GPTS", "EDE", "EMGSB"], "MPTS")
    expected = {
        it["cid"]: (it["rank"], *(Fraction(it["tiebreakScore"][at]) for at in (0, 1, 3))) for it in theirs
    }
    points, _, extended = TEAM_TIEBREAKS
    assert {
        it.number: (it.rank, it.points, it.values[points], it.values[extended]) for it in table.standings
    } == expected
    assert list(await club.standings()) == [it.name for it in table.standings]
    for command in ("why", "crosstable", "player", "team show", "pairings", "rules"):
        assert "went wrong" not in text(await club.do("P5", command))


async def two_teams(club, **settings):
    await club.open([], boards=2, **settings)
    for name in ("Ann", "Bob", "Cat", "Dan"):
        await club.mod("mod team", team="Reds" if name < "C" else "Blues", member=club[name])


async def test_the_queue_asks_who_wins_a_level_match(club):
    await two_teams(club, format="knockout")
    for first, second in await club.next_round():
        await club.play(first, second, "draw")
    await club.press("Morgan", "settle_match", await club.mod("mod queue"), winner=await club.entry("Blues"))
    assert club.said("Blues.* win")


async def test_a_substitute_sees_their_board_and_its_call_is_closed(club):
    await two_teams(club)
    await club.do("Eve", "register")
    await club.do("Bob", "bye", round=1)
    await club.press("Eve", "volunteer")
    assert not club.offering("volunteer")
    assert "board 2 for Reds" in text(await club.do("Eve", "match"))
    assert "stays theirs" in text(await club.do("Bob", "bye", round=1, cancel=True))


async def test_a_request_to_join_lapses_once_the_player_is_dealt_a_team(club):
    await club.open(["Bob", "Cat"], boards=2)
    await club.do("Ann", "team create", name="The Red Knights")
    assert "Did you mean The Red Knights?" in text(await club.do("Bob", "team join", team="knights"))
    await club.do("Bob", "team join", team="The Red Knights")
    assert club.offering("answer_request")
    await club.press("Morgan", "make_teams", await club.mod("mod balance"))
    assert not club.offering("answer_request")


async def test_a_short_team_is_warned_of_and_its_captain_can_seat_a_newcomer(club):
    await club.open([], boards=2)
    for who, team in (("Ann", "Reds"), ("Bob", "Blues"), ("Cat", "Blues")):
        await club.mod("mod team", team=team, member=club[who])
    for command in ("league panel", "round pair"):
        assert "Short of players: Reds." in text(await club.mod(command))
    await club.next_round()
    await club.do("Dan", "team join", team="Reds")
    await club.press("Ann", "answer_request", accepted=1)
    assert club.said("Dan has joined")
    asked = await club.press("Ann", "ask_board", club.said("Dan could play board 2")[-1])
    await club.press("Ann", "play_board", asked, entry=await club.entry("Dan"))
    assert "you vs **Cat**" in text(await club.do("Dan", "match"))
