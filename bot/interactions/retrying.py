"""What somebody typed outlives a refusal. A form cannot answer a form, so a button reopens it."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress

from msgspec import Struct

from bot.interactions.context import Context
from bot.interactions.proposals import propose
from bot.render.message import Button, Style, action
from core.errors import Refusal


class Typed(Struct, frozen=True):
    opener: str  # the custom ID of the button that opens the form
    fields: dict[str, str]


@asynccontextmanager
async def keeping(ctx: Context, opener: str, fields: Mapping[str, str | None]) -> AsyncIterator[None]:
    try:
        yield
    except Refusal:
        if typed := {name: text for name, text in fields.items() if text}:
            await ctx.defer()
            with suppress(Refusal):  # the database may be what refused
                kept = await propose(ctx, Typed(opener, typed))
                ctx.retry = Button("Edit and try again", action("retry", ctx.league_id, kept), Style.primary)
        raise
