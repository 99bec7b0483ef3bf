"""The button on the standings. One answer serves the whole league until a result changes it."""

from cachetools import LRUCache

from bot.cogs.chances import cards
from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Message
from core.chances import Chances, Race, chances
from core.league.chances import race_of

_known: LRUCache[int, tuple[Race, Chances]] = LRUCache(20_000, lambda kept: len(kept[1].players))


@button("chances", Access.PLAYER)
async def own_chances(ctx: Context) -> Message:
    league, entry = ctx.league, ctx.member.side_in(ctx.league).id
    race = await ctx.bot.turns.run(race_of, league)
    kept = _known.get(league.id)
    if not kept or kept[0] != race:
        kept = _known[league.id] = race, await ctx.bot.worker.run(chances, race)
    return await ctx.bot.turns.run(cards.outlook, league, entry, kept[1])
