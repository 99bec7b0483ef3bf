"""Standings from a results grid, or from any other tournament file."""

from collections.abc import Iterator

from msgspec.structs import replace

from core.formats import Grid, read_tournament
from core.language import say
from core.numbers import local, rounded, say_n
from core.scoring import Explanation, Section, Standings, Table, standings
from core.scoring.wording import PTS
from core.tournament import Points, Tournament

_NEED_ROUNDS = ("PS", "FB")


def calculate(data: bytes, *, points: str | None = None, tiebreaks: str | None = None) -> Explanation:
    tournament = read_tournament(data)
    if points:
        tournament = replace(tournament, points=Points.parse(points))
    ranked = standings(tournament, [tiebreaks] if tiebreaks else None)
    columns = {tiebreak.code: tiebreak for tiebreak in ranked.tiebreaks}
    legend = (f"{code} = {tiebreak.name}: {tiebreak.meaning}." for code, tiebreak in columns.items())
    figures = tuple(
        (
            str(row.rank),
            rounded(row.points),
            *(tiebreak.show(row.values[code]) for code, tiebreak in columns.items()),
        )
        for row in ranked
    )
    table = Table(("#", PTS(), *columns), figures, tuple(row.name for row in ranked))
    system = local(str(tournament.points))
    if tournament.teams:
        lead = say_n(
            "{count} team, with {points} for a win, a draw and a loss.",
            "{count} teams, with {points} for a win, a draw and a loss.",
            len(ranked),
            points=system,
        )
    else:
        lead = say_n(
            "{count} player, with {points} for a win, a draw and a loss.",
            "{count} players, with {points} for a win, a draw and a loss.",
            len(ranked),
            points=system,
        )
    notes = (*_doubts(tournament, ranked), *legend)
    result = Section(say("Standings"), (lead,), table)
    return (result, Section(say("Notes"), notes)) if notes else (result,)


def _doubts(tournament: Tournament, ranked: Standings) -> Iterator[str]:
    yield from tournament.warnings
    if ranked.provisional:
        yield say("Some games have no result yet, so the standings are provisional.")
    if any(row.shared for row in ranked):
        yield say("Equal numbers are shared ranks: level on points and on every tie-break.")
    yield from ranked.warnings
    for tiebreak in ranked.tiebreaks:
        if isinstance(tournament, Grid) and tiebreak.family.code in _NEED_ROUNDS:
            yield say(
                "{tiebreak} means nothing here: a grid does not give the order of the rounds.",
                tiebreak=tiebreak.name,
            )
