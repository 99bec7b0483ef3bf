"""Discord messages as plain text for a terminal."""

import re
import textwrap
from datetime import UTC, datetime

import click
import discord

from bot.demo.simulation import Server, labels


def plain(server: Server, message: discord.Message) -> str:
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title or "", embed.description or "", embed.footer.text or ""]
    parts.append(" ".join(f"[{label}]" for label in labels(message)))
    text = "\n".join(filter(None, parts))
    for name, member in server.members.items():
        text = text.replace(member.mention, f"@{name}")
    text = text.replace(server.channel.mention, f"#{server.channel.name}")
    text = re.sub(
        r"<t:(\d+):\w>", lambda it: f"{datetime.fromtimestamp(int(it[1]), UTC):%a %d %b %H:%M}", text
    )
    return re.sub(r"```\n?|\*\*|^## |^-# |\\(?=\W|_)|`", "", text, flags=re.MULTILINE)


class Transcript:
    """Prints what happens, then whatever the channel has gained by it."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._seen: set[int] = set()

    def say(self, happening: str) -> None:
        click.secho(f"\n{happening}", bold=True)

    def show(self, message: discord.Message) -> None:
        text = plain(self._server, message)
        click.echo(textwrap.indent(text, "  | ", lambda _: True) + "\n")

    def catch_up(self) -> None:
        for message in self._server.messages():
            if message.id not in self._seen:
                self._seen.add(message.id)
                self.show(message)
