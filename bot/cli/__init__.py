"""The `roundkeeper` command. Each subcommand imports what it needs, so that the others start fast."""

import io
import sys

import click

from bot.cli import chances, erasing, files, running, stored
from bot.cli.printing import printable
from core.errors import Refusal


@click.group(
    commands=[
        running.run,
        running.demo,
        files.standings,
        files.pair,
        chances.chances,
        stored.leagues,
        stored.export,
        stored.backup,
        stored.restore,
        stored.doctor,
        erasing.erase,
    ]
)
@click.version_option(package_name="roundkeeper")
def roundkeeper() -> None:
    """Run online leagues in Discord, and rank or pair a tournament file."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a Windows code page has no emoji, and few scripts
    try:
        roundkeeper()
    except Refusal as refusal:
        message = "\n".join(map(printable, str(refusal).split("\n")))
        click.echo(f"roundkeeper: {message}", err=True)
        sys.exit(2)
