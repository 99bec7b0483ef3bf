import pytest

from tests.storage.files import add_league


@pytest.fixture
async def database(tmp_path):
    """A closed database with one league, Winter."""
    path = tmp_path / "roundkeeper.db"
    await add_league(path, "Winter")
    return path
