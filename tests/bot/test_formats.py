"""Round robins, top cuts, postponed games and organisers' say in the pairing."""

from fractions import Fraction

import pytest

from bot.demo.simulation import labels
from tests.support.league import NAMES, reply, table, text


async def ranked_by_seed(club, players):
    """A finished table in the order of NAMES."""
    await club.play_round(await club.start(players, rounds=1, tiebreaks="TPN", bye_points=0))


async def test_a_round_robin_follows_the_berger_tables(club):
    assert await club.start(6, format="round-robin") == [("Ann", "Fay"), ("Bob", "Eve"), ("Cat", "Dan")]
    assert "Cat vs Fay" in text(await club.do("Ann", "pairings", round=5))
    assert list((await club.standings())["Ann"]) == ["#", "Pts", "DE", "SB", "WIN"]
    assert "already paired" in text(await club.do("Zed", "register"))
    assert "no rounds off" in text(await club.do("Ann", "bye", round=2))


async def test_a_double_round_robin_of_three_has_a_free_round_worth_nothing(club):
    await club.open(3, format="double-round-robin")
    for _ in range(6):
        await club.play_round(await club.next_round())
    assert "Final standings" in text(club.channel.last_message)
    assert await club.points() == {"Ann": 2, "Bob": 2, "Cat": 2}
    assert len(club.said("has no game")) == 6


async def test_a_later_fixture_can_be_reported_early_but_needs_the_opponents_word(club):
    await club.start(4, format="round-robin", confirm_hours=0)
    assert "Waiting for Bob" in text(await club.do("Ann", "report", result="win", game="Bob"))
    await club.press("Bob", "Confirm")
    assert (await club.points())["Ann"] == 1
    assert "waiting for 2 games" in text(await club.mod("mod queue"))
    other = await club["Ann"].select(reply(await club.do("Ann", "match")), ["6"])
    assert "Round 3: you vs Cat" in text(other)


async def test_a_round_robin_leaver_forfeits_or_is_struck_out(club):
    await club.start(4, format="round-robin")
    await club.play("Ann", "Dan")
    await club.do("Dan", "drop")
    assert await club.points() == {"Ann": 1, "Bob": 1, "Cat": 1, "Dan": 0}
    await club.press("Morgan", "Confirm", await club.mod("mod drop", player="Dan", strike_out=True))
    assert await club.points() == {"Ann": 0, "Bob": 0, "Cat": 0}
    await club.undo()
    assert (await club.points())["Ann"] == 1


async def test_undoing_round_1_of_a_round_robin_reopens_the_field(club):
    await club.start(4, format="round-robin")
    await club.undo()
    await club.do("Eve", "register")
    await club.next_round()
    assert club.said("Round 1 of 5")


async def test_a_postponed_game_is_a_draw_for_pairing_alone(club):
    await club.start(6, rounds=2)
    await club.press("Morgan", "Postpone", await club.mod("mod queue"))
    await club.play("Bob", "Eve")
    await club.play("Cat", "Fay")
    assert (await club.points())["Ann"] == 0
    assert "0.5" in reply(await club.mod("round pair")).content  # Ann and Dan are paired on half a point
    second = await club.next_round()
    assert ("Ann", "Dan") not in second
    await club.play_round(second, "draw")
    assert not club.said("Final standings")
    await club.play("Dan", "Ann")
    assert table(club.said("Final standings")[0])["Dan"]["Pts"] == Fraction(3, 2)


async def test_a_cut_of_six_gives_the_top_two_byes_and_places_everyone(club):
    await ranked_by_seed(club, 8)
    await club.mod("league cut", size=6)
    bracket = text(club.said("Top 6")[0])
    assert "**(1) Ann** has a bye" in bracket and "(4) Dan vs (5) Eve" in bracket
    assert "needs a winner" in text(await club.do("Dan", "report", result="draw"))
    assert "Draw" not in labels(reply(await club.mod("mod queue")))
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


async def test_p6_a_qualifier_who_drops_leaves_the_table_as_it_was(club):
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
        await club.press("Morgan", "Draw lots", asked)
    else:
        await club.moderator.select(reply(asked), ["4"])
    assert club.said(r"\(3\) (Cat|Dan)" if by_lot else r"\(3\) Dan")
    await club.undo()
    assert "Final standings" in text(await club.mod("standings"))


async def test_seeds_by_hand_and_pairs_kept_apart(club):
    await club.open()
    await club.mod("mod seed", player="Dan", number=1)
    assert "Dan vs Bob" in text(await club.mod("round pair"))
    await club.mod("round apart", first="Bob", second="Dan")
    assert {"Bob", "Dan"} not in map(set, await club.next_round())


async def test_a_shuffle_is_recorded(sim, club):
    await club.open(9, seeding="shuffle")
    order = list(await club.standings())
    await sim.restart()
    assert list(await club.standings()) == order and sorted(order) == NAMES


async def test_the_draft_explains_itself(club):
    assert "round robin" in text(await club.mod("league create", name="Winter", rounds=6))
    for name in NAMES[:5]:
        await club.do(name, "register")
    draft = reply(await club.mod("round pair")).content
    assert "round robin" in draft and "Eve" in draft


async def test_the_dutch_engine_pairs_or_offers_the_default(club):
    await club.open(2, pairing="dutch", rounds=2, colours="on")
    assert "Dutch" in text(await club.mod("round pair"))
    await club.play_round(await club.next_round())
    assert "/league set pairing swiss" in text(await club.mod("round pair"))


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
    await club.press("Morgan", "End it anyway", await club.mod("league end"))
    assert "🏆" not in club.said("has ended")[-1].content


async def test_a_ruling_does_not_slip_onto_a_postponed_game(club):
    await club.start(rounds=2)
    await club.mod("mod postpone", player="Ann")
    await club.play("Bob", "Dan")
    await club.next_round()
    await club.mod("mod forfeit", player="Ann")
    assert "round option" in text(await club.mod("mod forfeit", player="Ann"))
