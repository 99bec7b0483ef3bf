"""What is kept about a Discord account across leagues."""

from storage.database import Reader, Transaction


async def zone(reader: Reader, account: int) -> str | None:
    rows = await reader.rows("SELECT zone FROM zones WHERE account = ?", account)
    return rows[0][0] if rows else None


def set_zone(transaction: Transaction, account: int, name: str) -> None:
    transaction.queue("REPLACE INTO zones VALUES (?, ?)", account, name)


async def forget(transaction: Transaction, account: int) -> None:
    await transaction.rows("DELETE FROM zones WHERE account = ?", account)


async def forget_strays(transaction: Transaction) -> None:
    """Those who are in no league any more."""
    await transaction.rows(
        "DELETE FROM zones WHERE NOT EXISTS (SELECT 1 FROM people WHERE account = zones.account)"
    )
