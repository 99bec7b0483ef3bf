"""What somebody has been shown and asked to confirm, where it is too big for a button's custom ID."""

from collections.abc import Iterable

from storage.database import Reader, Transaction

KEPT_SECONDS = 86400


async def add(transaction: Transaction, league: int, account: int, now: int, proposal: str) -> int:
    await expire(transaction, now)
    sql = "INSERT INTO proposals (league, account, at, proposal) VALUES (?, ?, ?, ?)"
    await transaction.rows(sql, league or None, account, now, proposal)
    return int((await transaction.rows("SELECT last_insert_rowid()"))[0][0])


async def find(reader: Reader, proposal: int, league: int, account: int) -> str | None:
    sql = "SELECT proposal FROM proposals WHERE id = ? AND league IS ? AND account = ?"
    rows = await reader.rows(sql, proposal, league or None, account)
    return rows[0][0] if rows else None


async def expire(transaction: Transaction, now: int) -> None:
    await transaction.rows("DELETE FROM proposals WHERE at < ?", now - KEPT_SECONDS)


async def forget(transaction: Transaction, account: int, words: Iterable[str]) -> None:
    """Those that the account made, and those that contain any of the words."""
    await transaction.rows("DELETE FROM proposals WHERE account = ?", account)
    for word in words:
        await transaction.rows("DELETE FROM proposals WHERE instr(lower(proposal), lower(?))", word)
