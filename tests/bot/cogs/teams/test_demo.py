"""The team league that `roundkeeper demo --web --teams` opens on."""

import re

import pytest

from bot.demo.web import team_league
from tests.support.reading import offered, text


@pytest.mark.slow
async def test_its_hints_can_be_followed(sim):
    server, _, _, hints = await team_league(sim)
    player, absentee, substitute, captain = map(server.member, re.findall(r"[Aa]s ([A-Z]\w+),", hints))
    assert "ask_result" in offered(await server.run(player, "match"))
    await server.run(absentee, "bye", round=3)
    assert "You play board 2" in text(await server.use(substitute, "volunteer"))
    assert "ask_board" in offered(await server.run(captain, "team lineup"))
