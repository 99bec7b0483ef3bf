import shutil

import pytest

from storage.database import open_database
from tests.bot.conftest import logged_errors, sim  # noqa: F401
from tests.compatibility.make_fixture import FORMATS, HERE


@pytest.fixture(params=FORMATS)
def format_number(request):
    return request.param


@pytest.fixture
async def released(format_number, tmp_path):
    """A released database, opened by today's code."""
    shutil.copy(HERE / f"format-{format_number}.db", tmp_path / "old.db")
    async with open_database(tmp_path / "old.db") as database:
        yield database
