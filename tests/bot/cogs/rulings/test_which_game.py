"""A ruling that names a player, and perhaps no round."""

import pytest

from tests.support.forms import send
from tests.support.reading import doing, fields, offered, text


@pytest.fixture
async def second_round(club):
    """Ann has beaten Cat, and now meets Bob."""
    await club.play_round(await club.start(rounds=3))
    await club.next_round()


async def form(club, command):
    return await club.press("Morgan", command, await club.mod("league panel"))


async def test_a_form_asks_first_for_what_is_to_be_changed(club, second_round):
    assert list(fields(await form(club, "/mod result"))) == ["player", "round", "result", "score", "reason"]
    assert next(iter(fields(await form(club, "/round extend")))) == "player"


async def test_the_form_asks_whether_a_game_that_nobody_reported_is_meant(club, second_round):
    asked = await send(
        club.moderator, await form(club, "/mod result"), player="player:1", result="loss", reason="Mixed up"
    )
    assert "Round 2: Ann vs Bob" in text(asked) and "Round 1: Ann beat Cat" in text(asked)
    assert (await club.points())["Bob"] == 1
    preview = await club.press("Morgan", "rule_in_round", asked, round_number=1)
    assert "Round 1" in text(await club.press("Morgan", "correct", preview))
    assert await club.points() == {"Bob": 1, "Cat": 1, "Ann": 0, "Dan": 0}
    assert "Mixed up" in club.pings("Cat")[-1].content


async def test_the_form_decides_a_reported_game_at_once(club, second_round):
    await club.do("Ann", "report", result="win")
    answer = await send(club.moderator, await form(club, "/mod result"), player="player:1", result="win")
    assert "Round 2" in text(answer) and (await club.points())["Ann"] == 2


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("mod result", {"result": "loss"}),
        ("mod forfeit", {}),
        ("mod postpone", {}),
        ("mod bye", {}),
    ],
)
async def test_a_command_without_a_round_names_it_and_can_be_undone(club, second_round, command, options):
    before = await club.league()
    answer = await club.mod(command, player="Ann", **options)
    assert ("Round 3" if command == "mod bye" else "Round 2") in text(answer)
    await club.press("Morgan", "undo", await club.press("Morgan", "ask_undo", answer))
    after = await club.league()
    assert (after.entries, after.undecided) == (before.entries, before.undecided)
    assert not after.game_of(1, 2).postponed


async def test_a_teams_forfeit_names_the_round_and_offers_undo(club):
    await club.open(0, boards=2)
    for member in ("A1", "A2", "B1", "B2"):
        await club.mod("mod team", team=member[0], member=club[member])
    await club.next_round()
    answer = await club.mod("mod forfeit", player="A")
    assert "Round 1" in text(answer) and "ask_undo" in offered(answer)


async def test_two_open_games_are_asked_about(club):
    await club.start(rounds=2)
    await club.mod("mod postpone", player="Ann")
    await club.play("Bob", "Dan")
    await club.next_round()
    asked = await club.mod("mod result", player="Cat", result="win", score="2-1")
    assert [it.arguments["round_number"] for it in doing(asked, "rule_in_round")] == ["2", "1"]
    answer = await club.press("Morgan", "rule_in_round", asked, round_number=1)
    assert "Round 1" in text(answer) and "Cat beat Ann 2-1" in text(answer)
    assert "already decided" in text(await club.press("Morgan", "rule_in_round", asked, round_number=1))
    assert len((await club.league()).undecided) == 2


async def test_an_earlier_result_that_a_player_contests_is_asked_about(club, second_round):
    contest = await club.press_id("Cat", "rk:ask_amend:1:1")
    await club["Cat"].submit_modal(contest, {"verdict": "win"})
    assert len(doing(await club.mod("mod result", player="Cat", result="win"), "rule_in_round")) == 2
