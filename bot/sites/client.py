"""A good client of one host: a request at a time, leagues in turn, and a rest when it is in trouble."""

import asyncio
import json
import logging
import re
from collections.abc import Mapping
from importlib import metadata
from typing import ClassVar
from urllib.parse import urlsplit
from weakref import WeakValueDictionary

import aiohttp

from bot.service import now
from core.league.settings import HOUR, MINUTE

log = logging.getLogger(__name__)
TIME_LIMIT = 15  # seconds for a whole reply
SIZE_LIMIT = 2_000_000  # bytes, once unpacked
REST = MINUTE
PATIENCE = 3  # failures in a row, after which the site counts as down


class SiteFault(Exception):
    """There is no answer to go by. The message names no account, so it can be logged."""


class Resting(SiteFault):
    """The site is left alone for a while."""


_WORD = re.compile(r"[\w-]+")
_MOST_READ = 4096  # bytes
_MOST_KEPT = 200  # characters

try:
    _VERSION = metadata.version("roundkeeper")
except metadata.PackageNotFoundError:  # run from a clone that is not installed
    _VERSION = "dev"
USER_AGENT = f"Roundkeeper/{_VERSION} (a self-hosted Discord bot that looks up league games)"


def is_loopback(url: str) -> bool:
    return urlsplit(url).hostname == "127.0.0.1"


class Client:
    loopback_only: ClassVar[bool] = False  # the demo and the tests turn this on

    def __init__(self, url: str) -> None:
        self.url = url
        self._session: aiohttp.ClientSession | None = None
        self._line = asyncio.Lock()
        self._lanes: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._resting_until = 0
        self._failures = 0

    @property
    def worth_waiting_until(self) -> int | None:
        """The end of a short rest, unless the site has failed too often for that to help."""
        short = now() < self._resting_until <= now() + 2 * REST
        return self._resting_until if short and self._failures < PATIENCE else None

    async def close(self) -> None:
        if self._session:
            await self._session.close()

    async def ask(
        self,
        league: int,
        path: str,
        accept: str = "application/json",
        query: Mapping[str, str] | None = None,
        post: Mapping[str, str] | str | None = None,
    ) -> bytes | None:
        """Returns None for a 404."""
        if self.loopback_only and not is_loopback(self.url):
            raise RuntimeError("a simulation may call only a loopback stand-in")
        # Locks are first come, first served, and each league has one place in the line.
        async with self._lanes.setdefault(league, asyncio.Lock()), self._line:
            if now() < self._resting_until:
                raise Resting("resting")
            try:
                body = await self._request(path, accept, query, post)
            except (aiohttp.ClientError, OSError) as error:  # a timeout is one
                raise self._rest(type(error).__name__) from None
            self._failures = 0
            return body

    async def _request(
        self, path: str, accept: str, query: Mapping[str, str] | None, post: Mapping[str, str] | str | None
    ) -> bytes | None:
        self._session = self._session or aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(force_close=True),  # so that no request meets a stale connection
            cookie_jar=aiohttp.DummyCookieJar(),
        )
        async with self._session.request(
            "GET" if post is None else "POST",
            self.url + path,
            params=query,
            data=post,
            headers={"Accept": accept, "User-Agent": USER_AGENT},
            allow_redirects=False,
            timeout=aiohttp.ClientTimeout(total=TIME_LIMIT),
        ) as reply:
            if reply.status == 404:  # the site's way to say that there is no such account or game
                return None
            if reply.status != 200:
                raise await self._refused(reply, _words_of(path, query, post))
            body = bytearray()
            async for chunk in reply.content.iter_chunked(2**16):
                body += chunk
                if len(body) > SIZE_LIMIT:
                    raise SiteFault("too large a reply")
            return bytes(body)

    async def _refused(self, reply: aiohttp.ClientResponse, private: set[str]) -> SiteFault:
        why = f"status {reply.status}{await _refusal_reason(reply, private)}"
        if reply.status == 429 or reply.status >= 500:
            asked = reply.headers.get("Retry-After", "")[:9]
            return self._rest(why, int(asked) if asked.isdecimal() else 0)
        log.warning("%s refused a request with %s", self.url, why)
        return SiteFault(why)

    def _rest(self, why: str, asked: int = 0) -> Resting:
        self._failures += 1
        self._resting_until = now() + min(max(REST, asked), HOUR) + 1  # now() rounds down
        log.warning("%s is left alone for a while, after %s", self.url, why)
        return Resting(why)


def _words_of(path: str, *parts: Mapping[str, str] | str | None) -> set[str]:
    """The words of a request, in lower case. Any of them may be somebody's name."""
    values = (" ".join(part.values()) if isinstance(part, Mapping) else part or "" for part in parts)
    return set(_WORD.findall(" ".join([path.rpartition("/")[2], *values]).lower()))


async def _refusal_reason(reply: aiohttp.ClientResponse, private: set[str]) -> str:
    """The `error` of a JSON reply, to follow its status in the log. It names no account."""
    body = bytearray()
    try:
        while chunk := await reply.content.read(_MOST_READ - len(body)):
            body += chunk
        said = json.loads(body)
        error = json.dumps(said.get("error", said), ensure_ascii=False)
    except (aiohttp.ClientError, OSError, ValueError, AttributeError, RecursionError):
        return ""
    return ": " + _WORD.sub(lambda word: "…" if word[0].lower() in private else word[0], error)[:_MOST_KEPT]
