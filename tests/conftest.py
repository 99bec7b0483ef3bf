import copy
import gc
import os
import shutil
import sys
from types import SimpleNamespace

import pytest
from simcord import components, gateway, results
from simcord.backend import serializers
from simcord.http import router

from bot.sites.client import Client

Client.loopback_only = True  # no test can reach a real game site, whatever configuration it makes
# simcord copies every payload, and the collector would walk them all again and again.
gc.set_threshold(50_000)


def _copied(value):
    """As deepcopy does, but several times as quickly for JSON, which has no cycles."""
    if type(value) is dict:
        return {key: it if type(it) in _PLAIN else _copied(it) for key, it in value.items()}
    if type(value) is list:
        return [_copied(it) for it in value]
    return value if type(value) in _PLAIN else copy.deepcopy(value)


_PLAIN = {str, int, bool, float, type(None)}
components.deepcopy = results.deepcopy = serializers.deepcopy = _copied
gateway.copy = router.copy = SimpleNamespace(copy=copy.copy, deepcopy=_copied)


def pytest_configure():
    """The tests' files go in memory where it has room, or a sixth of their time is spent on the disk."""
    if os.access("/dev/shm", os.W_OK) and shutil.disk_usage("/dev/shm").free > 4e9:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", "/dev/shm")


def pytest_collection_finish():
    """The collected tests live to the end, so the collector need not look at them."""
    gc.freeze()


def pytest_xdist_auto_num_workers():
    """One more than the cores, as each spends a quarter of its time waiting for SQLite or a process."""
    return (os.cpu_count() or 1) + 1


@pytest.fixture(scope="session", autouse=True)
def bytecode(tmp_path_factory):
    """Where Python may not write it, compiling afresh would be most of every subprocess's life."""
    with pytest.MonkeyPatch.context() as patch:
        if sys.dont_write_bytecode:
            patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
            own = tmp_path_factory.getbasetemp()
            shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
            patch.setenv("PYTHONPYCACHEPREFIX", str(shared / "bytecode"))
        yield
