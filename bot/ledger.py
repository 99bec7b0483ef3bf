"""Keeping the ledger in the backups' folder in step with the database."""

import logging
import secrets

from msgspec.structs import replace

from bot.config import Config
from bot.service import Service, now
from bot.writer import Batch
from storage import backup, file_facts, leagues, ledger, retractions
from storage.file_facts import Fact
from storage.ledger import Ledger
from storage.retractions import Retraction

log = logging.getLogger(__name__)

FIRST_WITH_A_LEDGER = 3  # of the database's formats


class LedgerKeeper:
    """Make one with `open`, before anything else is written."""

    def __init__(self, service: Service, config: Config, kept: Ledger, wanted: bool) -> None:
        self.ledger = kept
        self.backup_at: int | None = None  # the database's last write, if it is a backup that was restored
        self.fault = ""  # why the file could not be written
        self._service = service
        self._database = config.database
        self._path = ledger.path_of(config.database, config.backups)
        self._wanted = wanted  # a bot without any league leaves no folder behind
        self._written: Ledger | None = None
        self._committing = kept
        service.writer.in_every_batch.append(self._save)
        service.writer.listeners.append(self._on_commit)

    @classmethod
    async def open(cls, service: Service, config: Config) -> "LedgerKeeper":
        reader = service.reader
        facts, found = (
            await file_facts.load(reader),
            ledger.read(ledger.path_of(config.database, config.backups)),
        )
        has_leagues = await leagues.any_stored(reader)
        restored = bool(has_leagues or facts) and is_restored(facts, found, config)  # a new file has neither
        last_write = (
            await file_facts.last_write(reader) if restored or Fact.COMPLETE_SINCE not in facts else 0
        )
        own = Ledger(
            facts.get(Fact.COMPLETE_SINCE, last_write),
            facts.get(Fact.SESSIONS, 0),
            facts.get(Fact.RESTORED, 0),
            frozenset(await retractions.load(reader)),
        )
        if restored:
            known = found or Ledger(complete_since=max(now(), last_write + 1))
            own = Ledger(
                known.complete_since,
                max(known.sessions, own.sessions),
                max(known.restored, own.restored),
                known.retractions | own.retractions,
            )
        keeper = cls(service, config, own, wanted=has_leagues or found is not None)
        keeper.backup_at = last_write if restored else None
        return keeper

    async def note_session(self) -> None:
        """At each start and stop. Any copy from before then has had fewer, and so is known to be old."""

        async def job(batch: Batch) -> None:
            sessions = self.ledger.sessions + 1
            file_facts.put(batch.transaction, Fact.SESSIONS, sessions)
            file_facts.put(batch.transaction, Fact.COMPLETE_SINCE, self.ledger.complete_since)
            file_facts.remove(batch.transaction, Fact.BACKUP_FORMAT)

        await self._service.writer.submit(job)
        self.ledger = replace(self.ledger, sessions=self.ledger.sessions + 1)
        self._write()

    def _save(self, batch: Batch) -> None:
        self._committing = self.ledger
        if not (batch.retracted or batch.expires_before):
            return
        new = {Retraction(secrets.token_hex(8), fingerprint, now()) for fingerprint in batch.retracted}
        for retraction in new:
            retractions.add(batch.transaction, retraction)
        retractions.expire(batch.transaction, batch.expires_before)
        kept = frozenset(old for old in self.ledger.retractions if old.at >= batch.expires_before)
        gone = (old.at + 1 for old in self.ledger.retractions - kept)
        complete_since = max([self.ledger.complete_since, *gone])
        file_facts.put(batch.transaction, Fact.COMPLETE_SINCE, complete_since)
        self._committing = replace(self.ledger, complete_since=complete_since, retractions=kept | new)

    def _on_commit(self, batch: Batch) -> None:
        if batch.retracted or batch.expires_before:
            self.ledger = replace(
                self.ledger,
                complete_since=self._committing.complete_since,
                retractions=self._committing.retractions,
            )
        self._wanted |= bool(batch.leagues or batch.retracted)
        if batch.retracted or batch.expires_before or not (self._written or self.fault):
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
            log.error("%s Until it can, a restore would bring back whoever is erased.", self.fault)


def is_restored(facts: dict[Fact, int], found: Ledger | None, config: Config) -> bool:
    """An earlier release's backup with no sign of any later life is how a host moves, and loses nothing."""
    if Fact.BACKUP_FORMAT in facts:
        current = facts[Fact.BACKUP_FORMAT] >= FIRST_WITH_A_LEDGER
        return current or found is not None or bool(backup.rotation(config.database, config.backups))
    return found is not None and found.sessions > facts.get(Fact.SESSIONS, 0)
