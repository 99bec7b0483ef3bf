"""The web server, and its cache of pages. It only reads, and only leagues whose page is on."""

import asyncio
import gzip
import hashlib
import logging
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import asynccontextmanager, closing
from functools import partial
from itertools import count
from typing import NamedTuple

import discord
from aiohttp import ETag, web
from aiohttp.typedefs import Handler
from cachetools import LRUCache
from msgspec.structs import replace

from bot.config import Config
from bot.series_ratings import series_of
from bot.service import Service
from bot.web import league_page, series_page
from bot.web.listening import listening
from bot.web.templating import POLICY, fill
from bot.worker import Worker
from bot.writer import Batch, LeagueGone
from core.language import speaking
from core.league.records import Home
from core.league.state import League
from storage import leagues

CACHE_SIZE = 32_000_000  # bytes


class Page(NamedTuple):
    body: bytes
    zipped: bytes
    tag: str

    @classmethod
    def of(cls, make: Callable[[], bytes]) -> "Page":
        body = make()
        return cls(body, gzip.compress(body, 6, mtime=0), hashlib.sha256(body).hexdigest()[:32])


class _Kept(NamedTuple):
    page: Page | None  # None if it could not be made
    state: object
    begun: int

    def size(self) -> int:
        return min(CACHE_SIZE, 10_000 + (len(self.page.body) + len(self.page.zipped) if self.page else 0))


log = logging.getLogger(__name__)

# In games and players. A thread shares the GIL with the bot, but a process takes a second to start.
MOST_IN_A_THREAD = 600
ANSWERS_A_TURN = 8  # of the event loop, so that the bot's own work never queues behind a whole crowd

_HEADERS = {
    "Content-Security-Policy": f"{POLICY}; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Robots-Tag": "noindex, nofollow",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "private, no-cache",  # asked for again each time, so that an erasure shows at once
    "Server": "Roundkeeper",
}


class PageCache:
    """Pages are made once for each state, and one at a time, however many ask."""

    def __init__(self) -> None:
        self.made = 0
        self._kept: LRUCache[Hashable, _Kept] = LRUCache(CACHE_SIZE, _Kept.size)
        self._lock = asyncio.Lock()
        self._turns = count()

    async def page(
        self, key: Hashable, state: Callable[[], Awaitable[object]], make: Callable[[], Awaitable[Page]]
    ) -> Page | None:
        """The page is never older than the request. None if the try that it waited for has failed."""
        asked = next(self._turns)
        now = await state()
        if (kept := self._kept.get(key)) and kept.page and kept.state == now:
            return kept.page
        async with self._lock:
            # Whoever queued while results poured in shares the next page, or each would get a newer one.
            if (kept := self._kept.get(key)) and (kept.begun > asked or (kept.page and kept.state == now)):
                return kept.page
            cache = self._kept  # see `forget`
            begun = next(self._turns)
            now = await state()
            page = None
            try:
                page = await make()
                self.made += 1
            finally:
                cache[key] = _Kept(page, now, begun)
            return page

    def forget(self) -> None:
        """A page that is being made goes into the old cache, and is forgotten with it."""
        self._kept = LRUCache(CACHE_SIZE, _Kept.size)


