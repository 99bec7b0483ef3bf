"""The single writer, on a real file."""

import asyncio

import aiosqlite
import pytest

from bot.service import Service
from core.errors import Refusal
from core.league.change import Member
from core.league.records import Home
from core.league.rules import leagues as league_rules
from core.league.rules.registration import entries
from core.league.settings import Settings
from storage.database import open_database

ADMIN = Member(1, "Admin", manages_server=True)


@pytest.fixture
async def service(tmp_path):
    async with open_database(tmp_path / "league.db") as database:
        service = Service(database)
        await service.create(
            Home("Winter", 10, 20), ADMIN, lambda change: league_rules.create(change, Settings())
        )
        yield service


def join(service, account, rule=entries.register):
    return service.apply(1, Member(account, f"p{account}"), rule)


async def on_disk(service):
    service.writer.committed.clear()
    return await service.league(1)


async def test_a_refused_or_broken_change_does_not_disturb_its_batch(service):
    def broken(change):
        entries.register(change)
        raise ZeroDivisionError

    commits = []
    service.writer.listeners.append(commits.append)
    outcomes = await asyncio.gather(
        join(service, 2), join(service, 2), join(service, 3, broken), join(service, 4), return_exceptions=True
    )
    assert [type(outcome) for outcome in outcomes] == [tuple, Refusal, ZeroDivisionError, tuple]
    assert len(commits) == 1
    in_memory = await service.league(1)
    assert [in_memory.name(entry) for entry in in_memory.entries] == ["p2", "p4"]
    assert await on_disk(service) == in_memory


async def test_a_cancelled_caller_does_not_cancel_the_write(service):
    caller = asyncio.create_task(join(service, 2))
    await asyncio.sleep(0)
    caller.cancel()
    await service.writer.finish()
    assert (await on_disk(service)).entry_of(2)


async def test_a_shared_state_never_changes(service):
    snapshot = await service.league(1)
    await join(service, 2)
    assert not snapshot.entries and list(snapshot.accounts) == [1]


async def test_the_log_holds_no_names_or_accounts(service):
    await service.apply(1, Member(987654321, "Zebedee"), entries.register)
    log = str(
        await service.reader.rows("SELECT * FROM log") + await service.reader.rows("SELECT * FROM outbox")
    )
    assert "Joined" in log and "Zebedee" not in log and "987654321" not in log


async def test_no_cursor_is_left_for_another_thread_to_reset(service, monkeypatch):
    cursors, executemany = [], aiosqlite.Connection.executemany

    async def keeping(*arguments):
        cursors.append(await executemany(*arguments))
        return cursors[-1]

    monkeypatch.setattr(aiosqlite.Connection, "executemany", keeping)
    await join(service, 2)
    assert cursors
    for cursor in cursors:
        with pytest.raises(aiosqlite.ProgrammingError, match="closed"):
            await cursor.fetchone()
