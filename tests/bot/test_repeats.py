"""The limit on steps that ping others wears off."""

from core.league.settings import DAY
from tests.support.reading import text


async def test_it_lapses_after_a_day(club):
    await club.open([], boards=2)
    await club.do("Ann", "team create", name="Kings")
    for _ in range(3):
        await club.do("Bob", "team join", team="Kings")
        await club.do("Bob", "team leave")
    assert "again in a day" in text(await club.do("Bob", "team join", team="Kings"))
    await club.wait(DAY)
    pings = len(club.pings("Ann"))
    await club.do("Bob", "team join", team="Kings")
    assert len(club.pings("Ann")) == pings + 1
