"""Telling Discord the bot's commands. It keeps the last ones that it was told, so a failure can wait."""

import logging
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.delivery.refusals import brief
from bot.render import command_links
from bot.retrying import FAULTS

log = logging.getLogger(__name__)


async def sync(tree: app_commands.CommandTree[Any]) -> bool:
    """Returns False if it is worth trying again. Raises if Discord refuses them and has none from before."""
    try:
        _learn(tree, await tree.sync())
    except FAULTS as fault:
        if not (isinstance(fault, discord.HTTPException) and fault.status < 500 and fault.status != 429):
            log.warning(
                "The commands could not be sent to Discord, and will be tried again. %s", brief(fault)
            )
            return False
        log.error("Discord refused the commands, and keeps any that it had. %s", fault)
        if not await _has_commands(tree):
            raise
    return True


async def _has_commands(tree: app_commands.CommandTree[Any]) -> bool:
    with suppress(*FAULTS):
        _learn(tree, known := await tree.fetch_commands())
        return bool(known)
    return False


def _learn(tree: app_commands.CommandTree[Any], known: list[app_commands.AppCommand]) -> None:
    """A group's commands share its ID."""
    ids = {command.name: command.id for command in known}
    names = (own.qualified_name for own in tree.walk_commands() if isinstance(own, app_commands.Command))
    command_links.learn({name: ids[root] for name in names if (root := name.split()[0]) in ids})
