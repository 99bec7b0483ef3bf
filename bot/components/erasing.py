"""Erasing a person, and deleting a league."""

from contextlib import suppress

import discord

from bot import throttle
from bot.components.router import component
from bot.render import privacy as cards
from bot.render.message import Message
from bot.render.text import escape
from bot.visit import Visit


@component(in_place=True)
async def ask_erase(visit: Visit) -> Message:
    return cards.ask_to_erase(visit.bot.config)


@component(in_place=True)
async def erase(visit: Visit) -> Message:
    account = visit.member.account
    visit.spend(throttle.ERASURE)  # joining and erasing in turn would fill a league with dead entries
    for home in await visit.service.erase(account):
        if home.player_role:  # the outbox no longer knows whom to take it from
            with suppress(discord.HTTPException):
                await visit.bot.http.remove_role(home.server, account, home.player_role)
    return Message("Your data is erased.")


@component(moderators=True, in_place=True)
async def delete(visit: Visit) -> Message:
    await visit.service.writer.submit(lambda batch: batch.delete(visit.league.id))
    return Message(f"**{escape(visit.league.home.name)}** is deleted. Its messages stay in Discord.")
