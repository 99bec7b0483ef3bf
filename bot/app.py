"""The Discord client, which puts the parts together."""

import logging
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.clock import Clock
from bot.cogs import COGS
from bot.command_sync import sync
from bot.config import Config
from bot.delivery import limits
from bot.delivery.courier import Courier
from bot.delivery.pacing import Pacer
from bot.housekeeping import Housekeeping
from bot.interactions.client import Client
from bot.interactions.commands import Tree, hide_moderator_groups
from bot.interactions.router import route
from bot.interactions.throttle import Throttle
from bot.interactions.wording import Translator
from bot.ledger import LedgerKeeper
from bot.outages import Outages
from bot.render.page_link import linking_to
from bot.restoring import safeguarded
from bot.retrying import Retrying
from bot.scheduler import Scheduler
from bot.service import Service, now
from bot.sites.lichess import Lichess
from bot.sites.lookups import Lookups
from bot.timekeeper import Timekeeper
from bot.turns import Turns
from bot.worker import Worker
from core.errors import Refusal
from core.league.rules import wrong_clock
from core.league.settings.sites import Site as GameSite
from storage import leagues
from storage.database import open_database
from storage.outages import shard

log = logging.getLogger(__name__)


class Roundkeeper(Client):
    ledger: LedgerKeeper
    status_port: int  # with `status_listen`
    outages: Outages
    scheduler: Scheduler
    housekeeping: Housekeeping

    def __init__(self, config: Config, shard_count: int | None) -> None:
        self.pacer = Pacer()
        trace = self.pacer.trace()
        self.clock = Clock()
        self._timekeeper = Timekeeper(self, self.clock, trace)
        super().__init__(
            commands.when_mentioned,  # there are no text commands; any other prefix asks for message content
            help_command=None,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=trace,
            tree_cls=Tree,
            shard_count=shard_count,
        )
        limits.keep_for(self.http)
        self.config = config
        self.cut_off = {}
        self.worker = Worker()
        self.throttle = Throttle()
        self.painter = Worker(time_limit=15)
        self.turns = Turns()
        self._resources = AsyncExitStack()
        self._deliveries = AsyncExitStack()

    async def setup_hook(self) -> None:
        database = open_database(self.config.database, self.config.backups)
        self.service = Service(await self._resources.enter_async_context(database))
        self._resources.enter_context(self.clock.running())
        self._deliveries.push_async_callback(self._timekeeper.stop)
        await self._timekeeper.start()  # before anything is dated
        self.ledger = await self._resources.enter_async_context(safeguarded(self.service, self.config))
        self.courier = Courier(self, self.service, self.painter)
        self.outages = Outages(self, self.service, self.clock)
        await self.outages.load()
        self.pacer.banned.append(self.outages.banned)
        self.lookups = Lookups(self.service, {GameSite.LICHESS: Lichess(self.config.lichess_url)})
        self.scheduler = Scheduler(self, self.service, self.worker, self.outages, self.lookups)
        self.housekeeping = Housekeeping(self, self.service, self.clock, self.config)
        self._resources.push_async_callback(self.service.writer.finish)
        self._resources.push_async_callback(self.outages.lost)
        self._deliveries.push_async_callback(self.courier.stop)
        self._resources.push_async_callback(self.lookups.close)
        self._resources.push_async_callback(self.scheduler.stop)
        self._resources.push_async_callback(self.housekeeping.stop)
        self._resources.callback(self.worker.close)
        self._resources.callback(self.painter.close)
        if self.config.web_listen:
            from bot.web.site import Site

            address = await self._resources.enter_async_context(Site(self, self.service).serving(self.config))
            self._resources.enter_context(linking_to(address))
        if self.config.status_listen:
            from bot.status import serving_status

            self.status_port = await self._resources.enter_async_context(serving_status(self))
        for cog in COGS:
            await self.add_cog(cog())
        if self.config.hide_moderator_commands:
            hide_moderator_groups(self.tree)
        await self.tree.set_translator(Translator())
        syncing = Retrying(partial(sync, self.tree))
        self._deliveries.push_async_callback(syncing.stop)
        await syncing.start_and_wait()

    async def close(self) -> None:
        try:
            # First, or the courier would take the closed session for a notice that can never be delivered.
            await self._deliveries.aclose()
            await super().close()
        finally:
            await self._resources.aclose()

    async def on_ready(self) -> None:
        log.info("Connected as %s, in %d servers", self.user, len(self.guilds))
        await self.outages.regained()
        self.scheduler.start()
        await self.courier.start()
        await self.housekeeping.start({guild.id for guild in self.guilds})

    async def on_shard_disconnect(self, number: int) -> None:
        if not self.is_closed():
            self.cut_off.setdefault(number, now())
            await self.outages.lost(shard(number, self.shard_count))

    async def on_shard_resumed(self, number: int) -> None:
        if self.cut_off.pop(number, None) is not None:
            await self.outages.regained(shard(number, self.shard_count))
            await self._note_servers()

    on_shard_ready = on_shard_resumed

    async def on_disconnect(self) -> None:
        if self.shard_count == 1:  # otherwise only the shard's own event says whose it is
            await self.on_shard_disconnect(0)

    async def on_resumed(self) -> None:
        if self.shard_count == 1:
            await self.on_shard_resumed(0)

    async def on_clock_was_ahead(self) -> None:
        for listing in await leagues.listings(self.service.reader):
            if not listing.ended:
                with suppress(Refusal):  # a league that is damaged or gone must not hold up the others
                    await self.service.apply(listing.id, None, wrong_clock.mend)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self.courier.retry_blocked(guild.id)
        await self.outages.regained(guild.id)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        await self.outages.lost(guild.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.on_guild_available(guild)
        await self._note_servers()

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.on_guild_unavailable(guild)
        await self._note_servers()

    async def _note_servers(self) -> None:
        if self.is_ready():  # before then, the list of servers is not whole
            await self.housekeeping.note_servers({guild.id for guild in self.guilds})

    def dispatch(self, event: str, /, *arguments: Any, **options: Any) -> None:
        if event == "interaction":  # here, as a command is handled before any listener
            self.clock.has_passed(arguments[0].created_at.timestamp())
        super().dispatch(event, *arguments, **options)

    async def on_interaction(self, interaction: discord.Interaction["Roundkeeper"]) -> None:
        await self.tree.interaction_check(interaction)  # discord.py does this only for commands
        await route(interaction)

    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        await self.courier.permissions_changed(after.guild.id)
        if before.overwrites != after.overwrites:
            await self.courier.call_the_roll(after.guild.id, after.id)

    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        await self.courier.permissions_changed(after.guild.id)
        if before.permissions != after.permissions:
            await self.courier.call_the_roll(after.guild.id, None)

    async def on_member_update(self, _before: discord.Member, after: discord.Member) -> None:
        """The only member whose updates arrive is the bot."""
        await self.courier.permissions_changed(after.guild.id)


def create_bot(config: Config, shard_count: int | None = 1) -> Roundkeeper:
    """Nothing is opened until the bot logs in. A `shard_count` of None lets Discord choose."""
    return Roundkeeper(config, shard_count)
