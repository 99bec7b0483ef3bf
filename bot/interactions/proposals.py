"""Asking first: a proposal waits in the database for its button, across restarts."""

import asyncio
from typing import TypeVar

from bot.interactions.context import Context
from bot.service import now
from bot.writer import Batch
from core.errors import Refusal
from core.league.codec import decode, encode
from storage import proposals

T = TypeVar("T")


async def propose(ctx: Context, proposal: object) -> int:
    league, encoded = ctx.league_id, await asyncio.to_thread(encode, proposal)

    async def job(batch: Batch) -> int:
        if league:
            await batch.league(league)  # it may have been deleted just now
        return await proposals.add(batch.transaction, league, ctx.member.account, now(), encoded)

    return await ctx.service.writer.submit(job)


async def proposed(ctx: Context, number: int, kind: type[T]) -> T:
    found = await proposals.find(ctx.service.reader, number, ctx.league_id, ctx.member.account)
    if found is None:
        raise Refusal(
            "That question is already answered, or has expired, so this tap changed nothing. "
            "If it is still to do, run the command again."
        )
    return decode(found, kind)
