"""What every writer gives."""

from msgspec import Struct


class Written(Struct, frozen=True):
    data: bytes
    notes: tuple[str, ...]  # what the format could not hold
