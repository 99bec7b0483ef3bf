"""Refusals quote what was typed, though the grammar may have met it rewritten in English."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from core.times.dialects import dialect
from core.typed import one_line, quoted, without_accents

_typed: ContextVar[str | None] = ContextVar("typed", default=None)


@contextmanager
def quoting(text: str) -> Iterator[None]:
    token = _typed.set(text)
    try:
        yield
    finally:
        _typed.reset(token)


def cited(words: str) -> str:
    """Those words as they were typed, or else the whole text."""
    if not dialect() or (typed := _typed.get()) is None:
        return quoted(words)
    typed = one_line(typed)
    plain = without_accents(typed).lower()
    found = re.search(rf"(?<!\w){re.escape(words)}(?!\w)", plain) if len(plain) == len(typed) else None
    return quoted(typed[found.start() : found.end()] if found else typed)
