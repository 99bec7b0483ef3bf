"""Standings: points first, then each tie-break in turn on whoever is still level (article 4)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from typing import overload

from msgspec import Struct

from core.language import say
from core.scoring.column import without_values
from core.scoring.open_play import Lead
from core.scoring.registry import TEAM_TIEBREAKS, USUAL_TIEBREAKS, parse_tiebreaks
from core.scoring.season import missing_numbers
from core.scoring.sheet import NOBODY, Sheet
from core.scoring.tiebreak import Criterion, Group, Tiebreak, split_by
from core.tournament import PENDING, Outcome, Primary, Tournament


class Row(Struct, frozen=True, gc=False):
    rank: int
    shared: bool  # someone else has this rank too
    number: int
    name: str
    points: Fraction
    values: dict[str, Fraction | None]  # by tie-break code
    rounds: int  # those with a decided game, forfeits included, or the pairing bye
    marks: frozenset[str] = frozenset()  # short words from the tie-breaks, like "projected"


class Step(Struct):
    """One tie-break at work. It keeps the groups before and after each pass, for the explanation."""

    tiebreak: Tiebreak
    criterion: Criterion
    passes: list[tuple[list[Group], list[Group]]]

    def refine(self, groups: list[Group]) -> list[Group]:
        refined, split = [], self.criterion.split
        for group in groups:
            if len(group) == 1:
                refined.append(group)
            else:
                refined += split(group)
        self.passes.append((groups, refined))
        return refined


@dataclass(frozen=True)
class Standings(Sequence[Row]):
    """The rows are best first. Those who share a rank are in order of start number."""

    rows: tuple[Row, ...]
    tiebreaks: tuple[Tiebreak, ...]
    provisional: bool  # some games are still open
    warnings: tuple[str, ...]
    # The computation itself, from which `explain` reads the working.
    sheet: Sheet = field(compare=False, repr=False)
    steps: tuple[Step, ...] = field(compare=False, repr=False)
    lead: Lead | None = field(default=None, compare=False, repr=False)  # in open play

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | Sequence[Row]:
        return self.rows[index]

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)


def standings(tournament: Tournament, tiebreaks: Sequence[str] | None = None) -> Standings:
    """Rank by these tie-breaks, or else by the tournament's own, or else by its format's usual ones."""
    if tiebreaks is None:
        tiebreaks = tournament.tiebreaks
    if tiebreaks is None:
        tiebreaks = TEAM_TIEBREAKS if tournament.teams else USUAL_TIEBREAKS[tournament.format]
    order = parse_tiebreaks(",".join(tiebreaks), tournament.tallies)
    sheet = Sheet(tournament)

    steps = tuple(Step(tiebreak, _criterion(sheet, tiebreak), []) for tiebreak in order)

    lead = Lead(sheet, tournament.open_play) if tournament.open_play else None
    everyone = list(range(len(sheet.players)))
    if lead:
        groups = [list(level) for _, level in groupby(sorted(everyone, key=lead.key, reverse=True), lead.key)]
    else:
        groups = split_by(sheet.points, everyone)
    for restarts, run in groupby(steps, lambda step: step.tiebreak.family.restarts):
        if restarts:
            groups = _refine_again(groups, list(run))
        else:
            for step in run:
                groups = step.refine(groups)

    columns = zip(sheet.outcomes_by_round, sheet.unplayed, strict=True)
    provisional = any(not PENDING.isdisjoint(map(column.__getitem__, players)) for column, players in columns)
    caveats = (
        _needs_teams(sheet, tiebreak) or (tiebreak.family.caveat and tiebreak.family.caveat(sheet))
        for tiebreak in order
    )
    warnings = tuple(dict.fromkeys(filter(None, (*missing_numbers(sheet), *caveats))))
    return Standings(_rows(sheet, steps, groups), order, provisional, warnings, sheet, steps, lead)


def _criterion(sheet: Sheet, tiebreak: Tiebreak) -> Criterion:
    if unsuited := _needs_teams(sheet, tiebreak):
        return without_values(sheet, tiebreak, unsuited)
    sheet, family = sheet.scored_by(tiebreak.score), tiebreak.family
    if family.on_game_points and sheet.score is Primary.GAME_POINTS:
        return family.on_game_points(sheet, tiebreak)
    return family.criterion(sheet, tiebreak)


def _needs_teams(sheet: Sheet, tiebreak: Tiebreak) -> str | None:
    if sheet.teams or not tiebreak.teams_only:
        return None
    return say("{code} is for teams, and this event has none, so it separates nobody.", code=tiebreak.code)


def _rows(sheet: Sheet, steps: Sequence[Step], groups: list[Group]) -> tuple[Row, ...]:
    codes = dict.fromkeys(step.tiebreak.code for step in steps)
    values: list[dict[str, Fraction | None]] = [codes.copy() for _ in sheet.players]
    marks: list[frozenset[str]] = [frozenset()] * len(sheet.players)
    for step in reversed(steps):  # a code listed twice shows the first value it had
        code = step.tiebreak.code
        for shown, value in zip(values, step.criterion.values(), strict=True):
            if value is not None:
                shown[code] = value
        for index, words in step.criterion.marks().items():
            marks[index] = marks[index].union(words)

    rows: list[Row] = []
    points = {units: Fraction(units, sheet.scale) for units in set(sheet.points)}
    rounds = sheet.games_had if sheet.tournament.open_play else _rounds_taken_part(sheet)
    for group in groups:
        rank, shared = len(rows) + 1, len(group) > 1
        for index in group:
            player, score, shown = sheet.players[index], points[sheet.points[index]], values[index]
            row = Row(rank, shared, player.number, player.name, score, shown, rounds[index], marks[index])
            rows.append(row)
    return tuple(rows)


def _refine_again(groups: list[Group], run: list[Step]) -> list[Group]:
    """Whenever a key leaves a smaller group, that group starts again from the first key."""
    settled, waiting = [], groups[::-1]
    while waiting:
        group = waiting.pop()
        if len(group) == 1:
            settled.append(group)
            continue
        for step in run:
            if len(parts := step.refine([group])) > 1:
                waiting += reversed(parts)
                break
        else:
            settled.append(group)
    return settled


def _rounds_taken_part(sheet: Sheet) -> list[int]:
    counts, pairing_bye = [sheet.rounds] * len(sheet.players), Outcome.PAIRING_BYE
    columns = zip(sheet.opponents_by_round, sheet.outcomes_by_round, sheet.unplayed, strict=True)
    for opponents, outcomes, players in columns:
        for player in players:
            if outcomes[player] in PENDING or (
                opponents[player] == NOBODY and outcomes[player] is not pairing_bye
            ):
                counts[player] -= 1
    return counts
