"""What is kept, and getting rid of it."""

from bot.cogs.declare import LEAGUE, command
from bot.render import privacy as cards
from bot.render.message import Message
from bot.visit import Visit
from storage import accounts, leagues


@command(in_league=False)
async def privacy(visit: Visit) -> Message:
    """See what is stored about you, and erase it"""
    service, account = visit.service, visit.member.account
    known = [await service.league(league) for league in await leagues.known_to(service.reader, account)]
    zone = await accounts.zone(service.reader, account)
    return cards.stored(
        account, [league for league in known if account in league.accounts], zone, visit.bot.config
    )


@command(LEAGUE)
async def delete(visit: Visit) -> Message:
    """Delete the league and all its results, for good"""
    return cards.ask_to_delete(visit.league)
