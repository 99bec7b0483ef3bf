"""Direct messages. They are only ever copies, so one that cannot be sent is dropped without a word."""

import logging
from contextlib import suppress

import discord

from bot.delivery import posting, refusals
from bot.delivery.posting import Delivery
from bot.render import notices as rendering
from bot.render import payloads
from bot.service import Service, now
from bot.writer import Batch
from core.league import notices
from core.league.direct import COPIED, copies
from core.league.notices import Direct
from storage import accounts, outbox
from storage.outbox import Post, Waiting

log = logging.getLogger(__name__)


async def queue_copies(batch: Batch, delivery: Delivery) -> None:
    """Once the message itself has been posted. Earlier copies about its game are brought up to date."""
    league, notice = delivery.league, delivery.notice
    game, is_of_the_round = (
        notices.game_of(notice),
        isinstance(notice, notices.Pairings | notices.BoardChanged),
    )
    for earlier in await outbox.copies(batch.transaction, league.id, game) if game or is_of_the_round else ():
        outbox.add(batch.transaction, league.id, earlier)
        batch.lanes.add((league.id, earlier.lane))
    if not (delivery.is_new and isinstance(notice, COPIED)):
        return
    if wanted := await accounts.reachable(batch.transaction, league.id, league.home.server):
        for account, copy in copies(league, delivery.notice):
            if account in wanted:
                outbox.add(batch.transaction, league.id, copy)
                batch.lanes.add((league.id, copy.lane))


async def send(client: discord.Client, service: Service, league_id: int, waiting: Waiting) -> None:
    league, notice = await service.league(league_id), waiting.notice
    assert isinstance(notice, Direct)
    account, [message] = league.people[notice.person].account, rendering.render(league, notice, now())
    if not account or not await accounts.wants_direct_messages(service.reader, account):
        return
    if earlier := (await outbox.posts(service.reader, league_id, notice)).get(0):
        if earlier.checksum != payloads.checksum(message):
            with suppress(discord.Forbidden, discord.NotFound):
                await posting.message_of(client, earlier).edit(**payloads.for_editing(message))
            await _mark(service, league_id, notice, earlier._replace(checksum=payloads.checksum(message)))
        return
    if message.outdated:
        return
    try:
        channel = await client.create_dm(discord.Object(account))
        sent = await channel.send(
            nonce=posting.nonce(waiting, channel.id, 0), **payloads.for_sending(message)
        )
    except discord.Forbidden:  # they are closed, and Discord bans those who repeat refused requests
        await stop(service, account)
        return
    except discord.HTTPException as error:
        if posting.may_pass(error):
            raise
        log.warning("League %d: a direct message is given up: %s", league_id, refusals.brief(error))
        return
    await _mark(service, league_id, notice, Post(channel.id, sent.id, payloads.checksum(message)))


async def _mark(service: Service, league_id: int, notice: Direct, post: Post) -> None:
    async def job(batch: Batch) -> None:
        if notice.person not in (await batch.league(league_id)).erased:
            outbox.mark_posted(batch.transaction, league_id, notice, 0, post)

    await service.writer.submit(job)


async def stop(service: Service, account: int) -> None:
    async def job(batch: Batch) -> None:
        accounts.set_direct_messages(batch.transaction, account, False)

    await service.writer.submit(job)
