"""Discord's limit on each route, kept in place of discord.py's way of keeping it.

discord.py sleeps out a limit inside the call that reached it, so that what the call made goes unrecorded for
minutes. Its `max_ratelimit_timeout` is no cure: that refuses every request on a route whose window is long,
however many are left, and forgets the limit once none is.
"""

import asyncio
import time
from collections.abc import Callable
from math import ceil
from types import SimpleNamespace
from typing import Any, cast

import aiohttp
import discord
from cachetools import TTLCache
from discord.http import HTTPClient

from core.language import say

LONGEST_WAIT = 10  # seconds that a request waits for a limit. Past that, its caller decides
_UNTIL_TOLD = 3  # requests at once on a route whose limit is not known yet
_REMEMBERED, _REMEMBERED_FOR = 20_000, 15 * 60  # routes, and seconds


class Limited(discord.HTTPException):
    """A 429, whether Discord sent it or would have. So whatever handles a failed request handles this."""

    def __init__(self, retry_after: float) -> None:
        response = cast(aiohttp.ClientResponse, SimpleNamespace(status=429, reason="Too Many Requests"))
        super().__init__(response, say("Try again in {ceil} s.", ceil=ceil(retry_after)))
        self.retry_after = retry_after


class Bucket:
    """One route in one channel or server. It waits before a request, and never after."""

    def __init__(self, after_each: Callable[[], None]) -> None:
        self.remaining = self._limit = _UNTIL_TOLD
        self._resets_at = 0.0
        self._under_way = 0
        self._one_ended = asyncio.Event()
        self._after_each = after_each

    def update(self, response: aiohttp.ClientResponse, use_clock: bool = False) -> None:
        headers, now = response.headers, time.monotonic()
        told = int(headers["X-RateLimit-Remaining"])
        # Answers can overtake each other.
        self.remaining = min(told, self.remaining) if now < self._resets_at else told
        self._limit = max(int(headers.get("X-RateLimit-Limit", 1)), 1)
        self._resets_at = now + float(headers.get("X-RateLimit-Reset-After", 0))

    async def __aenter__(self) -> None:
        while True:
            wait = self._resets_at - time.monotonic()
            if self._under_way < (self.remaining if wait > 0 else self._limit):
                break
            if self._under_way:
                await self._one_ended.wait()
            elif wait > LONGEST_WAIT:
                raise Limited(wait)
            else:
                await asyncio.sleep(wait)
        self._under_way += 1

    async def __aexit__(self, *_outcome: object) -> None:
        self._under_way -= 1
        self._one_ended.set()
        self._one_ended.clear()
        self._after_each()


def keep_for(http: HTTPClient) -> None:
    """The one place that touches discord.py's private names. It still says which routes share a bucket."""
    buckets: TTLCache[str, Bucket] = TTLCache(_REMEMBERED, _REMEMBERED_FOR)

    def reopen() -> None:
        """A task cancelled in a global 429 would leave this shut for good. The pacer keeps that wait."""
        http._global_over.set()

    def bucket_for(key: str) -> Bucket:
        bucket = buckets[key] = buckets.get(key) or Bucket(reopen)
        return bucket

    patched: Any = http
    patched._buckets, patched.get_ratelimit = buckets, bucket_for
