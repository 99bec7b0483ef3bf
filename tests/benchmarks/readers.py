"""A crowd for the load benchmark: at each line of input, it asks for an address that many times."""

import asyncio
import sys

import aiohttp


async def read(address, count):
    connector = aiohttp.TCPConnector(limit=200)
    async with aiohttp.ClientSession(connector=connector, auto_decompress=False) as session:

        async def once():
            async with session.get(address, raise_for_status=True) as answer:
                await answer.read()

        await asyncio.gather(*(once() for _ in range(count)))


if __name__ == "__main__":
    print("ready", flush=True)
    for _ in sys.stdin:
        asyncio.run(read(sys.argv[1], int(sys.argv[2])))
        print("done", flush=True)
