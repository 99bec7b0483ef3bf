"""`roundkeeper run` and `roundkeeper demo`."""

import asyncio
import os
from importlib.util import find_spec
from pathlib import Path

import click

from bot.config import load_config
from core.errors import Refusal
from core.language import LANGUAGES

config_option = click.option(
    "--config",
    type=click.Path(path_type=Path),
    help="The configuration file.  [default: config.toml, if there is one]",
)


@click.command()
@config_option
def run(config: Path | None) -> None:
    """Run the bot. Its token comes from DISCORD_TOKEN."""
    from bot.cli.hosting import host

    loaded = load_config(config)
    token = os.environ.get("DISCORD_TOKEN", "").strip().strip("\"'").removeprefix("Bot ")
    if not token:
        raise Refusal("DISCORD_TOKEN is not set. Copy the token from your application's Bot page into it.")
    if not (token.isascii() and token.isprintable()):
        raise Refusal("DISCORD_TOKEN has characters that no token has. Copy it again from the Bot page.")
    asyncio.run(host(loaded, token))


@click.command()
@click.option("--web", "in_browser", is_flag=True, help="Take part yourself, in a browser.")
@click.option("--empty", is_flag=True, help="In the browser, start with no league and set one up.")
@click.option("--teams", is_flag=True, help="Make it a team league, with boards and a substitute.")
@click.option(
    "--language",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    default="en",
    help="The league's language.",
)
def demo(in_browser: bool, empty: bool, teams: bool, language: str) -> None:
    """Play a league through the real bot, on a simulated Discord."""
    if empty and teams:
        raise Refusal("--empty starts with no league. Leave --teams out, and give boards to /league create.")
    if find_spec("simcord") is None:
        raise Refusal("the demo needs the demo extra. Install Roundkeeper again with it, as in '.[demo]'.")
    from bot.demo import fidelity, season, web

    click.echo("Discord is simulated here. The bot, its commands and its database are the real ones.")
    with fidelity.discord_in({"en": "en-GB", "es": "es-ES"}.get(language, language)):
        asyncio.run(web.serve(empty, teams) if in_browser or empty else season.play(teams))
