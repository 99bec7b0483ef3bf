"""A form as discord.py takes it."""

from typing import Any

import discord
from discord import ChannelType, ui

from bot.render import era
from bot.render.message import Field, Form, Input
from bot.render.text import clip

_FEW = 4  # options that are all shown at once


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
        radios = [discord.RadioGroupOption(value=it, label=label, default=on) for it, label, on in options]
        return ui.RadioGroup(**common, options=radios)
    if options:
        listed = [discord.SelectOption(value=it, label=label, default=on) for it, label, on in options]
        return ui.Select(**menu, options=listed, placeholder=field.example or None)
    return ui.TextInput(
        **common,
        placeholder=clip(field.example, 100) or None,
        default=field.default or None,
        max_length=field.length,
        style=discord.TextStyle.paragraph if field.length > 300 else discord.TextStyle.short,
    )
