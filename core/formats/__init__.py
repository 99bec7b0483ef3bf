"""Files in, tournaments out."""

from core.formats.text import decode
from core.formats.trf import read_trf
from core.tournament import Tournament

__all__ = ["read_tournament"]


def read_tournament(data: bytes) -> Tournament:
    """Read a TRF file. What cannot be read is refused, and what is doubtful is in `warnings`."""
    return read_trf(decode(data))
