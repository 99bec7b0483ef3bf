"""The top cut and the knockout that follows it."""

import pytest

from tests.support.forms import send
from tests.support.reading import doing, text
from tests.support.tables import table


async def ranked_by_seed(club, players):
    """A finished table in the order of NAMES."""
    await club.play_round(await club.start(players, rounds=1, tiebreaks="TPN", bye_points=0))


@pytest.mark.slow
async def test_a_cut_of_six_gives_the_top_two_byes_and_places_everyone(club):
    await ranked_by_seed(club, 8)
    await club.mod("league cut", size=6)
    bracket = text(club.said("Top 6")[0])
    assert "**(1) Ann** has a bye" in bracket and "(4) Dan vs (5) Eve" in bracket
    assert "needs a winner" in text(await club.do("Dan", "report", result="draw"))
    verdicts = {it.arguments["verdict"] for it in doing(await club.mod("mod queue"), "rule")}
    assert "win" in verdicts and not verdicts & {"draw", "unplayed-draw", "half-point"}
    await club.play_round([("Eve", "Dan"), ("Cat", "Fay")])
    assert await club.next_round() == [("Ann", "Eve"), ("Bob", "Cat")]
    assert "/mod undo" in text(await club.mod("mod result", player="Dan", result="win", round=2))
    await club.play_round([("Eve", "Ann"), ("Bob", "Cat")])
    await club.mod("round publish")
    await club.play("Eve", "Bob")
    placing = table(club.said("Final placing")[0])
    assert list(placing) == ["Eve", "Bob", "Ann", "Cat", "Dan", "Fay", "Gus", "Hal"]
    assert [row["#"] for row in placing.values()] == list(range(1, 9))
    await club.mod("league end")
    assert "Eve wins" in club.channel.last_message.content


async def test_a_qualifier_who_drops_leaves_the_table_as_it_was(club):
    await ranked_by_seed(club, 6)
    before = await club.standings()
    await club.mod("league cut", size=3)
    await club.do("Ann", "drop")
    await club.play("Bob", "Cat")
    assert await club.standings() == before
    await club.mod("round publish")
    assert next(iter(await club.standings())) == "Bob"
    assert await club.standings(round=1) == before


@pytest.mark.parametrize("by_lot", [False, True])
async def test_a_tie_across_the_cut_line_is_put_to_the_moderator(club, by_lot):
    await club.play_round(await club.start(rounds=1))
    asked = await club.mod("league cut", size=3)
    assert "Cat and Dan are level" in text(asked) and not club.said("Top 3")
    if by_lot:
        await club.press("Morgan", "cut_by_lot", asked)
    else:
        await club.press("Morgan", "put_through", asked, entry=await club.entry("Dan"))
    assert club.said(r"\(3\) (Cat|Dan)" if by_lot else r"\(3\) Dan")
    await club.undo()
    assert "Final standings" in text(await club.mod("standings"))


async def test_a_round_robin_that_finishes_early_can_be_cut(club):
    await club.open(3, format="round-robin")
    for _ in range(2):
        await club.play_round(await club.next_round())
    await club.do("Ann", "drop")
    assert "Final standings" in text(club.channel.last_message)
    await club.mod("league cut", size=2)
    assert club.said("Top 2")


async def test_an_unfinished_knockout_has_no_winner(club):
    await ranked_by_seed(club, 4)
    await club.mod("league cut", size=3)
    await club.press("Morgan", "end", await club.mod("league end"))
    assert "🏆" not in club.said("has ended")[-1].content


async def test_the_table_is_not_called_final_while_an_announced_cut_is_to_come(club):
    await club.play_round(await club.start(rounds=1, cut_size=2))
    assert club.said("Standings before the cut") and not club.said("Final standings")
    await club.press("Morgan", "end", await club.mod("league end"))
    assert "Final standings" in text(await club.mod("standings"))


async def test_an_announced_cut_calls_the_moderators_and_ends_the_time_to_dispute(club):
    await club.start(rounds=1, cut_size=2, confirm_hours=0)
    await club.do("Ann", "report", result="win")
    assert club.said("dispute it before the knockout starts") and not club.said("when a moderator starts")
    await club.do("Bob", "report", result="win")
    assert len(club.said("The top 2 play on when a moderator starts them")) == 1
    await club.mod("league cut", size=2)
    assert not club.said("The top 2 play on")


async def test_a_knockouts_round_is_picked_by_its_name(club):
    await ranked_by_seed(club, 4)
    await club.mod("league cut", size=4)
    offered = await club.moderator.autocomplete(club.channel, "mod result", "round", "")
    assert [(it["name"], it["value"]) for it in offered] == [("Round 1", "1"), ("Semi-finals", "2")]
    form = await club.press("Morgan", "/mod result", await club.mod("league panel"))
    assert "Ann beat Dan" in text(
        await send(club.moderator, form, player="player:1", result="win", round="2")
    )
