"""Looking at the groups, and swapping."""

from bot.cogs.groups import cards
from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Form, Message
from bot.views.people import name
from core.league.lookup import find_entry
from core.league.rules import groups as rules


@button("groups", Access.MODERATOR)
async def groups(ctx: Context) -> Message:
    return await groups_page(ctx, 0)


@button("groups_page", Access.MODERATOR, in_place=True)
async def groups_page(ctx: Context, page: int) -> Message:
    rules.require_groups(ctx.league)
    return cards.groups(ctx.league, page)


@button("ask_swap", Access.MODERATOR, opens_form=True)
async def ask_swap(ctx: Context) -> Form:
    rules.require_open(ctx.league)
    return cards.swap_form(ctx.league)


@button("swap", Access.MODERATOR, in_place=True, opened_by="ask_swap")
async def swap(ctx: Context, first: str, second: str) -> Message:
    one, other = (find_entry(ctx.league, it).id for it in (first, second))
    await ctx.apply(rules.swap, one, other)
    return cards.groups(
        ctx.league, lead=f"{name(ctx.league, one)} and {name(ctx.league, other)} are swapped."
    )


@button("deal_again", Access.MODERATOR, in_place=True)
async def deal_again(ctx: Context) -> Message:
    await ctx.apply(rules.deal_again)
    return cards.groups(ctx.league)
