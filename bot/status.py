"""`status_listen`: /healthz for a watchdog, and /metrics for Prometheus."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from contextvars import copy_context

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Gauge, ProcessCollector, generate_latest

from bot import health
from bot.service import now
from bot.web.listening import listening
from storage import figures
from storage.errors import StorageError

log = logging.getLogger(__name__)

MOST_WATCHERS = 8


@asynccontextmanager
async def serving_status(bot: health.Watched) -> AsyncIterator[int]:
    """Gives the port."""
    context = copy_context()  # the bot's: visitors are served outside it, where a simulated clock is not seen

    async def healthz(_request: web.Request) -> web.Response:
        stalls = await context.run(asyncio.create_task, health.stalls(bot))
        lines = [f"{part}: {stalls.get(part, 'ok')}" for part in health.Part]
        if error := bot.clock.error:
            lines.append(f"clock: {abs(error)} seconds {'ahead of' if error > 0 else 'behind'} Discord's")
        return web.Response(status=503 if stalls else 200, text="\n".join([*lines, ""]))

    async def metrics(_request: web.Request) -> web.Response:
        body = generate_latest(await context.run(asyncio.create_task, _measure(bot)))
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes([web.get("/healthz", healthz), web.get("/metrics", metrics)])
    async with listening(app, "status_listen", *bot.config.status_address, most=MOST_WATCHERS) as port:
        log.info("Serving /healthz and /metrics on port %d", port)
        yield port


async def _measure(bot: health.Watched) -> CollectorRegistry:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)

    def gauge(name: str, meaning: str, *labels: str) -> Gauge:
        return Gauge(name, meaning, labels, namespace="roundkeeper", registry=registry)

    stalls, healthy = await health.stalls(bot), gauge("healthy", "1 unless that part has stalled", "part")
    for part in health.Part:
        healthy.labels(part).set(part not in stalls)
    gauge("servers", "Servers that the bot is in").set(len(bot.guilds))
    gauge("clock_error_seconds", "How far the machine's clock is ahead of Discord's").set(bot.clock.error)
    with suppress(StorageError):  # `healthy` says so
        reader = bot.service.reader
        counts, due = await figures.load(reader, now()), await bot.scheduler.oldest_due()
        leagues = gauge("leagues", "Leagues stored", "state")
        leagues.labels("running").set(counts.running)
        leagues.labels("ended").set(counts.ended)
        gauge("notices_waiting", "Messages yet to be posted or edited").set(counts.waiting)
        gauge("timer_delay_seconds", "How late the latest timer is").set(0 if due is None else now() - due)
        age = await health.backup_age(bot.config, reader, now())
        gauge("backup_age_seconds", "Since the latest automatic backup").set(age)
    return registry
