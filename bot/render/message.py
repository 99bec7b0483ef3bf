"""What rendering produces."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

import discord

from bot.pictures.values import Picture
from bot.render.text import clip
from core.language import say

Style = discord.ButtonStyle
COLOUR = 0x3BA776


def action(name: str, league: int, *args: int | str | Enum) -> str:
    """A custom ID: all that the router needs to answer a click, however old the message."""
    parts = (arg.value if isinstance(arg, Enum) else arg for arg in args)
    return ":".join(map(str, ("rk", name, league, *parts)))


@dataclass(frozen=True)
class Button:
    label: str
    action: str  # or a web address, which makes it a link
    style: Style = Style.secondary
    disabled: bool = False


@dataclass(frozen=True)
class Menu:
    prompt: str
    action: str
    options: Sequence[tuple[str, str]]  # value, label
    chosen: str | None = None


def more(prompt: str, buttons: Sequence[Button]) -> list[Menu]:
    """A row with one menu that stands in for these buttons."""
    options = list({button.action: clip(button.label, 100) for button in buttons}.items())[:25]
    return [Menu(prompt, action("menu", 0, prompt), options)] if options else []


def form_button(label: str, league: int, command: str, style: Style = Style.secondary) -> Button:
    """It opens a slash command's options as a form, or runs a command that has none."""
    return Button(label, action("ask", league, command), style)


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    description: str | None = None


Row = Sequence[Button | Menu]


@dataclass(frozen=True)
class Message:
    content: str = ""
    embed: discord.Embed | None = None
    rows: Sequence[Row] = ()
    pings: Sequence[int] = ()
    role_pings: Sequence[int] = ()
    files: Sequence[File] = ()
    silent: bool = False  # its mentions bring people into a thread, and notify nobody
    outdated: bool = False  # fit to replace an earlier post, but not worth a new one
    spent: bool = False  # an earlier post is deleted, and there is no new one
    picture: Picture | None = None  # drawn just before sending; the message must do without it


SPENT = Message(outdated=True, spent=True)


class Input(Enum):
    TEXT = auto()  # or one of the field's options
    TICK = auto()
    ROLE = auto()
    CHANNEL = auto()
    CHANNEL_OR_FORUM = auto()
    MEMBER = auto()
    FILE = auto()


@dataclass(frozen=True)
class Field:
    """Its answer is text: what was typed, an option's value, an ID or "True". Nothing is ""."""

    name: str
    label: str
    example: str = ""
    required: bool = True
    length: int = 100
    default: str = ""
    hint: str = ""
    options: Sequence[tuple[str, str]] = ()  # value, label
    input: Input = Input.TEXT


@dataclass(frozen=True)
class Form:
    title: str
    action: str
    fields: Sequence[Field]


def card(title: str, *lines: str, footer: str = "") -> discord.Embed:
    """Empty lines are left out. Discord reads markdown in the title and the lines, but not in the footer."""
    embed = discord.Embed(
        title=clip(title, 256), description=clip("\n".join(filter(None, lines)), 4096), colour=COLOUR
    )
    return embed.set_footer(text=clip(footer, 1500)) if footer else embed


def question(embed: discord.Embed, label: str, confirm: str, style: Style = Style.success) -> Message:
    return Message(
        embed=embed, rows=[[Button(label, confirm, style), Button(say("Cancel"), action("cancel", 0))]]
    )
