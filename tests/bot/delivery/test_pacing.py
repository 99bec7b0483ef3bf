"""The pacer in a real aiohttp session. Its second is made endless or nothing, so no test is timed."""

import asyncio

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer

from bot.delivery import pacing
from bot.delivery.pacing import Errand, Rank

TOKEN = {"Authorization": "Bot made-up"}


class Line:
    def __init__(self):
        self.arrived = []
        self.answering = asyncio.Event()
        self.tasks = []

    async def handle(self, request):
        name = request.match_info["name"]
        self.arrived.append(name)
        if name == "moved":
            raise web.HTTPFound("/there")
        if name == "loop":
            raise web.HTTPFound("/loop")
        if name == "cut":
            request.transport.close()
        if name.startswith("held"):
            await self.answering.wait()
        return web.Response(status=429 if name == "refused" else 200)

    async def send(self, *names, background=False, errand=None):
        """Returns once a later request, which needs no place, has been there and back."""
        pacing.errand.set(errand or Errand(1, Rank.BACKGROUND if background else Rank.FOR_PLAYERS))
        tasks = [asyncio.create_task(self.client.post(f"/{name}", headers=TOKEN)) for name in names]
        self.tasks += tasks
        await self.client.post("/answer")
        self.arrived.remove("answer")
        return tasks


@pytest.fixture
async def line(request, monkeypatch):
    for name, value in zip(("PLACES", "KEPT_FREE", "WINDOW"), request.param, strict=True):
        monkeypatch.setattr(pacing, name, value)
    monkeypatch.setattr(pacing, "GAP", 0)
    made, app = Line(), web.Application()
    app.router.add_route("*", "/{name}", made.handle)
    server = TestServer(app, host="127.0.0.1")
    async with TestClient(server, trace_configs=[pacing.Pacer().trace()]) as made.client:
        yield made
        made.answering.set()
        for task in made.tasks:
            task.cancel()
        await asyncio.gather(*made.tasks, return_exceptions=True)


def paced(places, kept_free=0, window=0):
    return pytest.mark.parametrize("line", [(places, kept_free, window)], indirect=True)


@paced(3, kept_free=1, window=3600)
async def test_places_outlast_their_answers_and_background_work_leaves_some_free(line):
    await asyncio.gather(*(await line.send("thread1", "thread2", "thread3", background=True))[:2])
    await (await line.send("news1", "news2"))[0]
    await line.send()
    assert sorted(line.arrived) == ["news1", "thread1", "thread2"]


@paced(1)
async def test_announcements_go_ahead_of_background_work_that_was_waiting(line):
    await line.send("held")
    await line.send("thread1", "thread2", background=True)
    await line.send("news1", "news2")
    line.answering.set()
    await asyncio.wait_for(asyncio.gather(*line.tasks), 30)
    assert line.arrived == ["held", "news1", "news2", "thread1", "thread2"]


@paced(1)
async def test_what_a_person_caused_goes_first_and_servers_take_turns(line):
    await line.send("held")
    await line.send("a1", "a2", "a3", errand=Errand(1, Rank.FOR_PLAYERS))
    await line.send("b1", "b2", errand=Errand(2, Rank.FOR_PLAYERS))
    await line.send("report", errand=Errand(3, Rank.AWAITED))
    line.answering.set()
    await asyncio.wait_for(asyncio.gather(*line.tasks), 30)
    assert line.arrived == ["held", "report", "a1", "b1", "a2", "b2", "a3"]


@paced(1)
async def test_a_waiting_request_moves_up_with_its_errand_and_goes_once(line):
    await line.send("held")
    await line.send("news")
    await line.send("edit", errand=(errand := Errand(2, Rank.BACKGROUND)))
    errand.rerank(Rank.AWAITED)
    await line.send("last", background=True)
    line.answering.set()
    await asyncio.wait_for(asyncio.gather(*line.tasks), 30)
    assert line.arrived == ["held", "edit", "news", "last"]


@paced(9)
async def test_only_what_a_person_waits_for_skips_the_gap_between_requests(line, monkeypatch):
    monkeypatch.setattr(pacing, "GAP", 3600)
    monkeypatch.setattr(pacing, "CATCH_UP", 0)
    await (await line.send("news1", "news2"))[0]
    await asyncio.gather(*await line.send("report1", "report2", errand=Errand(2, Rank.AWAITED)))
    assert sorted(line.arrived) == ["news1", "report1", "report2"]


@paced(1)
async def test_however_a_request_ends_it_gives_back_exactly_its_own_place(line):
    ended = asyncio.gather(*await line.send("moved", "loop", "cut", "refused"), return_exceptions=True)
    moved, loop, cut, refused = await asyncio.wait_for(ended, 30)
    assert (moved.status, refused.status) == (200, 429)
    assert isinstance(loop, aiohttp.TooManyRedirects) and isinstance(cut, aiohttp.ServerDisconnectedError)
    for task in reversed(await line.send("held on its way", "waiting")):
        task.cancel()
    await line.send()
    line.arrived.clear()
    await line.send("held", "next")
    async with asyncio.timeout(30):
        while not line.arrived:
            await line.send()
    await line.send()
    assert line.arrived == ["held"]
