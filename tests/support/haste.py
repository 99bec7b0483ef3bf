"""For long seasons through the bot."""

from random import Random

import pytest

from bot import pictures
from bot.worker import Worker
from core.league.settings import DAY

PNG = b"\x89PNG\r\n\x1a\n"


@pytest.fixture(autouse=True)
def in_haste(monkeypatch):
    """In a module that imports this, no picture is drawn, and the scheduler never checks for drift."""
    run = Worker.run

    async def without_drawing(worker, function, *args, **kwargs):
        return PNG if function is pictures.draw else await run(worker, function, *args, **kwargs)

    monkeypatch.setattr(Worker, "run", without_drawing)
    monkeypatch.setattr("bot.scheduler.LONGEST_SLEEP", 30 * DAY)


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    """Likewise, the bot's shuffles and lots are seeded, so that a failure comes again."""
    lots = Random(0)
    monkeypatch.setattr("bot.changes.SystemRandom", lambda: lots)
