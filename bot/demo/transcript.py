"""Discord messages as plain text for a terminal."""

import re
import textwrap
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

import click
import discord
from simcord import InteractionResult

from bot.demo.server import Server


def plain(server: Server, message: discord.Message) -> str:
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title or "", embed.description or "", embed.footer.text or ""]
    parts += [f"({file.filename})" for file in message.attachments]
    parts += [" ".join(map(_control, getattr(row, "children", ()))) for row in message.components]
    text = "\n".join(filter(None, parts))
    for name, member in server.members.items():
        text = text.replace(member.mention, f"@{name}")
    text = text.replace(server.channel.mention, f"#{server.channel.name}")
    text = re.sub(r"\[([^]]+)]\(<?https?:[^)]+\)", r"\1", text)
    text = re.sub(
        r"<t:(\d+):\w>", lambda match: f"{datetime.fromtimestamp(int(match[1]), UTC):%a %d %b %H:%M}", text
    )
    return re.sub(r"```\n?|\*\*|^## |^-# |\\(?=\W|_)|`", "", text, flags=re.MULTILINE)


def _control(item: discord.Button | discord.SelectMenu) -> str:
    if isinstance(item, discord.Button):
        return f"[{item.label or item.emoji}]"
    chosen = next((option.label for option in item.options if option.default), None)
    others = textwrap.shorten(" · ".join(option.label for option in item.options), 70, placeholder=" …")
    return f"[{chosen} ▾]" if chosen else f"[{item.placeholder} ▾] {others}"


def _form(form: Mapping[str, Any]) -> str:
    lines = [form["title"]]
    for field in form["components"]:
        choices = " ".join(f"( ) {option['label']}" for option in field["component"].get("options", ()))
        lines.append(f"{field['label']}: {choices or '______'}")
    return "\n".join(lines)


def _quote(text: str) -> None:
    click.echo(textwrap.indent(text, "  | ", lambda _: True) + "\n")


class Transcript:
    """Prints what happens, then whatever the channel has gained by it."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._seen: set[int] = set()

    def say(self, happening: str) -> None:
        click.secho(f"\n{happening}", bold=True)

    def show(self, message: discord.Message) -> None:
        _quote(plain(self._server, message))

    def answer(self, result: InteractionResult) -> discord.Message:
        """Show what only the one who asked would see."""
        assert result.response
        self.show(result.response.message)
        return result.response.message

    def form(self, result: InteractionResult) -> InteractionResult:
        assert result.modal
        _quote(_form(result.modal))
        return result

    def catch_up(self) -> None:
        for message in self._server.messages():
            if message.id not in self._seen:
                self._seen.add(message.id)
                self.show(message)
