"""Slow work is shared fairly. Jobs wait at a gate that the test opens, so nothing depends on timing."""

import asyncio
import threading

import pytest

from bot.turns import MOST_WAITING, Asker, Turns, asker
from core.errors import Refusal


class Jobs:
    def __init__(self):
        self.gate = threading.Event()
        self.begun = []

    def slow(self, name):
        self.begun.append(name)
        assert self.gate.wait(30)
        return name


@pytest.fixture
def jobs():
    made = Jobs()
    yield made
    made.gate.set()


async def ask(turns, server, member, function, *args):
    """The job's task, once it has reached its queue."""
    asker.set(Asker(server, member))
    task = asyncio.create_task(turns.run(function, *args))
    for _ in range(3):
        await asyncio.sleep(0)
    return task


@pytest.mark.parametrize(
    "flood",
    [[(1, 10)] * 4, [(1, 10), (1, 11), (1, 12), (1, None)], [(1, 10), (3, 10), (4, 10)]],
    ids=["one member", "a whole server", "one member in many servers"],
)
async def test_a_queue_does_not_hold_up_another_server(jobs, flood):
    turns = Turns()
    held = [await ask(turns, *who, jobs.slow, number) for number, who in enumerate(flood)]
    assert await (await ask(turns, 2, 20, pow, 2, 10)) == 1024
    assert not any(it.done() for it in held)
    jobs.gate.set()
    assert await asyncio.gather(*held) == list(range(len(flood)))


@pytest.mark.parametrize("servers", [(1, 1, 1), (1, 2, 3)], ids=["members", "servers"])
async def test_they_take_turns(jobs, servers):
    turns, whose = Turns(places=1), dict(zip("abc", servers, strict=True))
    names = ["a1", "a2", "a3", "b1", "b2", "c1"]
    tasks = [await ask(turns, whose[name[0]], ord(name[0]), jobs.slow, name) for name in names]
    jobs.gate.set()
    await asyncio.gather(*tasks)
    assert jobs.begun == ["a1", "b1", "c1", "a2", "b2", "a3"]


async def test_a_repeat_joins_the_running_job_even_if_the_first_to_ask_gives_up(jobs):
    turns = Turns()
    first, *repeats = [await ask(turns, 1, member, jobs.slow, "same") for member in range(10, 18)]
    first.cancel()
    jobs.gate.set()
    assert await asyncio.gather(*repeats) == ["same"] * 7
    assert jobs.begun == ["same"]
    await turns.run(jobs.slow, "same")
    assert jobs.begun == ["same", "same"]


async def test_a_job_that_nobody_waits_for_is_not_run_and_a_failure_frees_its_place(jobs):
    turns = Turns(places=1)
    running = await ask(turns, 1, 10, jobs.slow, "running")
    (await ask(turns, 1, 10, jobs.slow, "abandoned")).cancel()
    failing = await ask(turns, 1, 10, divmod, 1, 0)
    last = await ask(turns, 1, 10, jobs.slow, "last")
    jobs.gate.set()
    outcomes = await asyncio.gather(running, failing, last, return_exceptions=True)
    assert isinstance(outcomes[1], ZeroDivisionError) and jobs.begun == ["running", "last"]


async def test_one_member_cannot_queue_without_end(jobs):
    turns = Turns()
    held = [await ask(turns, 1, 10, jobs.slow, number) for number in range(MOST_WAITING)]
    with pytest.raises(Refusal, match="Wait for those"):
        await turns.run(jobs.slow, "one more")
    held.append(await ask(turns, 1, 11, jobs.slow, "somebody else's"))
    jobs.gate.set()
    await asyncio.gather(*held)
    assert await (await ask(turns, 1, 10, jobs.slow, "later")) == "later"
