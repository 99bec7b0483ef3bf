"""An upgrade posts nothing twice, even if it has added a field to every notice."""

import msgspec
import pytest

from bot.delivery.posting import nonce
from bot.render.notices import render
from core.league import notices
from core.league.codec import decode_notice
from storage import leagues, outbox


def with_a_new_field(notice):
    kind = type(notice)
    later = msgspec.defstruct(
        kind.__name__, [("added", int, 0)], bases=(kind,), frozen=True, tag=kind.__struct_config__.tag
    )
    return later(*msgspec.structs.astuple(notice), added=7)


@pytest.fixture(params=[lambda notice: notice, with_a_new_field], ids=["as it is", "with a new field"])
def upgraded(request):
    return request.param


async def test_every_stored_post_is_found_again(released, upgraded):
    rows = await released.reader.rows("SELECT league, notice, part, channel, message, digest FROM posts")
    assert len(rows) > 50
    for league, stored, part, *post in rows:
        found = await outbox.posts(released.reader, league, upgraded(decode_notice(stored)))
        assert found[part] == tuple(post), stored


async def test_every_waiting_notice_is_shown_and_then_leaves_the_outbox(released, upgraded):
    lanes = await outbox.lanes(released.reader)
    assert lanes
    async with released.transaction() as transaction:
        for league, lane in lanes:
            for waiting in await outbox.waiting(transaction, league, lane):
                assert render(await leagues.load(transaction, league), waiting.notice, 0)
                outbox.mark_delivered(transaction, league, waiting._replace(notice=upgraded(waiting.notice)))
    assert await outbox.lanes(released.reader) == []


def test_a_post_in_doubt_is_repeated_with_the_nonce_that_the_first_release_gave_it(upgraded):
    # printf '5:9:Room(game=3):0' | sha256sum
    waiting = outbox.Waiting(upgraded(notices.GameThread(3)), "", first=9, last=9)
    assert nonce(waiting, channel=5, part=0) == "c1e10cd64c81c4849a54abad"
