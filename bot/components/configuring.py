"""Changing a setting, with a question first where it can move ranks."""

import asyncio

from bot.components.proposing import propose, proposed
from bot.components.router import component
from bot.render import settings
from bot.render.message import Message
from bot.visit import Visit
from core.league.rules import lifecycle
from core.league.setting_table import Setting, find_setting


async def set_or_ask(visit: Visit, setting: Setting, value: str) -> Message:
    if setting.scoring and visit.league.round:
        after = visit.outcome_of(lifecycle.configure, setting, value, confirmed=True)
        if after.settings != visit.league.settings:
            proposal = await propose(visit, (setting.name, value))
            return await asyncio.to_thread(settings.ask_to_rescore, visit.league, after, setting, proposal)
    await visit.apply(lifecycle.configure, setting, value)
    return await asyncio.to_thread(settings.changed, visit.league, setting)


@component(moderators=True, in_place=True)
async def rescore(visit: Visit, proposal: int) -> Message:
    name, value = await proposed(visit, proposal, tuple[str, str])
    await visit.apply(lifecycle.configure, find_setting(name), value, confirmed=True)
    return await asyncio.to_thread(settings.changed, visit.league, find_setting(name))
