"""Making a restored database safe, however it was put in place."""

import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

from msgspec.structs import replace

from bot import erasure
from bot.config import Config
from bot.ledger import LedgerKeeper
from bot.render import era
from bot.service import Service
from bot.writer import Batch
from core.league.rules import restores
from storage import file_facts, leagues, retractions
from storage.errors import StorageError
from storage.file_facts import Fact

log = logging.getLogger(__name__)

_APART = 1_000_000  # the least room for IDs between one restore and the next


@asynccontextmanager
async def safeguarded(service: Service, config: Config) -> AsyncIterator[LedgerKeeper]:
    """Whoever writes to the database does so inside this."""
    keeper = await LedgerKeeper.open(service, config)
    if keeper.restore:
        await _make_safe(service, keeper, *keeper.restore)
    await keeper.note_session()  # only now is it done, so a crash before this starts it again
    try:
        with era.after_restore((await file_facts.load(service.reader)).get(Fact.RESTORED, 0)):
            yield keeper
    finally:
        with suppress(StorageError):
            await keeper.note_session()


async def _make_safe(service: Service, keeper: LedgerKeeper, backup_at: int, complete: bool) -> None:
    # By the ledger it is past every earlier restore's. Without one, by the clock.
    number = max(keeper.ledger.restored + _APART, time.time_ns() // 1_000_000)
    keeper.ledger = replace(keeper.ledger, restored=number)
    since = keeper.ledger.retractions - await retractions.load(service.reader)
    retracted = {retraction.fingerprint for retraction in since}

    async def begin(batch: Batch) -> None:
        file_facts.put(batch.transaction, Fact.RESTORED, number)
        file_facts.forget_what_posts_show(batch.transaction)
        await file_facts.skip_ids(batch.transaction, number)
        for listing in await leagues.listings(batch.transaction):
            if await retractions.of_league(batch.transaction, listing.id) in retracted:
                await batch.delete(listing.id)

    await service.writer.submit(begin)
    note = partial(restores.note, backup_at=backup_at, last_game=number, complete=complete)
    for listing in await leagues.listings(service.reader):
        link_retired = retractions.of_page(listing.home.page_key) in retracted
        await service.apply(listing.id, None, partial(note, link_retired=link_retired))
    for account in await file_facts.accounts(service.reader):
        if retractions.of_account(account) in retracted:
            await erasure.erase(service, account)
    await erasure.erase_guests(service, retracted)
    log.warning("The database is a restored backup. Each running league is told, and waits for a moderator.")
    if not complete:
        log.warning(
            "backup_folder has no fingerprints that are sure to cover all since that backup. Every public "
            "page has a new link. Erasures and deletions may have been undone: do them again."
        )
