"""What a captain and a moderator are offered and asked once a round is out."""

from bot.demo.controls import find
from core.league.settings import HOUR
from tests.bot.cogs.teams.test_season import two_teams
from tests.support.reading import reply, text


async def agreed(club):
    await two_teams(club, rounds=2)
    await club.next_round()
    await club.do("Bob", "schedule", when="in 30h", timezone="UTC")
    await club.press("Dan", "accept")


async def empty_board(club, name, board):
    who = await club.press(name, "ask_board", await club.do(name, "team lineup", team="Reds"), board=board)
    return await club.press(name, "play_board", who, entry=0)


async def test_a_captain_is_asked_before_an_agreed_game_is_called_off(club):
    await agreed(club)
    asked = await empty_board(club, "Ann", 2)
    assert "Call off Bob vs Dan?" in text(asked) and "you vs **Dan**" in text(await club.do("Bob", "match"))
    assert "2. **empty**" in text(await club.press("Ann", "play_board", asked))
    assert club.said("Answer by")


async def test_once_its_time_has_come_a_captain_is_refused_and_a_moderator_asked_again(club):
    await agreed(club)
    captains, moderators = await empty_board(club, "Ann", 2), await empty_board(club, "Morgan", 2)
    await club.play("Ann", "Cat")
    await club.wait(30 * HOUR)
    assert "Only a moderator" in text(await club.press("Ann", "play_board", captains))
    assert not find(reply(await club.do("Ann", "team lineup")), "ask_board")
    again = await club.press("Morgan", "play_board", moderators)
    assert "may have been played" in text(again)
    assert "2. **empty**" in text(await club.press("Morgan", "play_board", again))


async def test_a_captain_who_empties_her_board_is_told_that_she_can_fill_it(club):
    await agreed(club)
    await empty_board(club, "Ann", 1)
    assert "You can fill it" in text(await club.do("Ann", "match"))


async def test_a_board_won_without_a_player_is_a_walkover(club):
    await agreed(club)
    await empty_board(club, "Ann", 1)
    await club.mod("mod forfeit", player="Blues")
    assert "1. a walkover for Reds" in text(await club.mod("pairings"))
