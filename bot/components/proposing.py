"""Asking first: a proposal waits in the database for its button, across restarts."""

import asyncio
from typing import TypeVar

from bot.service import now
from bot.visit import Visit
from bot.writer import Batch
from core.errors import Refusal
from core.league.codec import decode, encode
from storage import proposals

T = TypeVar("T")


async def propose(visit: Visit, proposal: object) -> int:
    league, encoded = visit.league_id, await asyncio.to_thread(encode, proposal)

    async def job(batch: Batch) -> int:
        if league:
            await batch.league(league)  # it may have been deleted just now
        return await proposals.add(batch.transaction, league, visit.member.account, now(), encoded)

    return await visit.service.writer.submit(job)


async def proposed(visit: Visit, number: int, kind: type[T]) -> T:
    found = await proposals.find(visit.service.reader, number, visit.league_id, visit.member.account)
    if found is None:
        raise Refusal("That question has expired, and nothing was changed. Run the command again.")
    return decode(found, kind)
