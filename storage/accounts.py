"""What is kept about a Discord account across leagues."""

from typing import NamedTuple

from storage.database import Reader, Transaction


class HeldRole(NamedTuple):
    server: int
    account: int
    role: int


async def zone(reader: Reader, account: int) -> str | None:
    rows = await reader.rows("SELECT zone FROM zones WHERE account = ?", account)
    return rows[0][0] if rows else None


def set_zone(transaction: Transaction, account: int, name: str) -> None:
    transaction.queue("REPLACE INTO zones VALUES (?, ?)", account, name)


def take_part(transaction: Transaction, account: int, server: int) -> None:
    """From now on that server may be shown their link and their time zone, wherever they gave them."""
    transaction.queue("INSERT OR IGNORE INTO participants VALUES (?, ?)", account, server)


async def has_taken_part(reader: Reader, account: int, server: int) -> bool:
    """An erasure starts this afresh."""
    sql = "SELECT 1 FROM participants WHERE account = ? AND server = ?"
    return bool(await reader.rows(sql, account, server))


async def forget(transaction: Transaction, account: int) -> None:
    await transaction.rows("DELETE FROM participants WHERE account = ?", account)
    await transaction.rows("DELETE FROM zones WHERE account = ?", account)


async def forget_strays(transaction: Transaction) -> None:
    """Forget the accounts that are in no league any more."""
    await transaction.rows(
        "DELETE FROM zones WHERE NOT EXISTS (SELECT 1 FROM people WHERE account = zones.account)"
    )
    await transaction.rows(
        "DELETE FROM participants WHERE NOT EXISTS (SELECT 1 FROM people JOIN leagues ON id = league"
        " WHERE account = participants.account AND leagues.server = participants.server)"
    )


def owe_role(transaction: Transaction, held: HeldRole) -> None:
    transaction.queue("REPLACE INTO roles_owed VALUES (?, ?, ?)", *held)


async def roles_owed(reader: Reader, account: int | None) -> list[HeldRole]:
    """None gives everybody's."""
    sql = "SELECT server, account, role FROM roles_owed WHERE ?1 IS NULL OR account = ?1"
    return [HeldRole(*row) for row in await reader.rows(sql, account)]


async def settle_role(transaction: Transaction, held: HeldRole) -> None:
    await transaction.rows("DELETE FROM roles_owed WHERE (server, account, role) = (?, ?, ?)", *held)
