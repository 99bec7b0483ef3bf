"""Changing a setting, with a question first where it can move ranks."""

from bot.cogs.settings import cards, places
from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.proposals import propose, proposed
from bot.interactions.router import button
from bot.render.message import Message
from bot.service import now
from core.league.rules import settings as setting_rules
from core.league.settings.catalogue import Setting, find_setting


async def set_or_ask(ctx: Context, setting: Setting, value: str) -> Message:
    if setting.kind in places.NOUNS:
        value = await places.vetted(ctx, setting, value)
    if setting.scoring and ctx.league.round:
        after = ctx.outcome_of(setting_rules.configure, setting, value, confirmed=True)
        if after.settings != ctx.league.settings:
            proposal = await propose(ctx, (setting.name, value))
            return await ctx.bot.turns.run(cards.ask_to_rescore, ctx.league, after, setting, proposal)
    await ctx.apply(setting_rules.configure, setting, value)
    return await ctx.bot.turns.run(cards.changed, ctx.league, setting, now())


@button("rescore", Access.MODERATOR, in_place=True)
async def rescore(ctx: Context, proposal: int) -> Message:
    name, value = await proposed(ctx, proposal, tuple[str, str])
    await ctx.apply(setting_rules.configure, find_setting(name), value, confirmed=True)
    return await ctx.bot.turns.run(cards.changed, ctx.league, find_setting(name), now())
