"""The table, asked for or kept live."""

from tests.support.reading import text
from tests.support.tables import table


async def test_standings_after_an_earlier_round_leave_out_later_ones(club):
    await club.play_round(await club.start())
    await club.play_round(await club.next_round(), "draw")
    assert {name: row["Pts"] for name, row in (await club.standings(round=1)).items()} == {
        "Ann": 1, "Bob": 1, "Cat": 0, "Dan": 0,
    }  # fmt: skip
    assert "from 1 to 2" in text(await club.mod("standings", round=3))


async def test_level_players_share_a_rank_and_are_told_so(club):
    await club.play_round(await club.start())
    posted = club.channel.last_message
    assert [row["#"] for row in table(posted).values()] == [1, 1, 3, 3]
    assert "shared" in text(posted)


async def test_an_unfinished_round_is_provisional_and_shows_rounds_played(club):
    await club.start()
    await club.play("Ann", "Cat")
    shown = await club.mod("standings")
    assert "Provisional: 1 game" in text(shown)
    assert (table(shown)["Ann"]["R"], table(shown)["Bob"]["R"]) == (1, 0)


async def test_lots_are_drawn_once(sim, club):
    await club.play_round(await club.start(8, tiebreaks="LOT"), "draw")
    drawn = await club.standings()
    assert [row["#"] for row in drawn.values()] == list(range(1, 9))
    await club.do("Ann", "drop")
    await club.do("Ann", "register")
    await sim.restart()
    assert await club.standings() == drawn


async def test_live_standings_edit_in_batches_and_return_if_deleted(sim, club):
    await club.start(8, live_standings="on")
    [live] = club.said("Live standings")
    for pair in (("Ann", "Eve"), ("Bob", "Fay"), ("Cat", "Gus")):
        await club.play(*pair)
    await club.wait(30)
    assert sum(it.method == "PATCH" and str(live.id) in it.path for it in sim.env.http_requests) == 1
    assert table(club.said("Live standings")[0])["Cat"]["Pts"] == 1
    club.delete(live)
    await club.play("Dan", "Hal")
    await club.wait(30)
    assert table(club.said("Live standings")[0])["Dan"]["Pts"] == 1
