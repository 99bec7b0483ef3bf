"""A league as one value, for carrying in and out. Every import becomes an Archive first."""

from core.league.archive.from_files import from_roster, from_tournament, not_carried
from core.league.archive.shape import Archive, ArchivedPlayer, is_archive, read_archive, write_archive
from core.league.archive.to_files import archive_of, export

__all__ = [
    "Archive",
    "ArchivedPlayer",
    "archive_of",
    "export",
    "from_roster",
    "from_tournament",
    "is_archive",
    "not_carried",
    "read_archive",
    "write_archive",
]
