"""Counts over the whole database, for a host. None is about a person."""

from typing import NamedTuple

from storage.database import Reader


class Figures(NamedTuple):
    running: int
    ended: int
    waiting: int  # notices in the outbox
    oldest_due: int | None  # of the timers in servers that the bot is still in
    dated_ahead: int  # leagues whose latest step is still to come, by this clock


async def load(reader: Reader, now: int) -> Figures:
    [row] = await reader.rows(
        """
        SELECT count(*) FILTER (WHERE NOT ended), count(*) FILTER (WHERE ended),
            (SELECT count(*) FROM outbox), min(due) FILTER (WHERE left_at IS NULL AND due > 0),
            count(*) FILTER (WHERE (SELECT at FROM log WHERE league = id ORDER BY number DESC LIMIT 1) > ?)
        FROM leagues
        """,
        now,
    )
    return Figures(*row)
