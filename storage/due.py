"""Which leagues fall due next."""

import json
from collections.abc import Collection
from typing import NamedTuple

from storage.database import Reader


class Due(NamedTuple):
    at: int
    league: int
    server: int


async def soonest(reader: Reader, count: int, but_in: Collection[int]) -> list[Due]:
    """Leaving out those servers."""
    sql = """
        SELECT due, id, server FROM leagues
        WHERE due IS NOT NULL AND server NOT IN (SELECT value FROM json_each(?)) ORDER BY due LIMIT ?
    """
    return [Due(*row) for row in await reader.rows(sql, json.dumps(list(but_in)), count)]
