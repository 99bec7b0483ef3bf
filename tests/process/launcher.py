"""The real entry point, pointed at the stand-in: `python launcher.py PORT run`."""

import os
import sys
from functools import partialmethod

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.state import ConnectionState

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
    if seconds := os.environ.get("REQUEST_TIMEOUT"):
        timeout = aiohttp.ClientTimeout(sock_read=float(seconds))
        aiohttp.ClientSession.__init__ = partialmethod(aiohttp.ClientSession.__init__, timeout=timeout)


if __name__ == "__main__":
    address = f"{LOOPBACK}:{sys.argv.pop(1)}"
    sys.addaudithook(stay_on_loopback)
    discord.http.Route.BASE = f"http://{address}/api"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
    shorten_waits()
    main()
