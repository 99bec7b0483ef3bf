"""Members who have left the server."""

from bot.demo.simulation import labels
from core.league.settings import HOUR
from tests.support.reading import text


async def test_the_draft_names_them_and_one_tap_drops_them(club):
    await club.open(6)
    assert "Drop" not in str(labels((await club.mod("round pair")).response.message))
    for name in ("Eve", "Fay"):
        club.guild.remove_member(club[name])
    draft = await club.mod("round pair")
    assert "still paired: Eve and Fay" in text(draft)
    again = await club.press("Morgan", "Drop 2 leavers", draft)
    assert "Ann vs Cat" in text(again) and "still paired" not in text(again)


async def test_the_bots_own_draft_names_them_too(club):
    pairs = await club.start(6, auto_advance="results")
    await club.play_round(pairs[1:])
    await club.do("Ann", "report", result="win")
    club.guild.remove_member(club["Fay"])
    await club.press("Dan", "confirm")
    await club.press("Morgan", "Drop 1 leaver", club.said("still paired: Fay")[0])
    await club.wait(HOUR)
    assert club["Fay"].mention not in club.said("## Round 2")[0].content
