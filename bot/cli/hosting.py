"""The bot as a process: logging, signals, and one clear line when it cannot start."""

import asyncio
import logging
import signal
from contextlib import suppress
from datetime import date

import aiohttp
import discord

from bot.app import Roundkeeper, create_bot
from bot.config import Config
from bot.delivery.limits import Limited
from bot.delivery.permissions import invite_link
from core.errors import Refusal
from storage.database import open_database

log = logging.getLogger(__name__)

_SHARDING_REQUIRED = 4011


class _Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")


def _set_up_logging(level: str, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    # Only our own: the libraries' debug lines carry people's data and interaction tokens.
    logging.getLogger("bot").setLevel(level.upper())
    logging.getLogger("discord.client").addFilter(lambda record: "voice will NOT" not in record.getMessage())


async def host(config: Config, token: str) -> None:
    _set_up_logging(config.log_level, token)
    this = asyncio.current_task()
    assert this
    with suppress(NotImplementedError):  # Windows has no SIGTERM
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, this.cancel)
    with suppress(asyncio.CancelledError):
        is_new = not config.database.exists()
        async with open_database(config.database, config.backups):
            pass  # a bad database should not cost a login, which Discord rations
        if is_new:
            log.warning(
                "Made a new database, %s. If you already have leagues, stop, and start in their folder.",
                config.database.absolute(),
            )
        try:
            await _outlast_bans(config, token, shard_count=1)
        except discord.ConnectionClosed as closed:
            if closed.code != _SHARDING_REQUIRED:
                raise Refusal(
                    f"Discord closed the connection for good (code {closed.code}). Check DISCORD_TOKEN."
                ) from None
            await _outlast_bans(config, token, shard_count=None)


async def _outlast_bans(config: Config, token: str, shard_count: int | None) -> None:
    """Exiting would prolong one, as a supervisor would start the bot again and again."""
    while True:
        try:
            return await serve(create_bot(config, shard_count), token)
        except Limited as limited:
            log.warning("Discord takes no login for %.0f seconds. I will try then.", limited.retry_after)
            await asyncio.sleep(limited.retry_after)


async def serve(bot: Roundkeeper, token: str) -> None:
    async with bot:
        try:
            await bot.login(token)
        except discord.LoginFailure:
            raise Refusal(
                "Discord rejected DISCORD_TOKEN. Reset it on your application's Bot page."
            ) from None
        except Limited:
            raise
        except (OSError, aiohttp.ClientError, discord.HTTPException) as error:
            if isinstance(error, discord.HTTPException) and error.status < 500:
                reason = str(error).replace(token, "[token]")
                raise Refusal(f"Discord refused the login or the bot's commands: {reason}") from None
            # By a clock that is months out, every certificate has expired or is not yet valid.
            if isinstance(error, aiohttp.ClientConnectorCertificateError):
                raise Refusal(
                    f"Discord's certificate was not accepted. This machine's clock says {date.today()}: "
                    "check that, and its root certificates."
                ) from None
            raise Refusal(
                f"Discord cannot be reached ({type(error).__name__}). Check the network and retry."
            ) from None
        assert bot.application_id
        print(f"Invite the bot to a server: {invite_link(bot.application_id)}", flush=True)
        await bot.connect()
