"""Databases for the load benchmark, played through the real rules with the default settings."""

import asyncio
import sqlite3
from contextlib import closing
from functools import partial

from bot.service import Service
from core.league.change import Member
from core.league.records import Home
from core.league.results import Verdict
from core.league.rules import leagues as league_rules
from core.league.rules.deadlines import receipts
from core.league.rules.registration import entries
from core.league.rules.results import reports
from core.league.rules.rounds import drafts
from core.league.settings import Settings
from core.pairing import pair_in_order
from storage import outbox
from storage.database import open_database

MODERATOR = Member(1, "Moderator", manages_server=True)
ACCOUNTS = 10**17  # as long as Discord's


def reporting(league, game):
    """Who reports that game, and the rule that they run."""
    return _member(league, game.first), lambda change: reports.report(change, None, Verdict.WIN)


def _confirming(league, game):
    return _member(league, game.second), lambda change: reports.confirm(change, game.id, game.reports[0].id)


def _member(league, entry):
    player = league.player(entry)
    return Member(player.account, player.name)


async def in_every_game(service, action, most=None):
    """All at once, in the open games of league 1."""
    league = await service.league(1)
    await asyncio.gather(*(service.apply(1, *action(league, game)) for game in league.open_games()[:most]))


async def deliver(service):
    """What the courier records once Discord has taken league 1's messages."""
    lanes = await outbox.lanes(service.reader)
    notices = [it.notice for lane in lanes for it in await outbox.waiting(service.reader, *lane)]
    timed = (it for it in notices if isinstance(it, receipts.STARTING_A_CLOCK))
    await asyncio.gather(
        *(service.apply(1, None, partial(receipts.delivered, notice=it, is_new=True)) for it in timed)
    )
    await service.writer.submit(lambda batch: batch.transaction.rows("DELETE FROM outbox"))


async def play(path, players, until_round):
    """League 1, with that round just announced and every earlier game reported and confirmed."""
    async with open_database(path) as database:
        service = Service(database)
        await service.create(
            Home("League", 1, 1), MODERATOR, partial(league_rules.create, settings=Settings())
        )
        members = (Member(ACCOUNTS + it, f"Player {it}", f"player{it}") for it in range(players))
        await asyncio.gather(*(service.apply(1, member, entries.register) for member in members))
        for _ in range(until_round):
            await in_every_game(service, reporting)
            await deliver(service)
            await in_every_game(service, _confirming)
            job = drafts.pairing_job(await service.league(1))
            pairings = job.pair(pair_in_order)
            await service.apply(1, MODERATOR, partial(drafts.accept_draft, job=job, pairings=pairings))
            await service.apply(1, MODERATOR, drafts.publish)
            await deliver(service)


def multiply(path, leagues):
    """Copy league 1 into other servers, which is much quicker than playing each."""
    with closing(sqlite3.connect(path)) as database, database:
        for copy in range(2, leagues + 1):
            for sql in (
                "leagues SELECT ?1, ?1, json_set(home, '$.server', ?1), ended, due, left_at"
                " FROM leagues WHERE id = 1",
                "log SELECT ?1, number, at, person, events FROM log WHERE league = 1",
                "people SELECT ?1, number, account, person FROM people WHERE league = 1",
            ):
                database.execute(f"INSERT INTO {sql}", (copy,))
