"""The demo's made-up club, and the things its members do."""

import re

import discord
from simcord import ChannelHandle, MemberActor

from bot.demo.server import Server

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
REFEREE = "Noor"  # a moderator by role alone

Pair = tuple[MemberActor, MemberActor]


async def furnish(server: Server) -> ChannelHandle:
    """Give it members, a Referees role and a private channel for them, which is returned."""
    guild, bot = server.guild, server.env.bot.user
    assert bot
    referees = guild.create_role("Referees", mentionable=True)
    await server.give_role(referees, server.moderator)
    server.member(REFEREE, [referees])
    for name in RATINGS:
        server.member(name)
    shut, let_in = (discord.PermissionOverwrite(view_channel=visible) for visible in (False, True))
    private = guild.create_text_channel(
        "moderators", overwrites={guild.default_role: shut, referees: let_in, bot: let_in}
    )
    await server.grant_bot()
    return private


async def open_league(server: Server, **settings: str) -> None:
    await server.mod("league create", name="Winter League", preset="chess")
    for setting, value in {"how_to_play": "45+45 on Lichess", **settings}.items():
        await server.mod("league set", setting=setting, value=value)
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
    if abs(gap) < 90:
        return "draw"
    return "win" if gap > 0 else "loss"


async def play(server: Server, pair: Pair, result: str) -> None:
    first, second = pair
    await server.run(first, "report", result=result)
    await server.use(second, "confirm")


async def play_all(server: Server, pairs: list[Pair]) -> None:
    for pair in pairs:
        await play(server, pair, likely_result(pair))


async def dispute(server: Server, who: MemberActor) -> None:
    """Their opponent has reported a win, and they say that it was a draw."""
    form = await server.use(who, "ask_dispute")
    await who.submit_modal(form, {"reason": "We agreed a draw on move 40."})
    await server.run(who, "report", result="draw")
