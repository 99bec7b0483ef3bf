"""What is known of the database file itself, by which a restore is noticed and made safe."""

from enum import Enum

from storage.database import Reader, Transaction


class Fact(Enum):
    BACKUP_FORMAT = "backup-format"  # it came as a backup in that format, and has yet to be made safe
    IDENTITY = "identity"  # random, and the same in all its backups
    RESTORED = "restored"  # a number that no earlier restore had, and from which new IDs start
    SESSIONS = "sessions"  # how often the bot has started or stopped on it
    COMPLETE_SINCE = "complete-since"  # from when its retractions are all there


async def _has_table(reader: Reader, name: str) -> bool:
    """The terminal reads earlier formats as they are."""
    return bool(await reader.rows("SELECT 1 FROM sqlite_master WHERE name = ?", name))


async def load(reader: Reader) -> dict[Fact, int]:
    if not await _has_table(reader, "file_facts"):
        return {}
    return {Fact(name): value for name, value in await reader.rows("SELECT name, value FROM file_facts")}


def put(transaction: Transaction, fact: Fact, value: int) -> None:
    transaction.queue("REPLACE INTO file_facts VALUES (?, ?)", fact.value, value)


def remove(transaction: Transaction, fact: Fact) -> None:
    transaction.queue("DELETE FROM file_facts WHERE name = ?", fact.value)


async def last_write(reader: Reader) -> int:
    """The time is right to the minute. The outages hold it, so that a crash can be counted from then."""
    sql = "SELECT max(at) FROM log"
    if await _has_table(reader, "outages"):
        sql += " UNION SELECT max(ifnull(ended, began)) FROM outages"
    return int(max(moment or 0 for (moment,) in await reader.rows(sql)))


async def first_write(reader: Reader) -> int | None:
    """When the oldest league was created."""
    sql = "SELECT at FROM log WHERE league = (SELECT min(id) FROM leagues) AND number = 1"
    return next((at for (at,) in await reader.rows(sql)), None)


async def accounts(reader: Reader) -> list[int]:
    """Every Discord account of which anything is stored."""
    tables = ("people", "zones", "links", "link_codes", "proposals")
    sql = " UNION ".join(f"SELECT account FROM {table} WHERE account IS NOT NULL" for table in tables)
    return [account for (account,) in await reader.rows(sql)]


async def skip_ids(transaction: Transaction, first: int) -> None:
    """Those that were given out after the backup are on buttons and in nonces."""
    for table in ("leagues", "outbox", "proposals"):
        known = await transaction.rows("SELECT seq FROM sqlite_sequence WHERE name = ?", table)
        await transaction.rows("DELETE FROM sqlite_sequence WHERE name = ?", table)
        await transaction.rows(
            "INSERT INTO sqlite_sequence VALUES (?, ?)", table, max([first, *(seq for (seq,) in known)])
        )


def forget_what_posts_show(transaction: Transaction) -> None:
    """They may have been edited since the backup."""
    transaction.queue("UPDATE posts SET digest = '' WHERE part >= 0")
