"""What is kept about a Discord account across leagues."""

from typing import NamedTuple

import msgspec

from core.league.codec import encode
from core.times.usual import Usual
from storage.database import Reader, Transaction

_OWN = ("zones", "usual_times", "direct_messages")


class HeldRole(NamedTuple):
    server: int
    account: int
    role: int


async def zone(reader: Reader, account: int) -> str | None:
    rows = await reader.rows("SELECT zone FROM zones WHERE account = ?", account)
    return rows[0][0] if rows else None


def set_zone(transaction: Transaction, account: int, name: str) -> None:
    transaction.queue("REPLACE INTO zones VALUES (?, ?)", account, name)


async def usual_times(reader: Reader, account: int) -> tuple[Usual, str]:
    """With the zone that they were given in, which a time offered on a journey must not move."""
    rows = await reader.rows("SELECT times, zone FROM usual_times WHERE account = ?", account)
    return (msgspec.json.decode(rows[0][0], type=Usual), rows[0][1]) if rows else ((), "")


def set_usual_times(transaction: Transaction, account: int, usual: Usual, zone: str) -> None:
    transaction.queue("DELETE FROM usual_times WHERE account = ?", account)
    if usual:
        transaction.queue("INSERT INTO usual_times VALUES (?, ?, ?)", account, encode(usual), zone)


async def wants_direct_messages(reader: Reader, account: int) -> bool:
    return bool(await reader.rows("SELECT 1 FROM direct_messages WHERE account = ?", account))


def set_direct_messages(transaction: Transaction, account: int, wanted: bool) -> None:
    transaction.queue("DELETE FROM direct_messages WHERE account = ?", account)
    if wanted:
        transaction.queue("INSERT INTO direct_messages VALUES (?)", account)


async def reachable(reader: Reader, league: int, server: int) -> set[int]:
    """Those of its people who want direct messages. A server that merely added them sends none."""
    sql = (
        "SELECT account FROM people JOIN direct_messages USING (account) JOIN participants USING (account)"
        " WHERE league = ? AND server = ?"
    )
    return {account for (account,) in await reader.rows(sql, league, server)}


def take_part(transaction: Transaction, account: int, server: int) -> None:
    """From now on that server may be shown their link, time zone and usual times, wherever they gave them."""
    transaction.queue("INSERT OR IGNORE INTO participants VALUES (?, ?)", account, server)


async def has_taken_part(reader: Reader, account: int, server: int) -> bool:
    """An erasure starts this afresh."""
    sql = "SELECT 1 FROM participants WHERE account = ? AND server = ?"
    return bool(await reader.rows(sql, account, server))


async def forget(transaction: Transaction, account: int) -> None:
    for table in ("participants", *_OWN):
        await transaction.rows(f"DELETE FROM {table} WHERE account = ?", account)


async def forget_strays(transaction: Transaction) -> None:
    """Forget the accounts that are in no league any more."""
    for table in _OWN:
        await transaction.rows(
            f"DELETE FROM {table} WHERE NOT EXISTS (SELECT 1 FROM people WHERE account = {table}.account)"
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
