"""Typed text, read by taking known parts out of it. What is left over was not understood."""

import re

from core.errors import Refusal
from core.typed import folded

LONGEST = 100
_FILLERS = frozenset(("at", "on", "the", "of", "in", "this", "coming", "every", "-", "–", "@"))


def tidied(text: str) -> str:
    if len(text) > LONGEST:
        raise Refusal(f"That is too long to read. Keep it to {LONGEST} characters.")
    return folded(text).replace("−", "-")


class Phrase:
    def __init__(self, text: str) -> None:
        self._text = " ".join(re.sub(r"[,()]|[.!?]+$", " ", tidied(text)).split())

    def take(self, pattern: str) -> re.Match[str] | None:
        """Remove the first run of whole words that fits."""
        found = re.search(rf"(?<![^ @])(?:{pattern})(?!\S)", self._text, re.ASCII)
        if found:
            # The line break keeps the words on either side from being read as neighbours.
            self._text = f"{self._text[: found.start()]}\n{self._text[found.end() :]}"
        return found

    def rest(self) -> str:
        return " ".join(word for word in self._text.split() if word not in _FILLERS)
