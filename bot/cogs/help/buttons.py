"""The moderators' page of /help."""

from discord import app_commands

from bot.cogs.help import cards
from bot.interactions.access import Access
from bot.interactions.commands import listed_for_moderators
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Message


@button("moderator_help", Access.ANYONE)
async def moderator_help(ctx: Context) -> Message:
    return cards.help_for_moderators(described_commands(ctx, moderators=True))


def described_commands(ctx: Context, moderators: bool) -> list[tuple[str, str]]:
    commands = (it for it in ctx.bot.tree.walk_commands() if isinstance(it, app_commands.Command))
    wanted = (it for it in commands if listed_for_moderators(it) == moderators)
    return [(it.qualified_name, it.description) for it in wanted]
