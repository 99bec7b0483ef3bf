import pytest

from bot.config import Config
from tests.support.guards import check_requests, unanswered
from tests.support.simulation import simulate


@pytest.fixture
async def sim(tmp_path, logged_errors):
    async with simulate(Config(database=tmp_path / "league.db", web_listen="127.0.0.1:0")) as simulation:
        yield simulation
        assert not unanswered(simulation.env)
        check_requests(simulation.env.http_requests)
