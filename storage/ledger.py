"""The file in the backup folder that outlives a restore: what was retracted, and how far the bot got."""

import os
from pathlib import Path

import msgspec
from msgspec.structs import replace

from storage import file_facts, retractions
from storage.database import Reader
from storage.file_facts import Fact
from storage.retractions import Retraction


class Ledger(msgspec.Struct, frozen=True):
    identity: int = 0  # of the database that it follows; 0 for one that an earlier release wrote
    complete_since: int | None = None  # from when it has every retraction, if that is known
    sessions: int = 0  # a copy of that database which has had fewer is an old one
    restored: int = 0  # the number of the latest restore
    retractions: frozenset[Retraction] = frozenset()
    inode: int = 0  # of its own file, by which a copy is known

    def follows(self, other: "Ledger") -> bool:
        """Whether the two can be of the same database."""
        return other.identity in (0, self.identity)

    def covers(self, backup: "Ledger", taken_at: int) -> bool:
        """Whether it has every retraction since that backup."""
        return self.follows(backup) and self.complete_since is not None and self.complete_since <= taken_at

    def with_those_of(self, other: "Ledger") -> "Ledger":
        """No retraction is dropped, whichever database it was made in."""
        restored = max(self.restored, other.restored)
        return replace(self, restored=restored, retractions=self.retractions | other.retractions)


async def of_database(reader: Reader) -> Ledger:
    """What the database itself knows."""
    facts = await file_facts.load(reader)
    return Ledger(
        facts.get(Fact.IDENTITY, 0),
        facts.get(Fact.COMPLETE_SINCE),
        facts.get(Fact.SESSIONS, 0),
        facts.get(Fact.RESTORED, 0),
        frozenset(await retractions.load(reader) if facts else ()),
    )


def path_of(database: Path, folder: Path) -> Path:
    return folder / f"{database.stem}-fingerprints.json"


def read(path: Path) -> Ledger | None:
    """Returns None if the file is missing or damaged.

    A copy lacks whatever came after it was made, so is not complete.
    """
    try:
        found = msgspec.json.decode(path.read_bytes(), type=Ledger)
        is_a_copy = found.inode != path.stat().st_ino
    except (OSError, msgspec.DecodeError):
        return None
    return replace(found, inode=0, complete_since=None if is_a_copy else found.complete_since)


def write(path: Path, ledger: Ledger, mode: int) -> None:
    """Whole or not at all."""
    partial = path.with_suffix(".partial")
    path.parent.mkdir(parents=True, exist_ok=True)
    partial.touch(mode)
    with partial.open("wb") as file:
        file.write(msgspec.json.encode(replace(ledger, inode=partial.stat().st_ino)))
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)
