"""Commands on the bot's database. All but `restore` only read it, and are safe while the bot runs."""

import asyncio
import json
from pathlib import Path

import click

from bot.cli.printing import printable
from bot.cli.running import config_option
from bot.config import DEFAULT_PATH, Config, load_config
from core.errors import Refusal


@click.command()
@config_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def leagues(config: Path | None, as_json: bool) -> None:
    """List the leagues that can be exported."""
    from storage.database import read_only
    from storage.leagues import Listing, listings

    async def read() -> list[Listing]:
        async with read_only(load_config(config).database) as reader:
            return await listings(reader)

    found = asyncio.run(read())
    if as_json:
        rows = [{"id": listing.id, "name": listing.home.name, "ended": listing.ended} for listing in found]
        click.echo(json.dumps({"leagues": rows}))
    else:
        lines = [
            f"{listing.id:>4}  {printable(listing.home.name)}{' (ended)' if listing.ended else ''}"
            for listing in found
        ]
        click.echo("\n".join(lines) or "There are no leagues yet.")


@click.command()
@click.argument("league_id", metavar="ID", type=click.IntRange(1, 2**62))
@click.option(
    "--format",
    "kind",
    required=True,
    type=click.Choice(["trf", "csv", "games-csv", "decklists-csv", "json", "html"], case_sensitive=False),
    help="csv is the standings; html is a web page in one file.",
)
@click.option(
    "--output", type=click.Path(path_type=Path), help="A file to write, instead of standard output."
)
@config_option
def export(league_id: int, kind: str, output: Path | None, config: Path | None) -> None:
    """Write a league out."""
    from bot.cogs.files.archive import export as write_league
    from core.league.state import League
    from storage import ledger
    from storage.database import read_only
    from storage.leagues import load

    loaded = load_config(config)
    if output:
        _require_spare(output, loaded, config)

    async def read() -> League | None:
        kept = ledger.read(ledger.path_of(loaded.database, loaded.backups))  # which is written last
        async with read_only(loaded.database) as reader:
            await reader.hold_still()
            own = await ledger.of_database(reader)
            if kept and kept.follows(own) and kept.retractions - own.retractions:
                raise Refusal(
                    "this is a backup from before an erasure. Start the bot once, which repeats it."
                )
            return await load(reader, league_id)

    league = asyncio.run(read())
    if league is None:
        raise Refusal(f"there is no league {league_id}. 'roundkeeper leagues' lists them.")
    written = write_league(league, kind)
    for note in written.notes:
        click.echo(f"note: {printable(note)}", err=True)
    if output is None:
        click.echo(written.data, nl=False)
    else:
        try:
            output.write_bytes(written.data)
        except OSError as error:
            raise Refusal(f"{output} cannot be written: {error.strerror}.") from None


def _require_spare(output: Path, loaded: Config, config: Path | None) -> None:
    """An export may replace an earlier one, but nothing that the bot keeps."""
    from storage.backup import is_database_file, is_sqlite
    from storage.ledger import path_of

    if is_database_file(loaded.database, output):
        raise Refusal(f"{output} is the database. Choose another file.")
    own = (config or DEFAULT_PATH).resolve(), path_of(loaded.database, loaded.backups).resolve()
    if output.is_file() and (is_sqlite(output) or output.resolve() in own):
        raise Refusal(f"{output} is a backup, or one of the bot's own files. Choose another file.")


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@config_option
def backup(file: Path, config: Path | None) -> None:
    """Copy the database to FILE, even while the bot runs."""
    from storage.backup import back_up, is_automatic
    from storage.database import read_only

    loaded = load_config(config)
    database = loaded.database
    if is_automatic(file, database, loaded.backups):
        raise Refusal(f"{file} is one of the bot's own backups. Choose another file, or use 'restore'.")

    async def copy() -> None:
        async with read_only(database, any_format=True):  # which refuses a missing or foreign file
            await back_up(database, file)

    asyncio.run(copy())
    click.echo(f"Backed up to {file}.")


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@config_option
def restore(file: Path, config: Path | None) -> None:
    """Put the backup FILE in the database's place. Stop the bot first."""
    from bot.cli.restoring import restore_backup

    for line in asyncio.run(restore_backup(file, load_config(config))):
        click.echo(line)


@click.command()
@config_option
def doctor(config: Path | None) -> None:
    """Check the configuration and the database."""
    from bot.cli.doctor import Finding, examine

    async def collect() -> list[Finding]:
        return [finding async for finding in examine(load_config(config))]

    findings = asyncio.run(collect())
    for level, text in findings:
        click.echo(f"{level:<8}{text}")
    if problems := [text for level, text in findings if level == "problem"]:
        raise Refusal(problems[0])
