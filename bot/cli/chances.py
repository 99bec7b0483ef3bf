"""`roundkeeper chances`: who can still make a cut."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.cli.printing import echo, in_columns, warn
from bot.cli.reading import (
    columns_option,
    file_argument,
    json_option,
    points_option,
    read,
    sheet_option,
    tiebreaks_option,
)
from core import limits
from core.errors import Refusal

if TYPE_CHECKING:
    from core.chances import Chance, Chances
    from core.tournament import Tournament


@click.command()
@file_argument
@click.option(
    "--cut", type=click.IntRange(1, limits.PLAYERS), required=True, metavar="N", help="How many go through."
)
@click.option(
    "--rounds",
    type=click.IntRange(1, limits.ROUNDS),
    metavar="R",
    help="The event's rounds in all, if not the file's.",
)
@tiebreaks_option
@points_option
@columns_option
@sheet_option
@json_option
def chances(
    file: Path,
    cut: int,
    rounds: int | None,
    tiebreaks: str | None,
    points: str | None,
    columns: str | None,
    sheet: str | None,
    as_json: bool,
) -> None:
    """Say who is sure of the cut, who is out, and the chances of the rest."""
    from msgspec.structs import replace

    from core import chances as work
    from core.tournament import Points

    event = _planned(read(file, columns, sheet), rounds)
    if points is not None:
        event = replace(event, points=Points.parse(points))
    if tiebreaks is not None:
        event = replace(event, tiebreaks=(tiebreaks,))
    eligible = frozenset(player.number for player in event.players if not player.withdrawn)
    if cut > len(eligible):
        raise Refusal(f"The file has {len(eligible)} players still in. Give a cut of that many or fewer.")
    found = work.chances(work.Race((event,), cut, eligible))
    names = {player.number: player.name for player in event.players}
    warn(event.warnings)
    if as_json:
        _print_json(found, names)
    else:
        _print_table(found, names)


def _print_json(found: "Chances", names: dict[int, str]) -> None:
    from core.chances import ANY
    from core.numbers import exact

    now = {number: own[ANY] for number, own in found.players.items()}
    rows = [
        {
            "number": number,
            "name": names[number],
            "verdict": chance.verdict.value,
            "chance": None if chance.chance is None else exact(chance.chance),
        }
        for number, chance in now.items()
    ]
    if 0 < found.model.finishes < 1000 or any(chance.chance is None for chance in now.values()):
        warn(_method(found))  # the estimates are rough, or missing
    echo([json.dumps({"chances": rows, "exact": found.exact, "finishes": found.model.finishes})])


def _print_table(found: "Chances", names: dict[int, str]) -> None:
    from core.chances import ANY, GIVEN

    table = [
        (str(number), *(_cell(own.get(outcome)) for outcome in (ANY, *GIVEN)), names[number])
        for number, own in found.players.items()
    ]
    echo([*in_columns([("No", "Now", "Win", "Draw", "Loss", "Name"), *table]), "", *_method(found)])


def _planned(event: "Tournament", rounds: int | None) -> "Tournament":
    from msgspec.structs import replace

    from core.tournament import Format

    if event.teams:
        raise Refusal(
            "Chances are for individuals, and this is a team event. Rank it with roundkeeper standings."
        )
    last = max([event.rounds, *(game.round for game in event.games)])
    rounds = rounds or event.planned_rounds
    if not rounds:
        raise Refusal("The file does not say how many rounds the event has. Give --rounds.")
    if rounds < last:
        raise Refusal(
            f"The file already has {last} rounds. --rounds counts them all, so give {last} or more."
        )
    if rounds > last and event.format is Format.ROUND_ROBIN:
        raise Refusal(f"This round robin has games for {last} rounds. List those to come, without results.")
    return replace(event, planned_rounds=rounds)


def _cell(found: "Chance | None") -> str:
    if found is None:
        return "-"
    if found.verdict.value != "open" or found.chance is None:
        return found.verdict.value
    return f"~{min(max(round(found.chance * 100), 1), 99)}%"


def _method(found: "Chances") -> list[str]:
    model = found.model
    how = "tie-breaks included" if found.exact else "as far as points show"
    lines = [f"In and out are proven for every result, forfeits too, {how}."]
    if model.finishes:
        lines.append(
            f"The rest are estimates from {model.finishes:,} finishes: {model.draws:.0%} draws, "
            "no forfeits, wins by rating."
        )
    elif any(chance.chance is None for own in found.players.values() for chance in own.values()):
        lines.append("Too much is left to play for an estimate.")
    return lines
