"""Any slash command as a form, made from its own options, so that a button can stand in for it."""

import inspect
from itertools import islice
from typing import Any, get_args

from discord import ActionRow, Button, SelectMenu, app_commands
from discord import AppCommandOptionType as Type

from bot.interactions import options, wording
from bot.interactions.access import Access
from bot.interactions.commands import Command
from bot.interactions.context import Answer, Context
from bot.interactions.options import Suggesting, Typed
from bot.interactions.router import UnknownButton, button
from bot.render import era
from bot.render.message import Field, Form, Input, action
from core.errors import Refusal
from core.language import say, spoken
from core.league.settings import Settings
from core.typed import parse_whole

_INPUTS = {Type.boolean: Input.TICK, Type.user: Input.MEMBER, Type.attachment: Input.FILE}
# They say what is changed, and a phone shows only a form's top.
_SUBJECTS = ("player", "opponent", "round", "game")


def _find(ctx: Context, name: str) -> Command:
    for command in ctx.bot.tree.walk_commands():
        if isinstance(command, app_commands.Command) and command.qualified_name == name:
            command.extras["access"].check(ctx)
            return command
    raise UnknownButton


def _options(ctx: Context, command: Command) -> list[app_commands.Parameter]:
    settings = ctx.league.settings if ctx.league_id else Settings()
    by_rounds = not (ctx.league_id and ctx.league.without_rounds)
    unasked = {"league", *(() if settings.tallies else ("tallies",))}
    unasked.update(("opponent",) if by_rounds else ("round", "game"))
    own = [option for option in command.parameters if option.name not in unasked or option.required]
    return sorted(own, key=lambda option: option.name not in _SUBJECTS)[:5]  # all that a form can hold


def _suggesting(command: Command, name: str) -> Suggesting | None:
    annotation = inspect.signature(command.extras["handler"]).parameters[name].annotation
    return next((kind for kind in (annotation, *get_args(annotation)) if isinstance(kind, Suggesting)), None)


@button("ask", Access.ANYONE, opens_form=True)
async def ask(ctx: Context, name: str, title: str = "") -> Answer:
    """Only a button that 0.2 or earlier posted has the title in its ID."""
    command = _find(ctx, name)
    if not _options(ctx, command):
        await ctx.defer()
        return await run(ctx, name)
    fields = [await _field(ctx, command, parameter) for parameter in _options(ctx, command)]
    title = title or _label_of(ctx, action("ask", ctx.league_id, name)) or f"/{name}"
    return Form(title, action("run", ctx.league_id, name), fields)


def _label_of(ctx: Context, wanted: str) -> str | None:
    """A form is headed as the button, or the menu's option, that opened it."""
    rows = ctx.interaction.message.components if ctx.interaction.message else []
    for control in (own for row in rows if isinstance(row, ActionRow) for own in row.children):
        if isinstance(control, SelectMenu):
            if label := next((own.label for own in control.options if own.value == wanted), None):
                return label
        elif isinstance(control, Button) and era.unstamped(control.custom_id or "") == wanted:
            return control.label
    return None


async def _field(ctx: Context, command: Command, option: app_commands.Parameter) -> Field:
    choices = [(str(choice.value), wording.of_choice(choice.name)) for choice in option.choices]
    if suggesting := _suggesting(command, option.name):
        offered = [(str(value), shown) for shown, value in islice(await suggesting.suggest(ctx, ""), 26)]
        choices = offered if len(offered) <= 25 else []  # too many for a menu, so it is typed
    return Field(
        option.name,
        wording.of_option(option.name),
        required=option.required,
        length=int(option.max_value or 100) if option.type is Type.string else 10,
        hint=""
        if choices and option.description == options.A_PLAYER
        else spoken().translate(option.description),
        options=choices,
        input=_INPUTS.get(option.type, Input.TEXT),
    )


@button("run", Access.ANYONE, opened_by="ask")
async def run(ctx: Context, name: str, _title: str = "", /, **typed: str) -> Answer:
    command = _find(ctx, name)
    values = {}
    for option in _options(ctx, command):
        text = typed.get(option.name, "").strip()
        if text:
            values[option.name] = await _value(ctx, command, option, text)
        elif option.required:
            raise Refusal(say("Fill in “{field}”.", field=wording.of_option(option.name)))
    answer: Answer = await command.extras["handler"](command.binding, ctx, **values)
    return answer


async def _value(ctx: Context, command: Command, option: app_commands.Parameter, text: str) -> Any:
    match option.type:
        case Type.boolean:
            return True
        case Type.integer:
            return parse_whole(text, int(option.min_value or 0), int(option.max_value or 2**53))
        case Type.attachment:
            return ctx.upload(text)
        case Type.user:
            return await ctx.picked_member(text)
    suggesting = _suggesting(command, option.name)
    return await options.meant(ctx, Typed(text, suggesting)) if suggesting else text
