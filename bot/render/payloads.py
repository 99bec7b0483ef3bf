"""Messages and forms as discord.py takes them."""

import hashlib
import io
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any, TypeVar

import discord
from discord import ChannelType, ui

from bot import pictures
from bot.render import era
from bot.render.command_links import tappable
from bot.render.message import Button, Field, File, Form, Input, Menu, Message
from bot.render.text import clip
from bot.worker import Worker

T = TypeVar("T")
log = logging.getLogger(__name__)
_ALT_TEXT = 1024
_UPLOAD_REFUSED = (400, 403, 413)

_FEW = 4  # options that are all shown at once


async def with_picture(
    worker: Worker, message: Message, send: Callable[[Message], Awaitable[T]], without: Message
) -> T:
    """Draw the message's picture and send both. If that cannot be done, send `without`."""
    picture = message.picture
    if picture is None:
        return await send(message)
    try:
        png = await worker.run(pictures.draw, picture)
    except Exception as error:
        log.warning("%s could not be drawn: %r", picture.file_name, error)
        return await send(without)
    file = File(picture.file_name, png, clip(picture.alt_text, _ALT_TEXT))
    try:
        return await send(replace(message, files=[*message.files, file]))
    except discord.HTTPException as error:
        if error.status not in _UPLOAD_REFUSED:
            raise
        log.warning("%s was refused, with status %d", picture.file_name, error.status)
        return await send(without)


def for_sending(message: Message) -> dict[str, Any]:
    arguments = for_editing(message)
    arguments["files"] = arguments.pop("attachments")
    arguments["silent"] = message.silent
    return {name: value for name, value in arguments.items() if value}


def for_editing(message: Message) -> dict[str, Any]:
    return {
        "content": tappable(clip(message.content, 2000), 2000) or None,
        "embed": message.embed and _with_links(message.embed),
        "view": _view(message),
        "attachments": [
            discord.File(io.BytesIO(file.data), file.name, description=file.description)
            for file in message.files
        ],
        "allowed_mentions": discord.AllowedMentions(
            everyone=False,
            users=[discord.Object(account) for account in dict.fromkeys(message.pings)],
            roles=[discord.Object(role) for role in dict.fromkeys(message.role_pings)],
        ),
    }


def _with_links(embed: discord.Embed) -> discord.Embed:
    linked = embed.copy()
    linked.description = embed.description and tappable(embed.description, 4096)
    return linked


def checksum(message: Message) -> str:
    shown = (message.content, message.embed and message.embed.to_dict(), message.rows)
    text = repr((shown, message.picture) if message.picture else shown)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _view(message: Message) -> discord.ui.View | None:
    rows = [row for row in message.rows if row]
    if not rows:
        return None
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        for item in row:
            view.add_item(_item(item, number))
    # discord.py keeps a live view in memory for good. Ours need no object: the router answers them.
    view.stop()
    return view


def _item(item: Button | Menu, row: int) -> discord.ui.Item[Any]:
    if isinstance(item, Menu):
        options = [
            discord.SelectOption(label=label, value=value, default=value == item.chosen)
            for value, label in item.options
        ]
        return discord.ui.Select(
            custom_id=era.stamped(item.action), placeholder=item.prompt, options=options, row=row
        )
    label = clip(item.label, 80)
    if item.action.startswith(("https://", "http://")):
        return discord.ui.Button(label=label, url=item.action, row=row)
    return discord.ui.Button(
        label=label, custom_id=era.stamped(item.action), style=item.style, disabled=item.disabled, row=row
    )


def modal(form: Form) -> ui.Modal:
    shown = ui.Modal(title=clip(form.title, 45), custom_id=era.stamped(form.action))
    for field in form.fields:
        hint = clip(field.hint, 100) or None
        shown.add_item(ui.Label(text=clip(field.label, 45), description=hint, component=_control(field)))
    shown.stop()  # or discord.py would keep it in memory; the router answers it
    return shown


def _control(field: Field) -> ui.Item[Any]:
    common: dict[str, Any] = {"custom_id": field.name, "required": field.required}
    menu: dict[str, Any] = common | {"min_values": int(field.required)}
    chosen = [discord.Object(field.default)] if field.default.isdecimal() else []
    options = [(value, clip(label, 100), value == field.default) for value, label in field.options]
    match field.input:
        case Input.TICK:
            return ui.Checkbox(custom_id=field.name, default=bool(field.default))
        case Input.FILE:
            return ui.FileUpload(**menu, max_values=1)
        case Input.MEMBER:
            return ui.UserSelect(**menu, default_values=chosen)
        case Input.ROLE:
            return ui.RoleSelect(**menu, default_values=chosen)
        case Input.CHANNEL | Input.CHANNEL_OR_FORUM:
            types = [ChannelType.text, ChannelType.news]
            if field.input is Input.CHANNEL_OR_FORUM:
                types.append(ChannelType.forum)
            return ui.ChannelSelect(**menu, default_values=chosen, channel_types=types)
    if 1 < len(options) <= _FEW:
        radios = [
            discord.RadioGroupOption(value=value, label=label, default=on) for value, label, on in options
        ]
        return ui.RadioGroup(**common, options=radios)
    if options:
        listed = [discord.SelectOption(value=value, label=label, default=on) for value, label, on in options]
        return ui.Select(**menu, options=listed, placeholder=field.example or None)
    return ui.TextInput(
        **common,
        placeholder=clip(field.example, 100) or None,
        default=field.default or None,
        max_length=field.length,
        style=discord.TextStyle.paragraph if field.length > 300 else discord.TextStyle.short,
    )
