"""A message's buttons and menu options by what they do, whatever they say."""

import inspect
from collections.abc import Iterator
from typing import Any, NamedTuple

import discord
from simcord import InteractionResult, MemberActor

from bot.interactions.router import HANDLERS


class Control(NamedTuple):
    does: str  # its handler's name, or "/mod result" where it stands in for a command
    arguments: dict[str, str]  # by the handler's parameters
    label: str
    message: discord.Message
    custom_id: str
    option: str | None = None  # if it is one of a menu's

    async def use(self, who: MemberActor) -> InteractionResult:
        if self.option is None:
            return await who.click(self.message, custom_id=self.custom_id)
        return await who.select(self.message, [self.option], custom_id=self.custom_id)


def controls(message: discord.Message) -> Iterator[Control]:
    items: list[Any] = [item for row in message.components for item in getattr(row, "children", ())]
    for item in items:
        if isinstance(item, discord.SelectMenu):
            for option in item.options:
                action = (
                    option.value
                    if item.custom_id.split(":")[1] == "menu"
                    else f"{item.custom_id}:{option.value}"
                )
                yield Control(*_meaning(action), option.label, message, item.custom_id, option.value)
        elif item.custom_id and not item.disabled:
            yield Control(*_meaning(item.custom_id), item.label, message, item.custom_id)


def _meaning(action: str) -> tuple[str, dict[str, str]]:
    _, name, _league, *texts = action.split(":")
    if name == "ask":
        return f"/{texts[0]}", {}
    parameters = list(inspect.signature(HANDLERS[name].function).parameters)[1:]
    return name, dict(zip(parameters, texts, strict=False))


def find(message: discord.Message, does: str, **arguments: object) -> Control | None:
    """The first that does that, with those arguments."""
    wanted = {name: str(value) for name, value in arguments.items()}.items()
    return next(
        (
            control
            for control in controls(message)
            if control.does == does and wanted <= control.arguments.items()
        ),
        None,
    )
