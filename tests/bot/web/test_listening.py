import asyncio
import socket
from contextlib import ExitStack, suppress

import aiohttp
import pytest
from aiohttp import web

from bot.web import listening as door
from bot.web.listening import listening

MOST = 8


@pytest.fixture
async def port(monkeypatch, logged_errors):
    monkeypatch.setattr(door, "TIME_TO_READ", 0.25)

    async def slow(_request):
        await asyncio.sleep(2 * door.TIME_TO_ASK)
        return web.Response(text="Hello")

    async def large(_request):
        return web.Response(body=bytes(16_000_000))

    app = web.Application()
    app.add_routes([web.get("/", slow), web.get("/large", large)])
    async with listening(app, "web_listen", "127.0.0.1", 0, MOST) as port:
        yield port


async def visit(port):
    """Without a second try, which a client library would make."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(b"GET / HTTP/1.1\r\nHost: x\r\n\r\n")
    answer = await asyncio.wait_for(reader.read(), 20)
    writer.close()
    return answer.partition(b"\r\n\r\n")[2]


def is_held(visitor):
    visitor.setblocking(False)
    with suppress(ConnectionError):
        try:
            while visitor.recv(2**20):
                pass
        except BlockingIOError:
            return True
    return False


@pytest.mark.parametrize(
    "sent", [b"", b"GET / HTTP/1.1\r\nHo", b"GET /large HTTP/1.1\r\nHost: x\r\n\r\n"], ids=len
)
async def test_stalled_visitors_are_capped_and_make_way_for_a_real_one(port, sent):
    with ExitStack() as stack:
        stalled = [
            stack.enter_context(socket.create_connection(("127.0.0.1", port))) for _ in range(3 * MOST)
        ]
        for visitor in stalled:
            visitor.sendall(sent)
        assert await visit(port) == b"Hello"
        assert sum(map(is_held, stalled)) < MOST


async def test_a_crowd_that_waits_for_slow_answers_is_all_served(port):
    assert await asyncio.gather(*(visit(port) for _ in range(2 * MOST + 1))) == [b"Hello"] * (2 * MOST + 1)


async def test_a_slow_reader_keeps_a_place_that_nobody_needs(port):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/large") as reply:
        assert await visit(port) == b"Hello"
        assert len(await reply.read()) == 16_000_000


async def test_what_is_not_http_is_refused_and_not_logged(port, caplog):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(b"GET /secret HTTP/1.1\r\nNo colon\r\n\r\n")
    assert b" 400 " in await reader.readline()
    writer.close()
    assert not caplog.records
