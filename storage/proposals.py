"""What somebody has been shown and asked to confirm, where it is too big for a button's custom ID."""

import json

from core.league.traces import Traces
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


async def is_waiting(reader: Reader, proposal: int) -> bool:
    return bool(await reader.rows("SELECT 1 FROM proposals WHERE id = ?", proposal))


async def expire(transaction: Transaction, now: int) -> None:
    await transaction.rows("DELETE FROM proposals WHERE at < ?", now - KEPT_SECONDS)


async def drop_imports(transaction: Transaction, account: int, channel: int) -> None:
    """Previews of a league that now exists. They name people, and no erasure would find them."""
    sql = "DELETE FROM proposals WHERE account = ? AND json_extract(proposal, '$.home.channel') = ?"
    await transaction.rows(sql, account, channel)


async def forget(transaction: Transaction, account: int) -> int:
    """Forget the proposals that the account made, and those that hold its ID. Returns how many."""
    sql = "DELETE FROM proposals WHERE account = ? OR proposal GLOB ?"
    await transaction.rows(sql, account, f"*[^0-9]{account}[^0-9]*")
    return int((await transaction.rows("SELECT changes()"))[0][0])


async def forget_about(transaction: Transaction, league: int, traces: Traces) -> int:
    """Other people's that hold words about a person. Returns how many."""
    rows = await transaction.rows("SELECT id, proposal FROM proposals WHERE league = ?", league)
    found = [number for number, proposal in rows if _is_about(traces, proposal)]
    for number in found:
        transaction.queue("DELETE FROM proposals WHERE id = ?", number)
    return len(found)


def _is_about(traces: Traces, proposal: str) -> bool:
    if proposal.startswith('{"archive":'):  # it may name them, and the erasure has outdated it anyway
        return True
    match json.loads(proposal):
        case [int(number), str(), "undo"]:
            return number in traces.log
        case [int(entry), str()]:  # a reason to put a player out
            return entry == traces.entry
        case {"pod": int(), "order": list(order)}:
            return any(traces.entry in level for level in order)
        case {"game": int(game), "reason": str()}:
            return game in traces.games
        case {"fields": {"reason": _, "player": _}}:  # a refused command, which may name them in any way
            return True
        case {"opener": str(opener), "fields": {"reason": _}}:  # a refused form: rk:handler:league:game
            return any(part.isdecimal() and int(part) in traces.games for part in opener.split(":")[3:4])
    return False
