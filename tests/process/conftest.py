import sys

import pytest
from aiohttp.test_utils import TestServer

from tests.process.host import TOKEN, Host
from tests.process.stand_in import StandIn


@pytest.fixture
def stand_in():
    return StandIn()


@pytest.fixture
async def host(tmp_path, stand_in):
    """Every test runs at debug level, and fails if a token reaches the log."""
    if sys.platform == "win32":
        pytest.skip("needs POSIX signals")
    async with TestServer(stand_in.app, host="127.0.0.1") as server:
        host = Host(tmp_path, stand_in, server.port)
        yield host
        for process in host.processes:
            if process.returncode is None:
                process.kill()
                await process.wait()
    assert TOKEN not in host.log and "interaction-" not in host.log
