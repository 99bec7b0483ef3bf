"""Standings: points first, then each tie-break in turn on whoever is still level (article 4)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import overload

from msgspec import Struct

from core.scoring.registry import USUAL_TIEBREAKS, parse_tiebreaks
from core.scoring.sheet import NOBODY, PENDING, Sheet
from core.scoring.tiebreak import Criterion, Group, Tally, Tiebreak
from core.tournament import Outcome, Tournament


class Row(Struct, frozen=True):
    rank: int
    shared: bool  # someone else has this rank too
    number: int
    name: str
    points: Fraction
    values: dict[str, Fraction | None]  # by tie-break code
    rounds: int  # those with a decided game, forfeits included, or the pairing bye


@dataclass(frozen=True)
class Standings(Sequence[Row]):
    """Best first. Those who share a rank are in order of start number."""

    rows: tuple[Row, ...]
    tiebreaks: tuple[Tiebreak, ...]
    provisional: bool  # some games are still open
    warnings: tuple[str, ...]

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
    order = parse_tiebreaks(",".join(USUAL_TIEBREAKS[tournament.format] if tiebreaks is None else tiebreaks))
    sheet = Sheet(tournament)

    points = Tally(sheet.taken, sheet.scale)
    groups = points.split(list(range(len(sheet.players))))
    values: list[dict[str, Fraction | None]] = [{} for _ in sheet.players]
    for tiebreak in order:
        criterion, code = tiebreak.family.criterion(sheet, tiebreak), tiebreak.code
        groups = _refine(groups, criterion)
        for shown, value in zip(values, criterion.values(), strict=True):
            if shown.get(code) is None:  # a code listed twice shows the first value it had
                shown[code] = value

    rows: list[Row] = []
    scores, rounds = points.values(), _rounds_taken_part(sheet)
    for group in groups:
        rank, shared = len(rows) + 1, len(group) > 1
        for index in group:
            player = sheet.players[index]
            rows.append(
                Row(rank, shared, player.number, player.name, scores[index], values[index], rounds[index])
            )

    provisional = any(not PENDING.isdisjoint(sheet.outcomes[player]) for player in sheet.unplayed)
    caveats = (tiebreak.family.caveat(sheet) for tiebreak in order if tiebreak.family.caveat)
    return Standings(tuple(rows), order, provisional, tuple(dict.fromkeys(filter(None, caveats))))


def _refine(groups: list[Group], criterion: Criterion) -> list[Group]:
    refined = []
    for group in groups:
        if len(group) == 1:
            refined.append(group)
        else:
            refined += criterion.split(group)
    return refined


def _rounds_taken_part(sheet: Sheet) -> list[int]:
    counts = [sheet.rounds] * len(sheet.players)
    for player, rounds in sheet.unplayed.items():
        for round_ in rounds:
            outcome, alone = sheet.outcomes[player][round_], sheet.opponents[player][round_] == NOBODY
            if outcome in PENDING or (alone and outcome is not Outcome.PAIRING_BYE):
                counts[player] -= 1
    return counts
