"""Erasing a person from every league, whether they ask in Discord or the host does in a terminal."""

import asyncio
import secrets
from collections import defaultdict
from functools import partial

import discord
from msgspec import Struct

from bot.delivery.posting import REQUEST_FAULTS
from bot.service import Service, begin
from bot.writer import Batch
from core.league import consequences
from core.league.change import Change
from core.league.rules import privacy
from core.league.rules.seasons.series import bans
from core.league.traces import Traces
from core.typed import folded
from storage import accounts, leagues, links, proposals, retractions
from storage.accounts import HeldRole


class ErasedFrom(Struct, frozen=True):
    league: int
    name: str
    now_called: str
    notes: int
    dropped: bool
    fingerprinted: bool
    banned: bool
    role: int | None  # the player role, if they played


class Erasure(Struct, frozen=True):
    leagues: list[ErasedFrom]
    zone: bool
    proposals: int
    links: int = 0


async def erase(service: Service, account: int) -> Erasure:
    """In one transaction. Their player roles are noted, for `take_back_roles` to remove."""

    async def job(batch: Batch) -> Erasure:
        transaction = batch.transaction
        done = []
        aliases: dict[tuple[int, str], str] = defaultdict(lambda: secrets.token_hex(8))
        for league_id in await leagues.known_to(transaction, account):
            change = begin(await batch.league(league_id), None)
            home = change.league.home
            rule = partial(
                privacy.erase,
                account=account,
                log=await leagues.read_log(transaction, league_id),
                alias=aliases[home.server, folded(home.series)] if home.series else "",
                season_goes_on=await leagues.season_goes_on(transaction, home),
            )
            if traces := await asyncio.to_thread(consequences.run, change, rule):
                done.append((change, traces))
        forgotten = await proposals.forget(transaction, account)
        summaries = []
        for change, traces in done:
            batch.save(change)
            forgotten += await proposals.forget_about(transaction, change.league.id, traces)
            summary = _summary(change, account, traces)
            summaries.append(summary)
            if summary.role:  # the outbox no longer knows whom to take it from
                accounts.owe_role(transaction, HeldRole(change.league.home.server, account, summary.role))
        zone = await accounts.zone(transaction, account)
        await accounts.forget(transaction, account)
        linked = await links.names_of(transaction, account)
        await links.forget(transaction, account)
        batch.erases = True
        batch.retracted.append(retractions.of_account(account))
        return Erasure(summaries, bool(zone), forgotten, len(linked))

    return await service.writer.submit(job)


def _summary(change: Change, account: int, traces: Traces) -> ErasedFrom:
    before, league, entry = change.before, change.league, traces.entry
    person = league.people[before.accounts[account]]
    return ErasedFrom(
        league=league.id,
        name=league.home.name,
        now_called=person.name,
        notes=len(traces.notes),
        dropped=bool(entry and league.entries[entry].left != before.entries[entry].left),
        fingerprinted=bool(person.barred),
        banned=bans(league.home, account),
        role=league.home.player_role if entry else None,
    )


async def take_back_roles(client: discord.Client, service: Service, account: int | None = None) -> list[int]:
    """Each is tried once, as an erased ID may not be kept. Returns the roles that stay."""
    staying = []
    for held in await accounts.roles_owed(service.reader, account):
        try:
            await client.http.remove_role(*held)
        except discord.NotFound:  # they have left the server, or the role has gone
            pass
        except REQUEST_FAULTS:
            staying.append(held.role)
        await service.writer.submit(partial(_settle, held))
    return staying


async def _settle(held: HeldRole, batch: Batch) -> None:
    await accounts.settle_role(batch.transaction, held)
    batch.erases = True
