"""Asking the league's game site on somebody's behalf."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.interactions.context import Context
from bot.sites.client import SiteFault
from bot.sites.source import Source
from core.errors import Refusal
from core.language import say
from core.league.model import Game
from core.league.results import Result
from core.league.rules.sites import lookups
from core.league.rules.teams.boards import games_of
from core.league.settings.sites import Site

REQUEST = 6  # what a request to the site costs of a member's throttle allowance
PATIENCE = 120  # seconds, with the queue: a whole league may be joining at once


def site_of(ctx: Context) -> tuple[Site, Source]:
    if (site := ctx.league.settings.site) is None:
        raise Refusal(
            say(
                "{league} takes no results from a game site. "
                "A moderator can turn that on with /league set site.",
                league=ctx.league.home.name,
            )
        )
    return site, ctx.bot.lookups.sources[site]


@asynccontextmanager
async def asking(ctx: Context, otherwise: str = "") -> AsyncIterator[Source]:
    """Refuses if the site does not answer. `otherwise` is a sentence on what the member can do instead."""
    site, source = site_of(ctx)
    ctx.spend(REQUEST)
    await ctx.defer()
    try:
        async with asyncio.timeout(PATIENCE):
            yield source
    except (SiteFault, TimeoutError):
        said = say("{site} is not answering me. Try again in a few minutes.", site=site)
        raise Refusal(f"{said} {otherwise}".strip()) from None


async def look_first(ctx: Context, game: Game, text: str | None = None) -> bool:
    """Look the game up, with any links in `text`. Returns whether the site was asked and answered."""
    if not lookups.can_be_looked_up(ctx.league, game):
        return False
    ctx.spend(REQUEST)
    await ctx.defer()
    answered = await ctx.bot.lookups.look_now(ctx.league, game, text or "")
    ctx.league = await ctx.service.league(ctx.league.id)
    return answered


async def look_before_leaving(ctx: Context, entry: int) -> None:
    """Look up a player's or a team's games, so that one that was played is not forfeited with the rest."""
    if ctx.league.settings.site:
        for game, _ in list(games_of(ctx.league, entry)):
            await look_first(ctx, game)


async def look_before_forfeit(ctx: Context, game: Game, result: Result) -> str:
    """Look the game up before it is ruled unplayed. Returns a warning if the site did not answer."""
    if result.played or not lookups.can_be_looked_up(ctx.league, game):
        return ""
    answered = await look_first(ctx, game)
    return (
        ""
        if answered
        else "\n⚠️ " + say("{site} did not answer, so I could not check there.", site=ctx.league.settings.site)
    )
