"""Saving changes, and reading leagues back."""

import asyncio
from collections.abc import Collection
from itertools import groupby
from typing import Any, NamedTuple

from msgspec import DecodeError

from core import limits
from core.league.change import Change
from core.league.codec import decode, decode_events, encode
from core.league.events import LogEntry
from core.league.notices import Screenshot
from core.league.records import Home, Note, Person, Thread, Upload
from core.league.state import League
from core.typed import folded
from storage import outbox
from storage.database import Reader, Transaction
from storage.errors import StorageError


class Listing(NamedTuple):
    """Enough of a league to choose it by."""

    id: int
    home: Home
    ended: bool


async def listings(reader: Reader, server: int | None = None) -> list[Listing]:
    """The oldest comes first."""
    sql = "SELECT id, home, ended FROM leagues"
    if server is None:
        rows = await reader.rows(f"{sql} ORDER BY id")
    else:
        rows = await reader.rows(f"{sql} WHERE server = ? ORDER BY id", server)
    return [Listing(number, decode(home, Home), bool(ended)) for number, home, ended in rows]


async def seasons(reader: Reader, home: Home) -> list[list[Listing]]:
    """The seasons of its series, oldest first, and each from the top division down.

    Empty without a series.
    """
    if not home.series:
        return []
    wanted = folded(home.series)
    own = [
        listing
        for listing in await listings(reader, home.server)
        if folded(listing.home.series or "") == wanted
    ]
    ordered = sorted(
        own, key=lambda listing: (listing.home.season, listing.home.division or limits.DIVISIONS, listing.id)
    )
    return [list(season) for _, season in groupby(ordered, lambda listing: listing.home.season)]


async def known_to(reader: Reader, account: int) -> list[int]:
    """The leagues in which the account has played or acted."""
    return [league for (league,) in await reader.rows("SELECT league FROM people WHERE account = ?", account)]


async def running_for(reader: Reader, account: int) -> list[int]:
    sql = "SELECT league FROM people JOIN leagues ON id = league WHERE account = ? AND NOT ended"
    return [league for (league,) in await reader.rows(sql, account)]


async def strangers(reader: Reader) -> list[tuple[str, int, int]]:
    """The fingerprint, league and number of each guest for whom an import gave a Discord ID."""
    sql = """
        SELECT json_extract(person, '$.stranger') AS mark, league, number FROM people
        WHERE account IS NULL AND mark != ''
    """
    return [(mark, league, number) for mark, league, number in await reader.rows(sql)]


async def season_goes_on(reader: Reader, home: Home) -> bool:
    """Whether a division of that league's season has yet to end."""
    listed = (league for season in await seasons(reader, home) for league in season)
    return any(league.home.season == home.season and not league.ended for league in listed)


async def with_fingerprints(reader: Reader, ended_before: int) -> list[int]:
    """The leagues that hold fingerprints, and need them no longer."""
    sql = """
        SELECT id, home FROM leagues WHERE ended
        AND EXISTS (SELECT 1 FROM people WHERE league = id AND json_extract(person, '$.barred') != '')
        AND (SELECT max(at) FROM log WHERE league = id AND instr(events, '"type":"Ended"')) <= ?
    """
    over = await reader.rows(sql, ended_before)
    return [league for league, home in over if not await season_goes_on(reader, decode(home, Home))]


async def note_servers(transaction: Transaction, present: Collection[int], now: int) -> None:
    """Keep with each league when the bot left its server, until the bot is back."""
    for server, left_at in await transaction.rows("SELECT DISTINCT server, left_at FROM leagues"):
        if server in present and left_at is not None:
            await transaction.rows("UPDATE leagues SET left_at = NULL WHERE server = ?", server)
        elif server not in present and left_at is None:
            await transaction.rows("UPDATE leagues SET left_at = ? WHERE server = ?", now, server)


async def abandoned(reader: Reader, since: int) -> list[int]:
    return [league for (league,) in await reader.rows("SELECT id FROM leagues WHERE left_at <= ?", since)]


