"""Pages, made once for each state and kept. One is made at a time, however many ask."""

import asyncio
import gzip
import hashlib
from collections.abc import Awaitable, Callable, Hashable
from itertools import count
from typing import NamedTuple

from cachetools import LRUCache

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


class Press:
    def __init__(self) -> None:
        self.made = 0
        self._kept: LRUCache[Hashable, _Kept] = LRUCache(CACHE_SIZE, _Kept.size)
        self._lock = asyncio.Lock()
        self._turns = count()

    async def page(
        self, key: Hashable, state: Callable[[], Awaitable[object]], make: Callable[[], Awaitable[Page]]
    ) -> Page | None:
        """Never older than the request. None if the try that it waited for has failed."""
        asked = next(self._turns)
        now = await state()
        if (kept := self._kept.get(key)) and kept.page and kept.state == now:
            return kept.page
        async with self._lock:
            # Whoever queued while results poured in shares the next page, or each would get a newer one.
            if (kept := self._kept.get(key)) and (kept.begun > asked or (kept.page and kept.state == now)):
                return kept.page
            shelf = self._kept  # see `forget`
            begun = next(self._turns)
            now = await state()
            page = None
            try:
                page = await make()
                self.made += 1
            finally:
                shelf[key] = _Kept(page, now, begun)
            return page

    def forget(self) -> None:
        """A page that is being made goes onto the old shelf, and is forgotten with it."""
        self._kept = LRUCache(CACHE_SIZE, _Kept.size)
