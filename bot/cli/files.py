"""`roundkeeper standings` and `roundkeeper pair`: a tournament file in, a table or JSON out."""

import json
import textwrap
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from bot.cli.printing import echo, in_columns, printable, warn
from bot.cli.reading import (
    columns_option,
    file_argument,
    json_option,
    points_option,
    read,
    sheet_option,
    tiebreaks_option,
)
from core.errors import Refusal

if TYPE_CHECKING:
    from core.pairing import Pairing
    from core.scoring import Explanation, Standings
    from core.tournament import Tournament


@click.command()
@file_argument
@click.option("--format", "kind", type=click.Choice(["swiss", "round-robin"]), help="Whose rules apply.")
@tiebreaks_option
@points_option
@click.option("--points-per-score", metavar="N", help="Points for each unit of a side's own score.")
@click.option(
    "--awarded-score", metavar="SCORE", help="The score of a forfeit or bye that has none, like 6-0."
)
@click.option("--tallies", metavar="NAMES", help="More numbers that the file has for both sides, like Tries.")
@click.option("--bonuses", metavar="LINES", help="Like 'Tries at least 4: +1; lost by at most 7: +1'.")
@click.option("--after-round", type=int, metavar="K", help="Count only the first K rounds.")
@click.option(
    "--unplayed", metavar="RULE", help="Byes and forfeits: fide, exclude, zero, average or manual:N."
)
@click.option(
    "--why", type=int, metavar="NUMBER", help="Explain the rank of the player with this start number."
)
@click.option("--players", is_flag=True, help="In a team event, rank the players instead of the teams.")
@columns_option
@sheet_option
@json_option
def standings(
    file: Path,
    kind: str | None,
    tiebreaks: str | None,
    points: str | None,
    points_per_score: str | None,
    awarded_score: str | None,
    tallies: str | None,
    bonuses: str | None,
    after_round: int | None,
    unplayed: str | None,
    why: int | None,
    players: bool,
    columns: str | None,
    sheet: str | None,
    as_json: bool,
) -> None:
    """Rank the players or teams in a TRF or PGN file, a crosstable or a list of games.

    Options override the file.
    """
    from msgspec.structs import replace

    from core import scoring
    from core.matches import players_event
    from core.tournament import Format, Points, Unplayed

    tournament = read(file, columns, sheet)
    if players:
        tournament = players_event(tournament)
    if kind is not None:
        tournament = replace(tournament, format=Format(kind))
    if points is not None:
        given = Points.parse(points, may_be_level=bool(points_per_score))
        if tournament.teams and tournament.points.bye == tournament.points.draw:
            given = replace(given, bye=given.draw)
        tournament = replace(tournament, points=given)
    if (
        points_per_score
        or awarded_score
        or tallies
        or bonuses
        or any(game.tallies for game in tournament.games)
    ):
        tournament = _with_more_scoring(tournament, points_per_score, awarded_score, tallies, bonuses)
    if unplayed is not None:
        tournament = replace(tournament, house=replace(tournament.house, unplayed=Unplayed.parse(unplayed)))
    if after_round is not None:
        tournament = tournament.after_round(after_round)
    table = scoring.standings(tournament, None if tiebreaks is None else [tiebreaks])
    explanation = () if why is None else scoring.explain(table, why)
    warnings = [*tournament.warnings, *table.warnings]
    if table.provisional:
        warnings.append("Some games are still open, so the standings are provisional.")
    warn(warnings)
    if as_json:
        echo([_standings_json(table, explanation)])
    else:
        echo(_explanation_text(explanation) if explanation else _standings_text(tournament, table))


@click.command()
@file_argument
@click.option(
    "--engine",
    type=click.Choice(["swiss", "dutch"]),
    default="swiss",
    help="Roundkeeper's own pairer (the default), or FIDE Dutch, which needs the dutch extra.",
)
@columns_option
@sheet_option
@json_option
def pair(file: Path, engine: str, columns: str | None, sheet: str | None, as_json: bool) -> None:
    """Pair the next round of a Swiss in a TRF file or a list of games."""
    from core.formats import Grid
    from core.pairing import pair_round
    from core.tournament import Format

    tournament = read(file, columns, sheet)
    if isinstance(tournament, Grid):
        raise Refusal("A results grid has no rounds, so there is no next one to pair. Give a Swiss.")
    if tournament.format is Format.ROUND_ROBIN:
        raise Refusal(
            "This is a round robin, whose games are all fixed at the start. Only a Swiss is paired."
        )
    pairing = _pair_dutch(tournament) if engine == "dutch" else pair_round(tournament)
    warn([*tournament.warnings, *pairing.warnings])
    if tournament.planned_rounds and pairing.round > tournament.planned_rounds:
        warn([f"The file plans {tournament.planned_rounds} rounds; this is round {pairing.round}."])
    echo([_pairing_json(pairing)] if as_json else _pairing_text(tournament, pairing))


