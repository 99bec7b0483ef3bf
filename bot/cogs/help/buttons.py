"""The moderators' pages of /help, and the pages of /rules."""

from discord import app_commands

from bot.cogs.help import cards, league_rules
from bot.interactions.access import Access
from bot.interactions.commands import listed_for_moderators
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Message


@button("moderator_help", Access.ANYONE, in_place=True)
async def moderator_help(ctx: Context, page: int = 0) -> Message:
    commands = (it for it in ctx.bot.tree.walk_commands() if isinstance(it, app_commands.Command))
    return cards.help_for_moderators(
        ((it.qualified_name, it.description) for it in commands if listed_for_moderators(it)), page
    )


@button("rules", Access.ANYONE, in_place=True)
async def rules(ctx: Context, page: int = 0) -> Message:
    return league_rules.rules(ctx.league, page)
