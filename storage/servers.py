"""When the bot left each server that it still has leagues of."""

from collections.abc import Collection

from storage.database import Reader, Transaction


async def note(transaction: Transaction, present: Collection[int], now: int) -> None:
    for server, left in await transaction.rows("SELECT DISTINCT server, left_at FROM leagues"):
        if (server in present) != (left is None):
            await transaction.rows(
                "UPDATE leagues SET left_at = ? WHERE server = ?", None if left else now, server
            )


async def abandoned(reader: Reader, since: int) -> list[int]:
    return [league for (league,) in await reader.rows("SELECT id FROM leagues WHERE left_at <= ?", since)]
