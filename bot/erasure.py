"""Erasing a person from every league, whether they ask in Discord or the host does in a terminal."""

import asyncio
from collections.abc import Set
from functools import partial

import discord
from msgspec import Struct

from bot import changes
from bot.delivery.posting import REQUEST_FAULTS
from bot.service import Service, now
from bot.writer import Batch
from core.league import consequences
from core.league.change import Change
from core.league.rules import privacy
from core.league.rules.seasons.series import bans
from core.league.state import League
from core.league.traces import Traces
from storage import accounts, leagues, links, outbox, proposals, retractions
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
    """All of it happens in one transaction. Their player roles are noted, for `take_back_roles` to remove."""

    async def job(batch: Batch) -> Erasure:
        transaction = batch.transaction
        done = []
        mark = retractions.of_account(account)
        secret = retractions.draw_secret(transaction, mark, now())
        for league_id in await leagues.known_to(transaction, account):
            change = changes.begin(await batch.league(league_id), None)
            home = change.league.home
            rule = partial(
                privacy.erase,
                account=account,
                log=await leagues.read_log(transaction, league_id),
                alias=retractions.alias(secret, home.series),
                season_goes_on=await leagues.season_goes_on(transaction, home),
            )
            if traces := await asyncio.to_thread(consequences.run, change, rule):
                done.append((change, traces))
        forgotten = await proposals.forget(transaction, account)
        summaries = []
        for change, traces in done:
            await changes.save(batch, change)
            forgotten += await proposals.forget_about(transaction, change.league.id, traces)
            outbox.forget_direct(transaction, change.league.id, change.before.accounts[account])
            summary = _summary(
                change, change.before.accounts[account], traces, bans(change.league.home, account)
            )
            summaries.append(summary)
            if summary.role:  # the outbox no longer knows whom to take it from
                accounts.owe_role(transaction, HeldRole(change.league.home.server, account, summary.role))
        summaries += await _erase_guests(batch, mark, secret, [change.league for change, _ in done])
        zone = await accounts.zone(transaction, account)
        await accounts.forget(transaction, account)
        linked = await links.names_of(transaction, account)
        await links.forget(transaction, account)
        batch.erases = True
        batch.retracted.append(mark)
        return Erasure(summaries, bool(zone), forgotten, len(linked))

    return await service.writer.submit(job)


async def erase_guests(service: Service, erased: Set[str]) -> None:
    """For a restore, which knows only the fingerprints of those who have no ID in the database."""

    async def job(batch: Batch) -> None:
        for mark in erased & {mark for mark, _, _ in await leagues.strangers(batch.transaction)}:
            await _erase_guests(batch, mark, retractions.draw_secret(batch.transaction, mark, now()), [])
            batch.erases = True

    await service.writer.submit(job)


async def _erase_guests(batch: Batch, mark: str, secret: str, as_member: list[League]) -> list[ErasedFrom]:
    """A series that also knew them as a member counted two people, and goes on doing so."""
    summaries = []
    taken = {(league.home.server, retractions.alias(secret, league.home.series)) for league in as_member}
    for found, league_id, number in await leagues.strangers(batch.transaction):
        if found != mark:
            continue
        change = changes.begin(await batch.league(league_id), None)
        home, log = change.league.home, await leagues.read_log(batch.transaction, league_id)
        alias = retractions.alias(secret, home.series)
        if (home.server, alias) in taken:
            alias = retractions.alias(f"{secret}:guest", home.series)
        rule = partial(privacy.erase_person, number=number, log=log, alias=alias)
        traces = await asyncio.to_thread(consequences.run, change, rule)
        await changes.save(batch, change)
        await proposals.forget_about(batch.transaction, league_id, traces)
        summaries.append(_summary(change, number, traces, traces.entry in dict(home.bans)))
    return summaries


def _summary(change: Change, number: int, traces: Traces, banned: bool) -> ErasedFrom:
    before, league, entry = change.before, change.league, traces.entry
    person = league.people[number]
    return ErasedFrom(
        league=league.id,
        name=league.home.name,
        now_called=person.name,
        notes=len(traces.notes),
        dropped=bool(entry and league.entries[entry].left != before.entries[entry].left),
        fingerprinted=bool(person.barred),
        banned=banned,
        role=league.home.player_role if entry and before.people[number].account else None,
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
