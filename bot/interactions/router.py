"""From a custom ID, `rk:name:league:arguments`, to the handler of that name.

Posted buttons carry these names and arguments for good: add to them, but never rename or reorder.
"""

import inspect
from collections.abc import Awaitable, Callable, Iterator
from typing import Annotated, Any, NamedTuple, TypeVar

import discord
import msgspec

from bot.interactions.access import Access
from bot.interactions.context import Answer, Context, Interaction
from core.errors import Refusal

F = TypeVar("F", bound=Callable[..., Awaitable[Answer]])
_ID = Annotated[int, msgspec.Meta(ge=0, lt=2**62)]  # 0 for a component that needs no league


class Handler(NamedTuple):
    function: Callable[..., Awaitable[Answer]]
    access: Access
    in_place: bool
    opens_form: bool


HANDLERS: dict[str, Handler] = {}


def button(name: str, access: Access, in_place: bool = False, opens_form: bool = False) -> Callable[[F], F]:
    """Handle a button, a menu or a form.

    The handler gets the ID's arguments, then a menu's choice; a form's fields come by name.
    """

    def register(function: F) -> F:
        assert name not in HANDLERS
        HANDLERS[name] = Handler(function, access, in_place, opens_form)
        return function

    return register


async def route(interaction: Interaction) -> None:
    if interaction.type not in (discord.InteractionType.component, discord.InteractionType.modal_submit):
        return
    data: dict[str, Any] = dict(interaction.data or {})
    name, _, arguments = data["custom_id"].removeprefix("rk:").partition(":")
    handler = HANDLERS.get(name)
    ctx = Context(interaction, in_place=bool(handler and handler.in_place))

    async def handle() -> Answer:
        try:
            league, *texts = arguments.split(":") + list(data.get("values", ()))
            league_id = msgspec.convert(league, _ID, strict=False)
            function = HANDLERS[name].function
            _, *parameters = inspect.signature(function).parameters.values()
            values = {
                it.name: msgspec.convert(text, it.annotation, strict=False)
                for text, it in zip(texts, parameters, strict=False)
            }
        except (KeyError, msgspec.ValidationError):
            raise Refusal("I don't know that button. /help shows what you can do.") from None
        if league_id:
            await ctx.enter(league_id)
        HANDLERS[name].access.check(ctx, values.get("game_id"))
        return await function(ctx, **values, **dict(_fields(data)))

    await ctx.serve(handle, opens_form=bool(handler and handler.opens_form))


def _fields(component: dict[str, Any]) -> Iterator[tuple[str, str]]:
    if "value" in component:
        yield component["custom_id"], component["value"] or ""
    for child in component.get("components", ()):
        yield from _fields(child)
    if labelled := component.get("component"):
        yield from _fields(labelled)