async def any_stored(reader: Reader) -> bool:
    return bool(await reader.rows("SELECT 1 FROM leagues LIMIT 1"))


async def delete(transaction: Transaction, league: int) -> None:
    await transaction.rows("DELETE FROM leagues WHERE id = ?", league)


async def next_id(transaction: Transaction) -> int:
    rows = await transaction.rows("SELECT seq FROM sqlite_sequence WHERE name = 'leagues'")
    return int(rows[0][0]) + 1 if rows else 1


async def insert(transaction: Transaction, league: League) -> None:
    sql = "INSERT INTO leagues (id, server, home, ended) VALUES (?, ?, ?, 0)"
    await transaction.rows(sql, league.id, league.home.server, encode(league.home))


def save(transaction: Transaction, change: Change) -> None:
    before, league = change.before, change.league
    if (before.home, before.ended) != (league.home, league.ended):
        sql = "UPDATE leagues SET home = ?, ended = ? WHERE id = ?"
        transaction.queue(sql, encode(league.home), league.ended, league.id)
    if entry := change.log_entry():
        sql = "INSERT INTO log VALUES (?, ?, ?, ?, ?)"
        transaction.queue(sql, league.id, entry.number, entry.at, entry.by, encode(entry.events))
    for record in change.records:
        match record:
            case Person():
                sql = "REPLACE INTO people VALUES (?, ?, ?, ?)"
                transaction.queue(sql, league.id, record.number, record.account, encode(record))
            case Note():
                sql = "REPLACE INTO notes VALUES (?, ?, ?, ?)"
                transaction.queue(sql, league.id, record.number, record.author, record.text)
            case Thread():
                outbox.keep_thread(transaction, league.id, record)
            case Upload():
                posted = outbox.Post(record.channel, record.message, "")
                outbox.mark_posted(transaction, league.id, Screenshot(record.note), 0, posted)
    for kind, number in change.refreshes:
        outbox.add_again(transaction, league.id, kind, number)
    for notice in change.notices:
        outbox.add(transaction, league.id, notice)


def set_due(transaction: Transaction, league: int, due: int | None) -> None:
    transaction.queue("UPDATE leagues SET due = ?1 WHERE id = ?2 AND due IS NOT ?1", due, league)


async def load(reader: Reader, league_id: int) -> League | None:
    """The reader must not see a commit between these queries: give it a transaction."""
    found = await reader.rows("SELECT home FROM leagues WHERE id = ?", league_id)
    if not found:
        return None
    people = await reader.rows("SELECT person FROM people WHERE league = ? ORDER BY number", league_id)
    notes = await reader.rows("SELECT number, author, text FROM notes WHERE league = ?", league_id)
    threads = await outbox.threads(reader, league_id)
    log = await _log_rows(reader, league_id)

    def fold() -> League:
        league = League(id=league_id, home=decode(found[0][0], Home))
        for (person,) in people:
            league.keep(decode(person, Person))
        for note in notes:
            league.keep(Note(*note))
        for thread in threads:
            league.keep(thread)
        for row in log:
            _entry(row).apply(league)
        return league

    try:
        return await asyncio.to_thread(fold)
    except (ValueError, LookupError, DecodeError) as error:
        raise StorageError(
            f"League {league_id} is damaged, or from a newer Roundkeeper. Upgrade, or restore a backup."
        ) from error


async def read_log(reader: Reader, league_id: int, latest: int = -1) -> list[LogEntry]:
    rows = await _log_rows(reader, league_id, latest)
    return await asyncio.to_thread(lambda: [_entry(row) for row in rows])


async def _log_rows(reader: Reader, league_id: int, latest: int = -1) -> list[Any]:
    sql = "SELECT number, at, person, events FROM log WHERE league = ? ORDER BY number DESC LIMIT ?"
    return (await reader.rows(sql, league_id, latest))[::-1]


def _entry(row: Any) -> LogEntry:
    number, at, person, events = row
    return LogEntry(number, at, person, decode_events(events))
