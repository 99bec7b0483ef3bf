"""The real entry point, pointed at the stand-in: `python launcher.py PORT run`."""

import os
import sys
from datetime import timedelta
from functools import partialmethod
from pathlib import Path

import aiohttp
import discord
import yarl
from discord.backoff import ExponentialBackoff
from discord.gateway import DiscordWebSocket
from discord.state import ConnectionState

from bot import clock, outages, retrying
from bot.cli import main
from bot.delivery import courier

LOOPBACK = "127.0.0.1"


def stay_on_loopback(event, arguments):
    if event == "socket.getaddrinfo":
        assert arguments[0] == LOOPBACK
    elif event == "socket.connect":
        assert arguments[1][0] == LOOPBACK


async def at_once(*_arguments, **_options):
    pass


def shorten_waits():
    ConnectionState.__init__ = partialmethod(ConnectionState.__init__, guild_ready_timeout=0.05)
    discord.Client.before_identify_hook = at_once
    courier.RETRY_SECONDS = (0.05,)
    retrying.FIRST_PAUSE = 0.05
    ExponentialBackoff.delay = lambda _backoff: 0.05
    if seconds := os.environ.get("STANDSTILL"):
        clock.STANDSTILL = clock.TOLERANCE = outages.BLIP = float(seconds)
    if seconds := os.environ.get("REQUEST_TIMEOUT"):
        timeout = aiohttp.ClientTimeout(sock_read=float(seconds))
        aiohttp.ClientSession.__init__ = partialmethod(aiohttp.ClientSession.__init__, timeout=timeout)


def shift_the_clock():
    """By the seconds in the file "ahead", which a test may change while the bot runs."""
    ahead, utcnow = Path("ahead"), discord.utils.utcnow
    if ahead.exists():
        discord.utils.utcnow = lambda: utcnow() + timedelta(seconds=int(ahead.read_text()))


if __name__ == "__main__":
    address = f"{LOOPBACK}:{sys.argv.pop(1)}"
    sys.addaudithook(stay_on_loopback)
    discord.http.Route.BASE = f"http://{address}/api"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
    shorten_waits()
    shift_the_clock()
    main()
