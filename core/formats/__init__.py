"""Tournaments from files, and back."""

import re

from core.formats.grid import Grid, read_grid
from core.formats.text import decode
from core.formats.trf import read_trf
from core.formats.trf.writer import Written, write_trf
from core.tournament import Tournament

__all__ = ["Grid", "Written", "read_tournament", "write_trf"]

# A player, the event's name or a team.
_TRF_LINE = re.compile(r"^[^\S\n]*+(?:001|012|013|310|XX[ACPRSZ])(?!\S)", re.MULTILINE)


def read_tournament(data: bytes) -> Tournament:
    """Read TRF or a results grid. What cannot be read is refused, and what is doubtful is in `warnings`."""
    text = decode(data)
    return read_trf(text) if _TRF_LINE.search(text) else read_grid(text)
