"""Notices waiting to be delivered, and the messages that earlier ones became."""

from collections import defaultdict
from typing import NamedTuple

from core.league.codec import decode_notice, encode
from core.league.notices import GameThread, News, Notice
from core.league.records import Thread
from storage.database import Reader, Transaction

# A notice's messages are its parts, from 0 up. Negative parts keep what else it has in Discord.
THREAD = -1  # a GameThread's thread
PIN = -2  # the message that was pinned
TEAMS = -3  # the LeagueCard's: the thread for joining teams


class Waiting(NamedTuple):
    """A notice, with the first and last of the rows that ask for it. One delivery serves them all."""

    notice: Notice
    stored: str  # as an earlier release may have written it
    first: int
    last: int


class Post(NamedTuple):
    channel: int
    message: int
    checksum: str  # of what it shows, so that an edit which changes nothing is skipped


def add(transaction: Transaction, league: int, notice: Notice) -> None:
    sql = "INSERT INTO outbox (league, lane, notice) VALUES (?, ?, ?)"
    transaction.queue(sql, league, notice.lane, encode(notice))


def add_again(transaction: Transaction, league: int, kind: type[Notice], round_number: int | None) -> None:
    """Queue every posted notice of that kind. Keys begin with their type, so they sort together."""
    sql = (
        "INSERT INTO outbox (league, lane, notice) SELECT league, ?2, notice FROM posts"
        " WHERE league = ?1 AND notice BETWEEN ?3 AND ?3 || '~' AND part = 0"
        " AND (?4 IS NULL OR json_extract(notice, '$.round') = ?4)"
    )
    start = encode({"type": kind.__struct_config__.tag}).removesuffix("}")
    transaction.queue(sql, league, kind.lane, start, round_number)


async def gather(transaction: Transaction, league: int) -> None:
    """Put one notice in place of all the waiting news of each kind."""
    kinds = defaultdict(list)
    for own in await waiting(transaction, league, News.lane):
        assert isinstance(own.notice, News)
        kinds[type(own.notice)].append((own.notice, own))
    for kind, several in kinds.items():
        if len(several) > 1:
            for _, own in several:
                mark_delivered(transaction, league, own)
            entries = dict.fromkeys(entry for news, _ in several for entry in news.entries)
            add(transaction, league, kind(tuple(entries), several[-1][0].log))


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
    """The posts are keyed by part: a long notice takes several messages."""
    sql = "SELECT part, channel, message, digest FROM posts WHERE league = ? AND notice = ?"
    return {part: Post(*post) for part, *post in await reader.rows(sql, league, encode(notice.key()))}


async def posted(reader: Reader, league: int) -> list[Notice]:
    """The notices that have a message, newest first."""
    sql = (
        "SELECT notice FROM posts WHERE league = ? AND part >= 0 AND message"
        " GROUP BY notice ORDER BY max(message) DESC"
    )
    return [decode_notice(notice) for (notice,) in await reader.rows(sql, league)]


def mark_redrawn(transaction: Transaction, league: int, notice: Notice, part: int, post: Post) -> None:
    """Nothing is marked if the notice has become another message meanwhile."""
    sql = "UPDATE posts SET digest = ? WHERE league = ? AND notice = ? AND part = ? AND message = ?"
    transaction.queue(sql, post.checksum, league, encode(notice.key()), part, post.message)


def mark_posted(transaction: Transaction, league: int, notice: Notice, part: int, post: Post) -> None:
    # The league may have been deleted while the message was on its way.
    sql = "REPLACE INTO posts SELECT id, ?, ?, ?, ?, ? FROM leagues WHERE id = ?"
    transaction.queue(sql, encode(notice.key()), part, *post, league)


async def copies(reader: Reader, league: int, game: int | None) -> list[Notice]:
    """The direct messages that were sent about that game, or any."""
    sql = (
        "SELECT notice FROM posts WHERE league = ?1 AND notice BETWEEN ?2 AND ?2 || '~'"
        " AND (?3 IS NULL OR json_extract(notice, '$.game') = ?3)"
    )
    return [decode_notice(notice) for (notice,) in await reader.rows(sql, league, '{"type":"Direct"', game)]


def forget_direct(transaction: Transaction, league: int, person: int) -> None:
    """The channel of a direct message says whose it is."""
    sql = "DELETE FROM posts WHERE league = ? AND json_extract(notice, '$.type') = 'Direct'"
    sql += " AND json_extract(notice, '$.person') = ?"
    transaction.queue(sql, league, person)


def keep_thread(transaction: Transaction, league: int, thread: Thread) -> None:
    mark_posted(transaction, league, GameThread(thread.game), THREAD, Post(thread.channel, 0, ""))


async def threads(reader: Reader, league: int) -> list[Thread]:
    sql = "SELECT json_extract(notice, '$.game'), channel FROM posts WHERE league = ? AND part = ?"
    return [Thread(*row) for row in await reader.rows(sql, league, THREAD)]


async def game_on(reader: Reader, league: int, message: int) -> int | None:
    """The game that a posted card belongs to. None if it is for several, or is not one of the league's."""
    sql = "SELECT json_extract(notice, '$.game') FROM posts WHERE league = ? AND message = ?"
    return next((game for (game,) in await reader.rows(sql, league, message)), None)
