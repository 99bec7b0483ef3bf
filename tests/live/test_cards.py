from dataclasses import replace

import pytest

from tests.live.scenes import KINDS, cards

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
async def test_discord_takes_the_card(venue, kind):
    assert kind in cards(), "no scene in scenes.py shows this card"
    for message in cards()[kind]:
        sent = await venue.post(replace(message, pings=(), role_pings=()))
        assert bool(sent.embeds) or not message.embed
        assert [len(row.children) for row in sent.components] == [len(row) for row in message.rows if row]