def _with_more_scoring(
    tournament: "Tournament",
    per_score: str | None,
    awarded: str | None,
    tallies: str | None,
    bonuses: str | None,
) -> "Tournament":
    """Each option is read as the league's setting of that name is."""
    from msgspec.structs import replace

    from core.formats.games.tallies import counting, misfits
    from core.league.settings.catalogue import SETTINGS

    def setting(name: str, text: str | None, names: tuple[str, ...] = ()) -> Any:
        return SETTINGS[name].kind.parse("off" if text is None else text, names)

    if tournament.teams and (per_score or tallies or bonuses):
        raise Refusal("A team TRF holds no scores or tallies, so there is nothing to give points for.")
    names = setting("tallies", tallies)
    tournament = replace(
        counting(tournament, names), warnings=(*tournament.warnings, *misfits(tournament, names))
    )
    points = replace(
        tournament.points,
        per_score=setting("points_per_score", per_score) or tournament.points.per_score,
        awarded=setting("awarded_score", awarded),
        bonuses=setting("bonuses", bonuses, tournament.tallies),
    )
    return replace(tournament, points=points)


def _pairing_json(pairing: "Pairing") -> str:
    games = [{"first": first, "second": second} for first, second in pairing.games]
    document = {"round": pairing.round, "games": games, "bye": pairing.bye, "rematches": pairing.rematches}
    return json.dumps(document)


def _pairing_text(tournament: "Tournament", pairing: "Pairing") -> list[str]:
    names = {player.number: f"{player.name} ({player.number})" for player in tournament.players}
    rows = [("Match" if tournament.teams else "Board", "White - Black")]
    for board, (first, second) in enumerate(pairing.games, 1):
        rows.append((str(board), f"{names[first]} - {names[second]}"))
    if pairing.bye is not None:
        rows.append(("Bye", names[pairing.bye]))
    return [f"Round {pairing.round}", "", *in_columns(rows)]


def _pair_dutch(tournament: "Tournament") -> "Pairing":
    """In a worker, which is stopped at its time limit."""
    import asyncio

    from bot.worker import Worker, WorkerFailed
    from core.pairing import pair_dutch

    async def run() -> "Pairing":
        # Ctrl-C does not reach the worker's own session.
        with closing(Worker()) as worker:
            return await worker.run(pair_dutch, tournament)

    try:
        return asyncio.run(run())
    except WorkerFailed as failure:
        raise Refusal(f"{failure} The default pairer, swiss, can pair this round instead.") from None


def _standings_json(table: "Standings", explanation: "Explanation") -> str:
    from msgspec import to_builtins

    from core.numbers import exact

    rows = [
        {
            "rank": row.rank,
            "number": row.number,
            "name": row.name,
            "points": exact(row.points),
            "tiebreaks": {
                code: None if value is None else exact(value) for code, value in row.values.items()
            },
            "marks": sorted(row.marks),
        }
        for row in table
    ]
    why = {"why": to_builtins(explanation)} if explanation else {}
    return json.dumps({"standings": rows, "provisional": table.provisional, **why})


def _explanation_text(explanation: "Explanation") -> list[str]:
    lines = []
    for section in explanation:
        lines += ["", section.title]
        for line in section.lines:
            lines += textwrap.wrap(printable(line), 80, initial_indent="  ", subsequent_indent="  ")
        if table := section.table:
            rows = [(*row, name) for row, name in zip(table.rows, table.names, strict=True)]
            lines += ["", *(f"  {row}".rstrip() for row in in_columns([(*table.heads, ""), *rows]))]
    return lines[1:]


def _standings_text(tournament: "Tournament", table: "Standings") -> list[str]:
    from core.formats import Grid
    from core.numbers import rounded

    legend = {tiebreak.code: tiebreak for tiebreak in table.tiebreaks}
    rows = [
        (
            f"={row.rank}" if row.shared else str(row.rank),
            str(row.number),
            rounded(row.points),
            *(legend[code].show(value) for code, value in row.values.items()),
            f"{row.name} ({', '.join(sorted(row.marks))})" if row.marks else row.name,
        )
        for row in table
    ]
    title = tournament.name or "Standings"
    if not isinstance(tournament, Grid):
        title += f", after round {tournament.rounds}" if tournament.rounds else ", before round 1"
    lines = [title, "", *in_columns([("Rank", "No", "Pts", *legend, "Name"), *rows]), ""]
    if tournament.teams:
        lines.append(f"Pts: {table.sheet.unit}s")
    lines += [
        f"{code}: {'' if code == tiebreak.name else f'{tiebreak.name}, '}{tiebreak.meaning}"
        for code, tiebreak in legend.items()
    ]
    if any(row.shared for row in table):
        lines.append("=: a shared rank")
    return lines
