"""Moving the simulated clock. The bot's timers fire on the way, each at its own time."""

from bot.demo.simulation import Simulation
from core.league.settings.values import DAY, HOUR, MINUTE, WEEK
from storage.due import soonest

STEPS = {
    "Until the bot next posts": None,
    "20 minutes on": 20 * MINUTE,
    "An hour on": HOUR,
    "A day on": DAY,
    "A week on": WEEK,
}
_MOST_SILENT_TIMERS = 50


async def move(simulation: Simulation, seconds: int | None) -> None:
    env = simulation.env
    if seconds:
        await env.advance_time(seconds)
        return
    before = _posted(simulation)
    for _ in range(_MOST_SILENT_TIMERS):
        coming = await soonest(simulation.bot.service.reader, 1, but_in=())
        if not coming or _posted(simulation) - before:
            return
        await env.advance_time(max(coming[0].at - env.now().timestamp(), 1))


def _posted(simulation: Simulation) -> set[int]:
    return {message for place in simulation.env.backend.messages.values() for message in place}
