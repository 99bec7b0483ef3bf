"""The file in the backup folder that outlives a restore: what was retracted, and how far the bot got."""

import os
from pathlib import Path

import msgspec

from storage.retractions import Retraction


class Ledger(msgspec.Struct, frozen=True):
    complete_since: int
    sessions: int = 0  # a database that has had fewer is an old copy
    restored: int = 0  # the number of the latest restore
    retractions: frozenset[Retraction] = frozenset()


def path_of(database: Path, folder: Path) -> Path:
    return folder / f"{database.stem}-fingerprints.json"


def read(path: Path) -> Ledger | None:
    """None if it is missing or damaged."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=Ledger)
    except (OSError, msgspec.DecodeError):
        return None


def write(path: Path, ledger: Ledger, mode: int) -> None:
    """Whole or not at all."""
    partial = path.with_suffix(".partial")
    path.parent.mkdir(parents=True, exist_ok=True)
    partial.touch(mode)
    with partial.open("wb") as file:
        file.write(msgspec.json.encode(ledger))
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)
