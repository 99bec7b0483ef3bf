"""From a custom ID, `rk:name:league:arguments`, to the handler of that name.

Posted buttons carry these names and arguments for good: add to them, but never rename or reorder.
"""

import inspect
from collections.abc import Awaitable, Callable, Iterator
from typing import Annotated, Any, NamedTuple, TypeVar

import discord
import msgspec

from bot.visit import Answer, Interaction, Visit
from core.errors import Refusal

F = TypeVar("F", bound=Callable[..., Awaitable[Answer]])
_ID = Annotated[int, msgspec.Meta(ge=0, lt=2**62)]  # 0 for a component that needs no league


class Handler(NamedTuple):
    function: Callable[..., Awaitable[Answer]]
    moderators: bool
    in_place: bool
    opens_form: bool


HANDLERS: dict[str, Handler] = {}


def component(moderators: bool = False, in_place: bool = False, opens_form: bool = False) -> Callable[[F], F]:
    """The handler gets the ID's arguments, then a menu's choice; a form's fields come by name."""

    def register(function: F) -> F:
        assert function.__name__ not in HANDLERS
        HANDLERS[function.__name__] = Handler(function, moderators, in_place, opens_form)
        return function

    return register


async def route(interaction: Interaction) -> None:
    if interaction.type not in (discord.InteractionType.component, discord.InteractionType.modal_submit):
        return
    data: dict[str, Any] = dict(interaction.data or {})
    name, _, arguments = data["custom_id"].removeprefix("rk:").partition(":")
    handler = HANDLERS.get(name)
    visit = Visit(interaction, in_place=bool(handler and handler.in_place))

    async def handle() -> Answer:
        try:
            league, *texts = arguments.split(":") + list(data.get("values", ()))
            league_id = msgspec.convert(league, _ID, strict=False)
            function = HANDLERS[name].function
            _, *parameters = inspect.signature(function).parameters.values()
            values = [
                msgspec.convert(text, it.annotation, strict=False)
                for text, it in zip(texts, parameters, strict=False)
            ]
        except (KeyError, msgspec.ValidationError):
            raise Refusal("I don't know that button. /help shows what you can do.") from None
        if league_id:
            await visit.enter(league_id)
        if HANDLERS[name].moderators:
            visit.require_moderator()
        return await function(visit, *values, **dict(_fields(data)))

    await visit.serve(handle, opens_form=bool(handler and handler.opens_form))


def _fields(component: dict[str, Any]) -> Iterator[tuple[str, str]]:
    if "value" in component:
        yield component["custom_id"], component["value"] or ""
    for child in component.get("components", ()):
        yield from _fields(child)
    if labelled := component.get("component"):
        yield from _fields(labelled)
