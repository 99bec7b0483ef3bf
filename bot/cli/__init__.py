"""The `roundkeeper` command. Each subcommand imports what it needs, so that the others start fast."""

import sys

import click

from bot.cli import files, running
from core.errors import Refusal


@click.group(commands=[running.run, running.demo, files.standings, files.pair])
@click.version_option(package_name="roundkeeper")
def roundkeeper() -> None:
    """Run online leagues in Discord, and rank or pair a tournament file."""


def main() -> None:
    try:
        roundkeeper()
    except Refusal as refusal:
        click.echo(f"roundkeeper: {refusal}", err=True)
        sys.exit(2)
