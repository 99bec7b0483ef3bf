"""Members who are in two servers."""

from tests.support.league import Club


async def another_server(sim, home, *names):
    """With those members of the first in it too."""
    away = Club(sim.env, "Elsewhere")
    await away.grant_bot()
    for name in names:
        away.members[name] = away.guild.add_member(home[name].user, roles=[away.guild.roles["Members"]])
    return away
