"""What was erased, deleted or retired, as one-way fingerprints: no restore or import may bring it back."""

import hashlib
import secrets
from collections.abc import Iterable

from msgspec import Struct

from core.typed import folded
from storage.database import Reader, Transaction

KEPT_SECONDS = 365 * 86400


class Retraction(Struct, frozen=True, array_like=True):
    token: str  # random, as somebody can be erased, come back and be erased again
    fingerprint: str
    at: int


def _fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def of_account(account: int) -> str:
    return _fingerprint(f"erased:{account}")


def of_page(key: str) -> str:
    return _fingerprint(f"page:{key}")


async def of_league(reader: Reader, league: int) -> str:
    """It includes the moment of creation, as a new database numbers its leagues from 1 again."""
    created = await reader.rows("SELECT at FROM log WHERE league = ? AND number = 1", league)
    return _fingerprint(f"league:{league}:{created[0][0] if created else 0}")


def add(transaction: Transaction, retraction: Retraction) -> None:
    sql = "INSERT OR IGNORE INTO retractions VALUES (?, ?, ?)"
    transaction.queue(sql, retraction.token, retraction.fingerprint, retraction.at)


def expire(transaction: Transaction, before: int) -> None:
    transaction.queue("DELETE FROM retractions WHERE at < ?", before)


async def load(reader: Reader) -> set[Retraction]:
    return {Retraction(*row) for row in await reader.rows("SELECT token, fingerprint, at FROM retractions")}


async def erased(reader: Reader, accounts: Iterable[int]) -> set[int]:
    """The accounts among these that were erased within the year. They may have joined again since."""
    known = {fingerprint for (fingerprint,) in await reader.rows("SELECT fingerprint FROM retractions")}
    return {account for account in accounts if of_account(account) in known}


def draw_secret(transaction: Transaction, erased: str, now: int) -> str:
    """What the aliases of that erased fingerprint are made from. It expires with the fingerprint."""
    secret = secrets.token_hex(16)
    transaction.queue("DELETE FROM retractions WHERE fingerprint = ?", _of_secret(erased))
    add(transaction, Retraction(secret, _of_secret(erased), now))
    return secret


async def secret_of(reader: Reader, erased: str) -> str:
    """Where a restore has lost it, the erasure's own token serves."""
    sql = "SELECT token FROM retractions WHERE fingerprint IN (?1, ?2) ORDER BY fingerprint = ?2, at DESC"
    rows = await reader.rows(sql, _of_secret(erased), erased)
    return str(rows[0][0]) if rows else secrets.token_hex(16)


def _of_secret(erased: str) -> str:
    return _fingerprint(f"secret:{erased}")


def alias(secret: str, series: str | None) -> str:
    """The same in any server, so that files from before and after an erasure agree."""
    return _fingerprint(f"{secret}:{folded(series)}")[:16] if series else ""
