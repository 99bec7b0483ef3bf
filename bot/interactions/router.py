"""From a custom ID, `rk:name:league:arguments`, to the handler of that name.

Posted buttons carry these names and arguments for good: add to them, but never rename or reorder.
"""

import inspect
from collections.abc import Awaitable, Callable, Iterator, Mapping
from dataclasses import replace
from typing import Annotated, Any, NamedTuple, TypeVar

import discord
import msgspec

from bot.interactions.access import Access
from bot.interactions.context import Answer, Context, Interaction
from bot.interactions.proposals import RefusedForm, keeping, proposed
from bot.render import era
from bot.render.message import Form, Message
from bot.render.text import linked, prose
from core.errors import Refusal
from core.language import say
from core.typed import tidy_evidence
from storage import leagues

F = TypeVar("F", bound=Callable[..., Awaitable[Answer]])
_ID = Annotated[int, msgspec.Meta(ge=0, lt=2**62)]  # 0 for a component that needs no league


class Handler(NamedTuple):
    function: Callable[..., Awaitable[Answer]]
    access: Access
    in_place: bool
    opens_form: bool
    opened_by: str


class UnknownButton(Refusal):
    def __init__(self) -> None:
        super().__init__(say("I don't know that button. /help shows what you can do."))


HANDLERS: dict[str, Handler] = {}


def button(
    name: str, access: Access, in_place: bool = False, opens_form: bool = False, opened_by: str = ""
) -> Callable[[F], F]:
    """Handle a button, a menu or a form.

    The handler gets the ID's arguments, then a menu's choice; a form's fields come by name.
    A form is `opened_by` a button that takes the same arguments, through which a refusal can reopen it.
    """

    def register(function: F) -> F:
        assert name not in HANDLERS
        HANDLERS[name] = Handler(function, access, in_place, opens_form, opened_by)
        return function

    return register


async def route(interaction: Interaction) -> None:
    if interaction.type not in (discord.InteractionType.component, discord.InteractionType.modal_submit):
        return
    data: dict[str, Any] = dict(interaction.data or {})
    custom_id = ":".join([era.unstamped(data["custom_id"]), *data.get("values", ())])
    if custom_id.startswith("rk:menu:"):  # each of its options is a button's custom ID
        custom_id = "".join(data.get("values", ()))
    name, _, arguments = custom_id.removeprefix("rk:").partition(":")
    handler = HANDLERS.get(name)
    fields = dict(_fields({"components": data.get("components", ())}))
    ctx = Context(interaction, in_place=bool(handler and handler.in_place))

    async def handle() -> Answer:
        if era.is_out_of_date(data["custom_id"]):
            raise await _out_of_date(ctx, arguments.partition(":")[0])
        opener = handler.opened_by if handler else ""
        async with keeping(ctx, f"rk:{opener}:{arguments}", fields if opener else {}):
            return await handle_id(ctx, custom_id, fields)

    await ctx.serve(handle, opens_form=bool(handler and handler.opens_form))


async def _out_of_date(ctx: Context, league: str) -> Refusal:
    known = {"0", *(str(listing.id) for listing in await leagues.listings(ctx.service.reader, ctx.guild.id))}
    if league in known:
        advice = say("/match shows your game, and the league's pinned card has the rest.")
    else:
        advice = say("Its league was made after that backup, or deleted. An organiser can create it again.")
    return Refusal(
        say("That button is out of date, as I have since been restored from a backup.") + f" {advice}"
    )


async def handle_id(ctx: Context, custom_id: str, fields: Mapping[str, str]) -> Answer:
    """Answer as if its button were pressed, or its form sent with those fields."""
    try:
        name, league, *texts = custom_id.removeprefix("rk:").split(":")
        handler = HANDLERS[name]
        league_id = msgspec.convert(league, _ID, strict=False)
        _, *parameters = inspect.signature(handler.function).parameters.values()
        values = {
            parameter.name: msgspec.convert(text, parameter.annotation, strict=False)
            for text, parameter in zip(texts, parameters, strict=False)
            if parameter.kind is not parameter.VAR_KEYWORD
        }
    except (KeyError, ValueError, msgspec.ValidationError):
        raise UnknownButton from None
    ctx.joining = handler.access is Access.NEWCOMER
    if league_id:
        await ctx.enter(league_id)
    handler.access.check(ctx, values.get("game_id"))
    return await handler.function(ctx, *values.values(), **fields)


@button("retry", Access.NEWCOMER, opens_form=True)
async def retry(ctx: Context, proposal: int) -> Answer:
    typed = await proposed(ctx, proposal, RefusedForm)
    try:
        form = await handle_id(ctx, typed.opener, {})
    except Refusal as refusal:
        words = " · ".join(linked(tidy_evidence(text) or "") for text in typed.fields.values())
        return Message(f"{prose(str(refusal))}\n" + say("You had typed: {words}", words=words))
    if not isinstance(form, Form):
        return form
    filled = (
        replace(field, default=typed.fields.get(field.name, field.default)[: field.length])
        for field in form.fields
    )
    return replace(form, fields=list(filled))


@button("cancel", Access.ANYONE, in_place=True)
async def cancel(_ctx: Context) -> Message:
    return Message(say("Nothing was changed."))


def _fields(component: dict[str, Any]) -> Iterator[tuple[str, str]]:
    if "value" in component or "values" in component:
        yield component["custom_id"], str(component.get("value") or "".join(component.get("values", ())))
    for child in component.get("components", ()):
        yield from _fields(child)
    if labelled := component.get("component"):
        yield from _fields(labelled)
