"""Members' accounts on game sites, and the codes that are to prove one."""

from typing import NamedTuple

from core.league.records import Standing
from core.league.settings.sites import Site
from storage.database import Reader, Transaction

EVERYWHERE = 0  # the server of a proven link; a moderator's word holds only in their own


class Link(NamedTuple):
    account: int
    name: str
    standing: Standing
    server: int

    @property
    def proven(self) -> bool:
        return self.server == EVERYWHERE


class Code(NamedTuple):
    name: str
    code: str
    until: int


async def _links(reader: Reader, site: Site, server: int, which: str, value: object) -> list[Link]:
    sql = f"SELECT account, name, standing, server FROM links WHERE site = ? AND server IN (0, ?) AND {which}"
    rows = await reader.rows(sql, site.value, server, value)
    return [Link(account, name, Standing(standing), where) for account, name, standing, where in rows]


async def of(reader: Reader, site: Site, server: int, accounts: list[int]) -> dict[int, Link]:
    found = await _links(reader, site, server, "account IN (SELECT value FROM json_each(?))", str(accounts))
    return {link.account: link for link in found}


async def shown_in(reader: Reader, site: Site, server: int, accounts: list[int]) -> dict[int, Link]:
    """Those that the server may see: its moderators' word, and the proofs of whoever has taken part there."""
    which = (
        "account IN (SELECT value FROM json_each(?3)) AND (server OR EXISTS"
        " (SELECT 1 FROM participants AS own WHERE own.account = links.account AND own.server = ?2))"
    )
    return {link.account: link for link in await _links(reader, site, server, which, str(accounts))}


async def named(reader: Reader, site: Site, server: int, name: str) -> Link | None:
    found = await _links(reader, site, server, "name = ?", name)
    return found[0] if found else None


async def holders(reader: Reader, site: Site, name: str) -> list[int]:
    """The holders in any server."""
    sql = "SELECT DISTINCT account FROM links WHERE site = ? AND name = ?"
    return [account for (account,) in await reader.rows(sql, site.value, name)]


async def put(transaction: Transaction, site: Site, link: Link) -> None:
    """A proof replaces whatever moderators have said of that member or that name."""
    sql = "DELETE FROM links WHERE site = ?1 AND (account = ?2 OR name = ?3) AND ?4 IN (0, server)"
    await transaction.rows(sql, site.value, link.account, link.name, link.server)
    values = link.account, site.value, link.server, link.name, link.standing.value
    await transaction.rows("INSERT INTO links VALUES (?, ?, ?, ?, ?)", *values)
    await transaction.rows("DELETE FROM link_codes WHERE account = ? AND site = ?", link.account, site.value)


async def remove(transaction: Transaction, site: Site, link: Link) -> None:
    sql = "DELETE FROM links WHERE (account, site, server) = (?, ?, ?)"
    await transaction.rows(sql, link.account, site.value, link.server)


async def set_standing(transaction: Transaction, site: Site, name: str, standing: Standing) -> None:
    sql = "UPDATE links SET standing = ? WHERE site = ? AND name = ?"
    await transaction.rows(sql, standing.value, site.value, name)


async def code_of(reader: Reader, site: Site, account: int, now: int) -> Code | None:
    sql = "SELECT name, code, until FROM link_codes WHERE account = ? AND site = ? AND until > ?"
    rows = await reader.rows(sql, account, site.value, now)
    return Code(*rows[0]) if rows else None


async def put_code(transaction: Transaction, site: Site, account: int, code: Code) -> None:
    await transaction.rows("REPLACE INTO link_codes VALUES (?, ?, ?, ?, ?)", account, site.value, *code)


async def names_of(reader: Reader, account: int) -> list[tuple[Site, str]]:
    """All that is stored, proven or not."""
    sql = (
        "SELECT site, name FROM links WHERE account = ?1"
        " UNION SELECT site, name FROM link_codes WHERE account = ?1"
    )
    return [(Site(site), name) for site, name in await reader.rows(sql, account)]


async def leagues_that_saw(reader: Reader, account: int, link: str) -> list[int]:
    """Of the account's leagues, those that have made or found that game on their site."""
    sql = "SELECT DISTINCT league FROM people JOIN notes USING (league) WHERE account = ? AND text = ?"
    return [league for (league,) in await reader.rows(sql, account, link)]


async def forget(transaction: Transaction, account: int) -> None:
    await transaction.rows("DELETE FROM links WHERE account = ?", account)
    await transaction.rows("DELETE FROM link_codes WHERE account = ?", account)


async def forget_strays(transaction: Transaction, now: int) -> None:
    """Expired codes, and links whose member is in no league of a server where the link holds."""
    await transaction.rows("DELETE FROM link_codes WHERE until <= ?", now)
    await transaction.rows(
        "DELETE FROM links WHERE NOT EXISTS (SELECT 1 FROM people JOIN leagues ON id = league"
        " WHERE account = links.account AND links.server IN (0, leagues.server))"
    )
