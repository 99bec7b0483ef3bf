"""A league whose players have accounts on the stand-in for Lichess, under their own names."""

from aiohttp import web


async def vouch(club, lichess, *names):
    for name in names:
        lichess.add_user(name)
        await club.mod("link", site="lichess", username=name, member=club[name])


async def start_on(club, lichess, players=("Ann", "Bob"), **settings):
    """Of two, Ann has White."""
    usual = {"site": "lichess", "site_game": "45+45 rated", "colours": "on", "rounds": 3}
    await club.open(players, **usual | settings)
    await vouch(club, lichess, *players)
    pairs = await club.next_round()
    lichess.requests.clear()
    return pairs


def answering(**reply):
    """A fault for the stand-in."""

    async def handler(_request):
        return web.Response(**reply)

    return handler


async def cut_off(request):
    """After a whole line, so that only the missing end gives it away."""
    reply = web.StreamResponse()
    await reply.prepare(request)
    await reply.write(b"\n")
    request.transport.abort()
    return reply
