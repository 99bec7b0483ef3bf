import sys

import pytest
from aiohttp.test_utils import TestServer

from tests.process.host import TOKEN, Host
from tests.process.stand_in import StandIn


@pytest.fixture
async def host(tmp_path, tmp_path_factory, monkeypatch):
    """Every test runs at debug level, and fails if a token reaches the log."""
    if sys.platform == "win32":
        pytest.skip("needs POSIX signals")
    if sys.dont_write_bytecode:  # compiling afresh would be most of every start
        monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.getbasetemp() / "bytecode"))
    discord = StandIn()
    async with TestServer(discord.app, host="127.0.0.1") as server:
        host = Host(tmp_path, discord, server.port)
        yield host
        for process in host.processes:
            if process.returncode is None:
                process.kill()
                await process.wait()
    assert TOKEN not in host.log and "interaction-" not in host.log
