"""Members who have left the server."""

from core.league.settings import HOUR
from tests.support.reading import offered, reply, text


async def test_the_draft_names_them_and_one_tap_drops_them(club):
    await club.open(6)
    assert "drop_gone" not in offered(await club.mod("round pair"))
    for name in ("Eve", "Fay"):
        club.guild.remove_member(club[name])
    draft = await club.mod("round pair")
    assert "Eve and Fay" in text(draft)
    again = await club.press("Morgan", "drop_gone", draft)
    assert "Ann vs Cat" in text(again) and not {"Eve", "Fay"} & {*reply(again).embeds[0].description.split()}
    assert "drop_gone" not in offered(again)


async def test_the_bots_own_draft_names_them_too(club):
    pairs = await club.start(6, auto_advance="results")
    await club.play_round(pairs[1:])
    await club.do("Ann", "report", result="win")
    club.guild.remove_member(club["Fay"])
    await club.press("Dan", "confirm")
    [notice] = club.offering("drop_gone")
    assert "Fay" in text(notice)
    await club.press("Morgan", "drop_gone", notice)
    await club.wait(HOUR)
    assert club["Fay"].mention not in club.announced(2)[0].content
