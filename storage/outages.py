"""When the bot could not hear its servers."""

from collections.abc import Iterable
from typing import NamedTuple

from storage.database import Reader, Transaction


class Row(NamedTuple):
    server: int
    began: int
    ended: int | None


async def load(reader: Reader) -> list[Row]:
    return [Row(*row) for row in await reader.rows("SELECT server, began, ended FROM outages")]


def replace_all(transaction: Transaction, rows: Iterable[Row]) -> None:
    transaction.queue("DELETE FROM outages")
    for row in rows:
        transaction.queue("INSERT INTO outages VALUES (?, ?, ?)", *row)
