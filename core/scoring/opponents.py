"""Tie-breaks from the opponents' results (articles 8 and 9), and their cuts (14, 16.5)."""

from operator import mul

from core.scoring.sheet import Sheet
from core.scoring.tiebreak import Family, Tally, Tiebreak
from core.scoring.unplayed import Opposition, opposition


def _buchholz(sheet: Sheet, tiebreak: Tiebreak) -> Tally:
    faced = sheet.shared(opposition, tiebreak.forfeits)
    return Tally(faced.scores, sheet.scale, _cuts(faced, faced.scores, tiebreak))


def _sonneborn_berger(sheet: Sheet, tiebreak: Tiebreak) -> Tally:
    faced = sheet.shared(opposition, tiebreak.forfeits)
    terms = [list(map(mul, scores, taken)) for scores, taken in zip(faced.scores, sheet.taken, strict=True)]
    return Tally(terms, sheet.scale**2, _cuts(faced, terms, tiebreak))


def _cuts(faced: Opposition, terms: list[list[int]], tiebreak: Tiebreak) -> list[list[int]]:
    """The rounds that each player's sum leaves out."""
    lowest, highest = tiebreak.cut or tiebreak.median, tiebreak.median
    if not lowest:
        return []
    cuts = []
    for player, (scores, row) in enumerate(zip(faced.scores, terms, strict=True)):
        # Least significant first: the weakest opponent, and among equals the smallest term.
        rounds = sorted(range(len(row)), key=row.__getitem__)
        if row is not scores:
            rounds.sort(key=scores.__getitem__)
        for round_ in faced.blank.get(player, ()):
            rounds.remove(round_)
        if player in faced.voluntary:
            rounds = _voluntary_first(rounds, faced.voluntary[player], row, lowest)
        cuts.append(rounds[:lowest] + rounds[lowest:][-highest:] if highest else rounds[:lowest])
    return cuts


def _voluntary_first(rounds: list[int], voluntary: list[int], terms: list[int], count: int) -> list[int]:
    """Each cut takes the lowest voluntary unplayed round, unless the usual cut would take more (16.5)."""
    missed = sorted((round_ for round_ in rounds if round_ in voluntary), key=terms.__getitem__)
    cut: list[int] = []
    while missed and len(cut) < count:
        choice = max(missed[0], rounds[0], key=terms.__getitem__)
        cut.append(choice)
        rounds.remove(choice)
        if choice in missed:
            missed.remove(choice)
    return cut + rounds


def _swiss_only(sheet: Sheet) -> str | None:
    if sheet.swiss:
        return None
    return "Buchholz does not suit a round robin, where everyone has the same opponents. Use SB instead."


FAMILIES = (
    Family(
        code="BH",
        name="Buchholz",
        meaning="opponents' points added up",
        criterion=_buchholz,
        aliases=("Solkoff",),
        modifiers=("C", "M", "P"),
        caveat=_swiss_only,
    ),
    Family(
        code="SB",
        name="Sonneborn-Berger",
        meaning="opponents' points, weighted by the result against each",
        criterion=_sonneborn_berger,
        aliases=("Sonneborn", "Berger"),
        modifiers=("C", "M", "P"),
    ),
)
