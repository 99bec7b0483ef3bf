"""What is kept about a Discord account across leagues."""

from storage.database import Reader, Transaction


async def zone(reader: Reader, account: int) -> str | None:
    rows = await reader.rows("SELECT zone FROM zones WHERE account = ?", account)
    return rows[0][0] if rows else None


def set_zone(transaction: Transaction, account: int, name: str) -> None:
    transaction.queue("REPLACE INTO zones VALUES (?, ?)", account, name)
