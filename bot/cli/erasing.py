"""`roundkeeper erase`: done here if the bot is off, and by the bot if it runs."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.cli.printing import printable
from bot.cli.running import config_option
from bot.config import Config, load_config
from core.errors import Refusal
from core.numbers import counted

if TYPE_CHECKING:
    from bot.erasure import Erasure
    from bot.terminal_erasures import Answer

PATIENCE = 60  # seconds


@click.command()
@click.argument("discord_id")
@config_option
def erase(discord_id: str, config: Path | None) -> None:
    """Erase a person from every league, even while the bot runs."""
    if not re.fullmatch(r"[1-9][0-9]{16,18}", discord_id) or int(discord_id) >= 2**63:
        raise Refusal(
            f"'{discord_id[:40]}' is not a Discord ID, which has 17 to 19 digits. "
            "In Discord, turn on Developer Mode, right-click the person and choose Copy User ID."
        )
    loaded = load_config(config)
    answer, by_the_bot = asyncio.run(_erase(loaded, int(discord_id)))
    if answer.erased is None:
        raise Refusal(answer.fault)
    for line in _report(answer.erased, answer.roles_staying if by_the_bot else None, loaded):
        click.echo(printable(line))


async def _erase(config: Config, account: int) -> tuple["Answer", bool]:
    """The answer also says whether the running bot did it."""
    from bot import erasure
    from bot.restoring import safeguarded
    from bot.service import Service
    from bot.terminal_erasures import Answer
    from core.league.codec import decode
    from storage import erasure_requests
    from storage.database import open_database, read_only
    from storage.errors import InUse

    database = config.database
    async with read_only(database):
        pass  # a mistaken path must not become a new database
    with suppress(InUse):
        async with open_database(database) as opened:
            service = Service(opened)
            async with safeguarded(service, config):
                return Answer(await erasure.erase(service, account)), False
    with erasure_requests.asking(database, account) as request, suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE):
            while (answer := request.answer()) is None:
                await asyncio.sleep(0.05)
        return decode(answer, Answer), True
    raise Refusal(
        "the bot has the database but did not answer, so the person may not be erased. "
        "Run this again once the bot has connected to Discord, or stop the bot first."
    )


def _report(erased: "Erasure", roles_staying: list[int] | None, config: Config) -> Iterator[str]:
    """`roles_staying` is None while the bot is off."""
    from core.league.rules.privacy import FINGERPRINT_DAYS

    if not (erased.leagues or erased.zone or erased.proposals or erased.links):
        yield "Nothing is stored under that ID. Unless you have erased it before, check that it is a user's."
        return
    for left in erased.leagues:
        yield f"League {left.league}, {left.name}:"
        notes = counted(left.notes, "reason or link", "reasons or links")
        yield f"  Erased their ID, their names and {notes}."
        yield f"  Any results stay, under the name {left.now_called}."
        if left.dropped:
            yield "  They are dropped from the league."
        if left.banned:
            yield "  A fingerprint of the ID stays until their ban from the series is lifted."
        if left.fingerprinted:
            yield f"  A fingerprint of the ID stays until {FINGERPRINT_DAYS} days after the season ends."
        if left.role and roles_staying is None:
            yield "  The bot takes back the player role when it next starts, and keeps the ID until then."
        elif left.role in (roles_staying or ()):
            yield f"  Discord did not let the bot take back the player role, {left.role}. Take it by hand."
        elif left.role:
            yield "  They no longer have the player role."
    if erased.zone:
        yield "Erased their time zone."
    if erased.links:
        yield f"Erased {counted(erased.links, 'link')} to an account on a game site."
    if erased.proposals:
        yield f"Erased {counted(erased.proposals, 'preview or form', 'previews or forms')} by or about them."
    if erased.leagues:
        when = "once it next starts" if roles_staying is None else "in the background"
        yield f"The bot takes their name out of its own messages and threads {when}."
    yield "A one-way fingerprint of the ID is kept for a year, so that no restore or import brings them back."
    yield "Other people's messages, exported files and your own copies of the database are not touched."
    for copy in config.database.parent.glob(f"{config.database.stem}-format-*.db"):
        yield f"{copy}, from before an upgrade, may hold their data until it ages out with the backups."
    if config.backups_kept:
        yield f"The automatic backups hold their data until the bot has made {config.backups_kept} more."
