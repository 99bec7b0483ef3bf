"""Keeping the ledger in the backup folder in step with the database."""

import logging
import secrets
from typing import NamedTuple

from msgspec.structs import replace

from bot.config import Config
from bot.service import Service, now
from bot.writer import Batch
from storage import backup, file_facts, leagues, ledger, retractions
from storage.database import Reader
from storage.file_facts import Fact
from storage.ledger import Ledger
from storage.retractions import Retraction

log = logging.getLogger(__name__)

FIRST_WITH_A_LEDGER = 3  # of the database's formats


class Restore(NamedTuple):
    backup_at: int  # the database's last write
    complete: bool  # the ledger has every retraction since


class LedgerKeeper:
    """Make one with `open`, before anything else is written."""

    def __init__(self, service: Service, config: Config, kept: Ledger, wanted: bool) -> None:
        self.ledger = self._committing = kept
        self.restore: Restore | None = None  # that has yet to be made safe
        self.fault = ""  # why the file could not be written
        self._service = service
        self._database = config.database
        self._path = ledger.path_of(config.database, config.backups)
        self._wanted = wanted  # a bot without any league leaves no folder behind
        self._written: Ledger | None = None
        service.writer.in_every_batch.append(self._save)
        service.writer.listeners.append(self._on_commit)

    @classmethod
    async def open(cls, service: Service, config: Config) -> "LedgerKeeper":
        reader, restore = service.reader, None
        own, found = (
            await ledger.of_database(reader),
            ledger.read(ledger.path_of(config.database, config.backups)),
        )
        kept = replace(own, identity=own.identity or secrets.randbits(62) + 1).with_those_of(found or own)
        if await is_restored(reader, found, config):
            backup_at = await file_facts.last_write(reader)
            complete = found is not None and found.covers(own, backup_at)
            restore, since = Restore(backup_at, complete), max(now(), backup_at + 1)
            if found and found.follows(own):
                kept = replace(
                    kept, identity=found.identity or kept.identity, sessions=max(found.sessions, own.sessions)
                )
                since = found.complete_since or since
            kept = replace(kept, complete_since=since)
        else:
            since = own.complete_since or await file_facts.last_write(reader) or now()
            kept = replace(kept, complete_since=since)
        keeper = cls(service, config, kept, wanted=found is not None or await leagues.any_stored(reader))
        keeper.restore = restore
        return keeper

    async def note_session(self) -> None:
        """It is called at each start and stop.

        Any copy from before then has had fewer, and so is known to be old.
        """

        async def job(batch: Batch) -> None:
            file_facts.put(batch.transaction, Fact.IDENTITY, self.ledger.identity)
            file_facts.put(batch.transaction, Fact.SESSIONS, self.ledger.sessions + 1)
            file_facts.put(batch.transaction, Fact.COMPLETE_SINCE, self.ledger.complete_since or 0)
            file_facts.remove(batch.transaction, Fact.BACKUP_FORMAT)
            for retraction in self.ledger.retractions:
                retractions.add(batch.transaction, retraction)

        await self._service.writer.submit(job)
        self.ledger = replace(self.ledger, sessions=self.ledger.sessions + 1)
        self._write()

    def _save(self, batch: Batch) -> None:
        if not (batch.retracted or batch.expires_before):
            return
        new = {Retraction(secrets.token_hex(8), fingerprint, now()) for fingerprint in batch.retracted}
        for retraction in new:
            retractions.add(batch.transaction, retraction)
        retractions.expire(batch.transaction, batch.expires_before)
        kept = frozenset(old for old in self.ledger.retractions if old.at >= batch.expires_before)
        gone = (old.at + 1 for old in self.ledger.retractions - kept)
        complete_since = max([self.ledger.complete_since or 0, *gone])
        file_facts.put(batch.transaction, Fact.COMPLETE_SINCE, complete_since)
        self._committing = Ledger(complete_since=complete_since, retractions=kept | new)

    def _on_commit(self, batch: Batch) -> None:
        changed, saved = bool(batch.retracted or batch.expires_before), self._committing
        if changed:
            self.ledger = replace(
                self.ledger, complete_since=saved.complete_since, retractions=saved.retractions
            )
        self._wanted |= bool(batch.leagues or batch.retracted)
        if changed or not (self._written or self.fault):
            self._write()

    def _write(self) -> None:
        """Before the batch is answered, so that whoever is told “erased” can rely on it."""
        if not self._wanted or (self.ledger == self._written and self._path.exists()):
            return
        try:
            ledger.write(self._path, self.ledger, self._database.stat().st_mode & 0o777)
            self._written, self.fault = self.ledger, ""
        except OSError as error:
            self.fault = f"{self._path} cannot be written: {error.strerror}."
            log.error("%s Until it can, a restore by hand would bring back whoever is erased.", self.fault)


async def is_restored(reader: Reader, found: Ledger | None, config: Config, backup_format: int = 0) -> bool:
    """`backup_format` is the file's, if it is a backup that the bot has yet to open.

    An earlier release's backup with no sign of any later life is how a host moves, and loses nothing.
    """
    facts = await file_facts.load(reader)
    if number := facts.get(Fact.BACKUP_FORMAT, backup_format):
        has_lived_on = found is not None or bool(backup.rotation(config.database, config.backups))
        return number >= FIRST_WITH_A_LEDGER or has_lived_on
    if found is None or not (facts or await leagues.any_stored(reader)):  # a new file has neither
        return False
    own = Ledger(facts.get(Fact.IDENTITY, 0), sessions=facts.get(Fact.SESSIONS, 0))
    return found.follows(own) and found.sessions > own.sessions
