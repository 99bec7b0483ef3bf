"""What waits in the database for a button, across restarts: a question, or the text of a refused form."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from msgspec import Struct

from bot.interactions.context import Context
from bot.render.message import Button, Style, action
from bot.service import now
from bot.writer import Batch
from core.errors import Refusal
from core.language import say
from core.league.codec import decode, encode
from storage import proposals

T = TypeVar("T")


class RefusedForm(Struct, frozen=True):
    """What somebody typed outlives a refusal. A form cannot answer a form, so a button reopens it."""

    opener: str  # the custom ID of the button that opens the form
    fields: dict[str, str]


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
            say(
                "That question is already answered, or has expired, so this tap changed nothing. "
                "If it is still to do, run the command again."
            )
        )
    return decode(found, kind)


@asynccontextmanager
async def keeping(ctx: Context, opener: str, fields: Mapping[str, str | None]) -> AsyncIterator[None]:
    try:
        yield
    except Refusal:
        if typed := {name: text for name, text in fields.items() if text}:
            await ctx.defer()
            with suppress(Refusal):  # the database may be what refused
                kept = await propose(ctx, RefusedForm(opener, typed))
                ctx.retry = Button(
                    say("Edit and try again"), action("retry", ctx.league_id, kept), Style.primary
                )
        raise
