"""/whatif tries results out."""

from fractions import Fraction

from tests.support.reading import text
from tests.support.tables import table


async def test_whatif_moves_ranks_and_stores_nothing(sim, club):
    await club.start()
    logged = await sim.bot.service.reader.rows("SELECT count(*) FROM log")
    tried = await club.press("Dan", "guess", await club.do("Dan", "whatif"), verdict="loss")
    tried = await club.press("Dan", "guess", tried, verdict="draw")
    half = Fraction(1, 2)
    assert {name: row["Pts"] for name, row in table(tried).items()} == {
        "Dan": 1,
        "Ann": half,
        "Cat": half,
        "Bob": 0,
    }
    assert "Bob: 1 → 4" in text(tried)
    assert await sim.bot.service.reader.rows("SELECT count(*) FROM log") == logged


async def test_whatif_takes_a_score_where_scores_count(club):
    await club.start(preset="football", seeding="entry")
    form = await club.press("Ann", "ask_guess", await club.do("Ann", "whatif"))
    tried = await club["Ann"].submit_modal(form, {"score": "1-4"})
    assert table(tried)["Cat"]["Diff"] == 3
