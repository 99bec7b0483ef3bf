import os
import sys

import pytest

from bot.sites.client import Client

Client.loopback_only = True  # no test can reach a real game site, whatever configuration it makes


def pytest_xdist_auto_num_workers():
    """One more than the cores, as each spends a quarter of its time waiting for SQLite or a process."""
    return (os.cpu_count() or 1) + 1


@pytest.fixture(scope="session", autouse=True)
def bytecode(tmp_path_factory):
    """Where Python may not write it, compiling afresh would be most of every subprocess's life."""
    with pytest.MonkeyPatch.context() as patch:
        if sys.dont_write_bytecode:
            patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
            patch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.getbasetemp() / "bytecode"))
        yield
