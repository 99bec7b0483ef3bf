"""The demo's made-up club, and the things its members do."""

import re

from simcord import MemberActor

from bot.demo.simulation import Server

RATINGS = {
    "Amara": 2010,
    "Bruno": 1925,
    "Chiyo": 1880,
    "Dev": 1790,
    "Elif": 1745,
    "Farid": 1660,
    "Greta": 1590,
    "Hugo": 1505,
    "Ines": 1420,
}

Pair = tuple[MemberActor, MemberActor]


async def open_league(server: Server) -> None:
    await server.mod("league create", name="Winter League")
    await server.mod("league set", setting="colours", value="on")
    await server.mod("league set", setting="threads", value="off")  # so that one channel shows it all
    for name, rating in RATINGS.items():
        await server.run(server.member(name), "register", rating=rating)


async def next_round(server: Server) -> list[Pair]:
    """Publish a round, and read its pairs off the announcement as a player would."""
    seen = len(server.channel.history())
    await server.mod("round pair")
    await server.mod("round publish")
    members = {str(member.id): member for member in server.members.values()}
    text = "\n".join(message.content for message in server.channel.history()[seen:])
    return [(members[first], members[second]) for first, second in re.findall(r"<@(\d+)> vs <@(\d+)>", text)]


def likely_result(pair: Pair) -> str:
    """For the first player: the favourite wins, unless the two are close."""
    gap = RATINGS[pair[0].name] - RATINGS[pair[1].name]
    return "draw" if abs(gap) < 90 else "win" if gap > 0 else "loss"


async def play(server: Server, pair: Pair, result: str) -> None:
    first, second = pair
    await server.run(first, "report", result=result)
    await server.use(second, "confirm")
