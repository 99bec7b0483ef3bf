"""The least of Discord's objects that discord.py accepts."""

from typing import NamedTuple

import discord

from bot.delivery.permissions import INVITED

BOT, SERVER, CHANNEL, MODERATOR, OTHER_MODERATOR = 10, 20, 30, 40, 41
EVERYONE = INVITED | discord.Permissions(use_application_commands=True)
MOMENT = "2026-01-01T00:00:00+00:00"


class Member(NamedTuple):
    """The value for an option that takes one."""

    account: int


def channel_in(server):
    return server + CHANNEL - SERVER


def server_of(channel):
    return channel - CHANNEL + SERVER


def text_channel(server):
    return {"id": str(channel_in(server)), "type": 0, "name": "league", "position": 0}


def user(account):
    return {"id": str(account), "username": f"user{account}", "discriminator": "0", "avatar": None}


def member(account):
    granted = discord.Permissions(manage_guild=account in (MODERATOR, OTHER_MODERATOR))
    return {"user": user(account), "roles": [], "flags": 0, "permissions": str(granted.value)}


APPLICATION = {
    **{"id": str(BOT), "name": "Roundkeeper", "description": "", "icon": None, "verify_key": ""},
    **{"bot_public": True, "bot_require_code_grant": False, "owner": user(MODERATOR)},
}


def guild(server):
    return {
        **{"id": str(server), "name": "Games Club", "unavailable": False, "owner_id": str(MODERATOR)},
        **{"channels": [text_channel(server)], "members": [member(BOT)]},
        "roles": [{"id": str(server), "name": "@everyone", "permissions": str(EVERYONE.value)}],
    }


def attachment(number, url, size):
    return {"id": str(number), "filename": "upload.txt", "size": size, "url": url, "proxy_url": url}


def message(number, channel, body):
    return {
        **{"id": str(number), "channel_id": str(channel), "type": 0, "author": user(BOT)},
        **{"content": body.get("content") or "", "embeds": body.get("embeds") or []},
        "components": body.get("components") or [],
    }


def thread(number, channel, name):
    times = {"archive_timestamp": MOMENT, "create_timestamp": discord.utils.utcnow().isoformat()}
    return {
        **{"id": str(number), "type": 11, "name": name, "parent_id": str(channel), "owner_id": str(BOT)},
        **{"message_count": 0, "member_count": 0, "guild_id": str(server_of(int(channel)))},
        "thread_metadata": {"archived": False, "auto_archive_duration": 60, **times},
    }


def option(name, value):
    if isinstance(value, dict):  # an attachment
        return {"name": name, "value": value["id"], "type": 11}
    if isinstance(value, Member):
        return {"name": name, "value": str(value.account), "type": 6}
    return {"name": name, "value": value, "type": 4 if isinstance(value, int) else 3}


def _interaction(number, server, account, kind, data):
    return {
        **{"id": str(number), "token": f"interaction-{number}", "type": kind, "version": 1},
        **{"application_id": str(BOT), "guild_id": str(server), "attachment_size_limit": 10_000_000},
        **{"channel": text_channel(server), "member": member(account), "data": data},
    }


def command(number, server, account, words, values):
    name, *subcommand = words.split()
    options = [option(*it) for it in values.items()]
    named = [it.account for it in values.values() if isinstance(it, Member)]
    resolved = {
        "attachments": {it["id"]: it for it in values.values() if isinstance(it, dict)},
        "users": {str(it): user(it) for it in named},
        "members": {str(it): member(it) for it in named},
    }
    if subcommand:
        options = [{"name": subcommand[0], "type": 1, "options": options}]
    data = {"id": "1", "name": name, "type": 1, "options": options, "resolved": resolved}
    return _interaction(number, server, account, 2, data)


def press(number, account, custom_id):
    """Of a button on a private answer."""
    private = message(number, CHANNEL, {}) | {"flags": discord.MessageFlags(ephemeral=True).value}
    data = {"custom_id": custom_id, "component_type": 2}
    return _interaction(number, SERVER, account, 3, data) | {"message": private}
