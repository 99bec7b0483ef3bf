"""The launcher of the checkout on PYTHONPATH, with a task that logs how long the bot keeps it waiting."""

import asyncio
import runpy
import time

import discord

TICK = 0.005
LEAST = 0.010  # worth logging


async def watch():
    while True:
        slept = time.perf_counter()
        await asyncio.sleep(TICK)
        if (late := time.perf_counter() - slept - TICK) > LEAST:
            print(f"stall {late:.3f}", flush=True)


async def login(client, token, unwatched=discord.Client.login):
    client.watcher = asyncio.create_task(watch())
    await unwatched(client, token)


if __name__ == "__main__":
    discord.Client.login = login
    runpy.run_module("tests.process.launcher", run_name="__main__")
