"""Buttons say which restore they came after, so that one from before it is known to be out of date.

Its numbers may have been given to another report, player or round since.
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

_PLAIN = "rk"  # until the first restore
_prefixes = [_PLAIN]  # the last is that of the database which this process runs on


@contextmanager
def after_restore(number: int) -> Iterator[None]:
    """The number is 0 if there has been no restore."""
    prefix = _PLAIN + hashlib.sha256(str(number).encode()).hexdigest()[:5] if number else _PLAIN
    _prefixes.append(prefix)
    try:
        yield
    finally:
        _prefixes.remove(prefix)


def stamped(action: str) -> str:
    """The custom ID under which to post it."""
    return _prefixes[-1] + action.removeprefix(_PLAIN) if action.startswith(_PLAIN) else action


def unstamped(custom_id: str) -> str:
    prefix, colon, rest = custom_id.partition(":")
    return f"{_PLAIN}{colon}{rest}" if prefix.startswith(_PLAIN) else custom_id


def is_out_of_date(custom_id: str) -> bool:
    return custom_id != stamped(unstamped(custom_id))
