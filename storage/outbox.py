"""Notices waiting to be delivered, and the messages that earlier ones became."""

from typing import NamedTuple

from core.league.codec import decode_notice, encode
from core.league.notices import GameThread, Notice
from storage.database import Reader, Transaction

THREAD = -1  # the part under which a GameThread notice keeps its thread


class Waiting(NamedTuple):
    """A notice, with the first and last of the rows that ask for it. One delivery serves them all."""

    notice: Notice
    stored: str  # as an earlier release may have written it
    first: int
    last: int


class Post(NamedTuple):
    channel: int
    message: int
    digest: str  # of what it shows, so that an edit which changes nothing is skipped


def add(transaction: Transaction, league: int, notice: Notice) -> None:
    sql = "INSERT INTO outbox (league, lane, notice) VALUES (?, ?, ?)"
    transaction.queue(sql, league, notice.lane, encode(notice))


async def lanes(reader: Reader) -> list[tuple[int, str]]:
    return await reader.rows("SELECT DISTINCT league, lane FROM outbox")


async def waiting(reader: Reader, league: int, lane: str) -> list[Waiting]:
    sql = (
        "SELECT notice, min(id), max(id) FROM outbox WHERE league = ? AND lane = ? GROUP BY notice ORDER BY 2"
    )
    rows = await reader.rows(sql, league, lane)
    return [Waiting(decode_notice(notice), notice, first, last) for notice, first, last in rows]


def mark_delivered(transaction: Transaction, league: int, done: Waiting) -> None:
    sql = "DELETE FROM outbox WHERE league = ? AND lane = ? AND id BETWEEN ? AND ? AND notice = ?"
    transaction.queue(sql, league, done.notice.lane, done.first, done.last, done.stored)


async def posts(reader: Reader, league: int, notice: Notice) -> dict[int, Post]:
    """By part: a long notice takes several messages."""
    sql = "SELECT part, channel, message, digest FROM posts WHERE league = ? AND notice = ?"
    return {part: Post(*post) for part, *post in await reader.rows(sql, league, encode(notice.key()))}


def mark_posted(transaction: Transaction, league: int, notice: Notice, part: int, post: Post) -> None:
    # The league may have been deleted while the message was on its way.
    sql = "REPLACE INTO posts SELECT id, ?, ?, ?, ?, ? FROM leagues WHERE id = ?"
    transaction.queue(sql, encode(notice.key()), part, *post, league)


async def game_of_thread(reader: Reader, league: int, thread: int) -> int | None:
    """The game whose thread that is."""
    sql = "SELECT notice FROM posts WHERE league = ? AND channel = ? AND part = ?"
    keys = (decode_notice(key) for (key,) in await reader.rows(sql, league, thread, THREAD))
    return next((it.game for it in keys if isinstance(it, GameThread)), None)