class Site:
    def __init__(self, client: discord.Client, service: Service) -> None:
        self.pages = PageCache()
        self._worker = Worker(at_once=1)
        self._leaving = asyncio.Semaphore(ANSWERS_A_TURN)
        self._client = client
        self._service = service
        self._homes: dict[int, Home] = {}  # of the leagues whose page is on
        self._ids: dict[str, int] = {}  # by key, so that a guess costs no query and loads no league
        self._changes: Counter[int] = Counter()  # by server
        self._missing = fill("missing.html")  # in English, as a language would hint at a league

    @asynccontextmanager
    async def serving(self, config: Config) -> AsyncIterator[str]:
        """Gives the address at which people reach it."""
        await self._service.writer.submit(self._begin)
        app = web.Application(middlewares=[self._answer])
        app.router.add_get("/{key}", self._to_the_page)
        app.router.add_get("/{key}/", self._league)
        app.router.add_get("/{key}/standings.json", self._json)
        app.router.add_get("/{key}/series", self._series)
        with closing(self._worker):
            async with listening(app, "web_listen", *config.web_address) as port:
                local = f"http://{config.web_listen.rpartition(':')[0]}:{port}"
                log.info("Serving public pages on %s", local)
                yield config.web_url or local

    async def _begin(self, batch: Batch) -> None:
        """It runs in the writer, so that no change falls between the reading and the listening."""
        for listing in await leagues.listings(batch.transaction):
            self._note(listing.id, listing.home)
        self._service.writer.listeners.append(self._on_commit)

    def _on_commit(self, batch: Batch) -> None:
        for league in batch.leagues.values():
            self._note(league.id, league.home)
        for deleted in batch.deleted:
            self._note(deleted, None)
        if batch.erases:
            self.pages.forget()

    def _note(self, league: int, home: Home | None) -> None:
        if before := self._homes.pop(league, None):
            self._ids.pop(before.page_key, None)
        if home and home.page_key:
            self._homes[league] = home
            self._ids[home.page_key] = league
        if known := home or before:
            self._changes[known.server] += 1

    @web.middleware
    async def _answer(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Whatever is not there gets one answer, so that nobody can tell what once was."""
        response: web.StreamResponse
        try:
            response = await handler(request)
        except (web.HTTPNotFound, LeagueGone):
            response = web.Response(status=404, body=self._missing, content_type="text/html", charset="utf-8")
        except web.HTTPException as error:
            response = web.Response(status=error.status, headers=error.headers, text=error.text)
        response.headers.update(_HEADERS)
        async with self._leaving:
            await asyncio.sleep(0)
        return response

    def _find(self, request: web.Request) -> int:
        if not self._client.is_ready():
            raise _not_now()
        league = self._ids.get(request.match_info["key"])
        # A server that has removed the bot can no longer turn its pages off.
        if league is None or self._client.get_guild(self._homes[league].server) is None:
            raise web.HTTPNotFound
        return league

    async def _to_the_page(self, request: web.Request) -> web.Response:
        # Relative, as a proxy may serve all this under a folder.
        raise web.HTTPFound(f"./{self._homes[self._find(request)].page_key}/")

    async def _league(self, request: web.Request) -> web.Response:
        return await self._made_of_a_league(request, "text/html", partial(league_page.as_html, live=True))

    async def _json(self, request: web.Request) -> web.Response:
        response = await self._made_of_a_league(request, "application/json", league_page.as_json)
        response.headers["Access-Control-Allow-Origin"] = "*"  # for a club's own site, or a stream's overlay
        return response

    async def _made_of_a_league(
        self, request: web.Request, kind: str, make: Callable[[League], bytes]
    ) -> web.Response:
        league = self._find(request)

        async def state() -> League:
            return _what_shows(await self._service.league(league))

        async def maker() -> Page:
            own = await self._service.league(league)
            if len(own.games) + len(own.entries) <= MOST_IN_A_THREAD:
                return await asyncio.to_thread(Page.of, partial(make, own))
            return await self._worker.run(Page.of, partial(make, own))

        return self._send(request, kind, await self.pages.page((league, kind), state, maker))

    async def _series(self, request: web.Request) -> web.Response:
        league = self._find(request)
        home = self._homes[league]
        if not home.series:
            raise web.HTTPNotFound

        async def state() -> int:
            return self._changes[home.server]

        async def maker() -> Page:
            own = await self._service.league(league)
            series = await series_of(self._service, own)
            keys = {number: known.page_key for number, known in self._homes.items()}
            newest_first = (summary.league for season in reversed(series.seasons) for summary in season)
            latest = await self._service.league(next(filter(keys.__contains__, newest_first), league))
            with speaking(latest.language):
                return await asyncio.to_thread(
                    Page.of, partial(series_page.as_html, own.home.series or "", series, keys)
                )

        return self._send(request, "text/html", await self.pages.page((league, "series"), state, maker))

    def _send(self, request: web.Request, kind: str, page: Page | None) -> web.Response:
        self._find(request)  # it may have been turned off while the page was made
        if page is None:
            raise _not_now()
        if any(tag.value in (page.tag, "*") for tag in request.if_none_match or ()):
            response = web.Response(status=304)
        else:
            zipped = "gzip" in request.headers.get("Accept-Encoding", "")
            response = web.Response(
                body=page.zipped if zipped else page.body,
                headers={"Content-Encoding": "gzip"} if zipped else None,
                content_type=kind,
                charset="utf-8",
            )
        response.etag = ETag(page.tag, is_weak=True)  # one for both encodings
        response.headers["Vary"] = "Accept-Encoding"
        return response


def _not_now() -> web.HTTPException:
    return web.HTTPServiceUnavailable(headers={"Retry-After": "10"}, text="Not just now. Try again shortly.")


def _what_shows(league: League) -> League:
    """What decides whether a page is stale. A new field counts unless it is left out here.

    The games are left out because the league's revision moves whenever a result does.
    """
    return replace(
        league,
        log_length=0,
        logged_at=0,
        notes={},
        draft=None,
        friendlies={},
        games={},
        amending=set(),
        threads={},
        live_threads=set(),
    )
