"""When the bot could not hear its servers."""

from collections.abc import Iterable
from typing import NamedTuple

from storage.database import Reader, Transaction

EVERYWHERE = 0  # in place of a server
_MOST_SHARDS = 1 << 16


def shard(number: int, count: int) -> int:
    """This stands in place of a server, for all those of one shard.

    It holds the count, which the next start may change.
    """
    return -(count * _MOST_SHARDS + number)


def shard_of(server: int, count: int) -> int:
    return shard((server >> 22) % count, count)  # Discord's formula


def is_shard(scope: int) -> bool:
    return scope < 0


def covers(scope: int, server: int) -> bool:
    if is_shard(scope):
        return scope == shard_of(server, count=-scope // _MOST_SHARDS)
    return scope in (EVERYWHERE, server)


class Row(NamedTuple):
    server: int  # or a shard, or everywhere
    began: int
    ended: int | None


async def load(reader: Reader) -> list[Row]:
    return [Row(*row) for row in await reader.rows("SELECT server, began, ended FROM outages")]


async def servers(reader: Reader) -> set[int]:
    """The servers that have a league."""
    return {server for (server,) in await reader.rows("SELECT DISTINCT server FROM leagues")}


def replace_all(transaction: Transaction, rows: Iterable[Row]) -> None:
    transaction.queue("DELETE FROM outages")
    for row in rows:
        transaction.queue("INSERT INTO outages VALUES (?, ?, ?)", *row)
