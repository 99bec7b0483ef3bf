"""Refusals quote what was typed, though the grammar may have met it rewritten in English."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from core.times.dialects import dialect
from core.typed import one_line, quoted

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
    bare = without_accents(typed).lower()
    found = re.search(rf"(?<!\w){re.escape(words)}(?!\w)", bare) if len(bare) == len(typed) else None
    return quoted(typed[found.start() : found.end()] if found else typed)


def without_accents(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
