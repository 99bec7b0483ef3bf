"""The language in which things are said. The English text is the key into each catalogue.

Whoever starts work for a league or a member calls `speak`, and everything below just says things.
Say a whole sentence, with named fields. Only a literal is a template, so nothing that people typed is one.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from core.language.languages import ENGLISH, LANGUAGES, Language, language_of

__all__ = [
    "ENGLISH",
    "LANGUAGES",
    "Language",
    "Saying",
    "filled",
    "language_of",
    "say",
    "speak",
    "speaking",
    "spoken",
]

_spoken = ContextVar("spoken", default=ENGLISH)
spoken = _spoken.get


def speak(language: Language) -> None:
    """For the rest of the current task."""
    _spoken.set(language)


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


def say(template: str, sense: str = "", /, **fields: object) -> str:
    """`sense` tells two meanings of a short text apart. `numbers.say_n` is for a text with a count."""
    text = spoken().translate(template, sense)
    return filled(text, fields) if fields else text


def filled(text: str, fields: Mapping[str, object]) -> str:
    """A round's name, like “round 3”, gets a capital where a translation has moved it to the front."""
    said = text.format_map(fields)
    return said[:1].upper() + said[1:] if text.startswith("{round}") else said


@dataclass(frozen=True)
class Saying:
    """For a constant, which is made before any language is known. It is said when it is called or shown."""

    english: str
    sense: str = ""

    def __call__(self, /, **fields: object) -> str:
        return say(self.english, self.sense, **fields)

    def __str__(self) -> str:
        return self()
