"""Asking the league's site on somebody's behalf."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.interactions.context import Context
from bot.sites.client import SiteFault
from bot.sites.source import Source
from core.errors import Refusal
from core.league.model import Game
from core.league.results import Result
from core.league.rules.sites import looks
from core.league.rules.teams.boards import games_of
from core.league.settings.sites import Site

REQUEST = 6  # what one costs of a person's allowance
PATIENCE = 120  # seconds, with the queue: a whole league may be joining at once


def site_of(ctx: Context) -> tuple[Site, Source]:
    if (site := ctx.league.settings.site) is None:
        raise Refusal(
            f"{ctx.league.home.name} takes no results from a game site. "
            "A moderator can turn that on with /league set site."
        )
    return site, ctx.bot.lookout.sources[site]


@asynccontextmanager
async def asking(ctx: Context, otherwise: str = "") -> AsyncIterator[Source]:
    """For what cannot be done without the site."""
    site, source = site_of(ctx)
    ctx.spend(REQUEST)
    await ctx.defer()
    try:
        async with asyncio.timeout(PATIENCE):
            yield source
    except (SiteFault, TimeoutError):
        raise Refusal(f"{site} is not answering me. Try again in a few minutes{otherwise}.") from None


async def look_first(ctx: Context, game: Game, text: str | None = None) -> bool:
    """For what goes on as ever without it. `text` may hold links. False if nothing was learnt."""
    if not looks.can_be_looked_up(ctx.league, game):
        return False
    ctx.spend(REQUEST)
    await ctx.defer()
    answered = await ctx.bot.lookout.look_now(ctx.league, game, text or "")
    ctx.league = await ctx.service.league(ctx.league.id)
    return answered


async def look_before_leaving(ctx: Context, entry: int) -> None:
    """Of a player or a team. A game that has been played is not forfeited with the rest."""
    for game, _ in list(games_of(ctx.league, entry)) if ctx.league.settings.site else ():
        await look_first(ctx, game)


async def look_before_forfeit(ctx: Context, game: Game, result: Result) -> str:
    """What the moderator should know. If the site has the game, they see its result and can correct that."""
    if result.played or not looks.can_be_looked_up(ctx.league, game):
        return ""
    answered = await look_first(ctx, game)
    return "" if answered else f"\n⚠️ {ctx.league.settings.site} did not answer, so I could not check there."
