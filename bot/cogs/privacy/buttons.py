"""Erasing a person, and deleting a league."""

from bot import erasure
from bot.cogs.privacy import cards
from bot.cogs.privacy.deletion import delete_league
from bot.interactions import throttle
from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Message
from bot.render.text import escape
from core.typed import listed


@button("ask_erase", Access.ANYONE, in_place=True)
async def ask_erase(ctx: Context) -> Message:
    return cards.ask_to_erase(ctx.bot.config)


@button("erase", Access.ANYONE, in_place=True)
async def erase(ctx: Context) -> Message:
    account = ctx.member.account
    ctx.spend(throttle.ERASURE)  # joining and erasing in turn would fill a league with dead entries
    await ctx.bot.lookout.look_for(account)
    await erasure.erase(ctx.service, account)
    if await erasure.take_back_roles(ctx.bot, ctx.service, account):
        return Message("Your data is erased. I could not take back your player role: ask a moderator to.")
    return Message("Your data is erased. Your name will go from my old messages shortly.")


@button("delete", Access.MODERATOR, in_place=True)
async def delete(ctx: Context) -> Message:
    failed = await delete_league(ctx)
    name = escape(ctx.league.home.name)
    ctx.leave()
    if failed:
        where = listed(f"<#{channel}>" for channel in sorted(failed))
        return Message(
            f"**{name}** is deleted.\n⚠️ I could not take down its pinned card, panel or live standings. "
            f"Please delete what is left by hand, in {where}."
        )
    return Message(f"**{name}** is deleted, and its card says so. Its announcements stay in Discord.")
