"""What members choose once for all their leagues, and which servers may learn of it."""

from collections.abc import Callable

from bot.interactions import throttle
from bot.interactions.context import Context
from bot.writer import Batch
from core.errors import Refusal
from core.language import say
from storage import accounts, leagues
from storage.database import Transaction


async def zone_of(ctx: Context, entry: int) -> str | None:
    """Somebody else's only if they have taken part in this server."""
    reader, account = ctx.service.reader, ctx.league.player(entry).account or 0
    if account != ctx.member.account and not await accounts.has_taken_part(reader, account, ctx.guild.id):
        return None
    return await accounts.zone(reader, account)


async def require_a_league(ctx: Context) -> None:
    if not await leagues.known_to(ctx.service.reader, ctx.member.account):
        raise Refusal(
            say("Join a league first, with /register. I keep nothing about anybody who is in none.")
        )


async def keep_choice(ctx: Context, write: Callable[[Transaction], None]) -> None:
    """Making it in a server is taking part there."""
    await require_a_league(ctx)
    server = ctx.guild.id

    async def job(batch: Batch) -> None:
        write(batch.transaction)
        accounts.take_part(batch.transaction, ctx.member.account, server)

    ctx.spend(throttle.CHANGE)
    await ctx.defer()
    await ctx.service.writer.submit(job)
