"""Finding one's way."""

from contextlib import suppress

from bot.cogs.choosing import choose_league
from bot.cogs.declare import command
from bot.components.browsing import described_commands
from bot.render import guide
from bot.render.message import Message
from bot.visit import Visit
from core.errors import Refusal


@command()
async def rules(visit: Visit) -> Message:
    """Read the league's rules"""
    return guide.rules(visit.league)


@command(in_league=False)
async def help_(visit: Visit) -> Message:
    """See what you can do"""
    moderator = visit.member.manages_server
    with suppress(Refusal):
        await visit.enter(await choose_league(visit, None))
        moderator = visit.member.moderates(visit.league)
    return guide.help_for_players(described_commands(visit, moderators=False), moderator)
