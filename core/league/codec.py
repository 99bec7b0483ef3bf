"""Events, notices and records as JSON."""

from fractions import Fraction
from functools import cache, reduce
from operator import or_
from typing import Any, TypeVar, cast

import msgspec

from core.league import events, notices
from core.league.events import Event
from core.league.notices import Notice

T = TypeVar("T")


def encode(value: object) -> str:
    return _ENCODER.encode(value).decode()


def decode(text: str | bytes, kind: type[T]) -> T:
    return cast(T, _decoder(cast(Any, kind)).decode(text))


def decode_events(text: str | bytes) -> tuple[Event, ...]:
    return cast(tuple[Event, ...], _EVENTS.decode(text))


def decode_notice(text: str) -> Notice:
    return cast(Notice, _NOTICES.decode(text))


def _write_fraction(value: object) -> str:
    if not isinstance(value, Fraction):
        raise NotImplementedError(type(value))
    return str(value)


def _read_fraction(_kind: type, value: str) -> Fraction:
    # Not Fraction(value), which would also take "1e999999999".
    numerator, _, denominator = str(value).partition("/")
    if int(denominator or 1) < 1:
        raise ValueError("not a number")
    return Fraction(int(numerator), int(denominator or 1))


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind, dec_hook=_read_fraction)


_ENCODER = msgspec.json.Encoder(enc_hook=_write_fraction)
_EVENTS = _decoder(tuple[reduce(or_, events.STORED), ...])  # type: ignore[misc]
_NOTICES = _decoder(reduce(or_, notices.STORED))
