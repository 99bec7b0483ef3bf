"""How times are typed in each language. To add one, write a module that is named after its code."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec

from core.language import ENGLISH, spoken
from core.times.dialects.dialect import Dialect

__all__ = ["Dialect", "dialect"]


def dialect() -> Dialect | None:
    """Of the spoken language. Without one, times are read and spelt in English."""
    language = spoken()
    return None if language is ENGLISH else _load(language.code)


@cache
def _load(code: str) -> Dialect | None:
    module = f"{__name__}.{code.lower().replace('-', '_')}"
    return import_module(module).DIALECT if find_spec(module) else None
