"""Tie-breaks that no result changes: the start number and the drawing of lots."""

from bisect import bisect_left

from core.language import say
from core.scoring.column import Column
from core.scoring.sheet import Sheet
from core.scoring.tiebreak import Family, Tiebreak


def _pairing_number(sheet: Sheet, tiebreak: Tiebreak) -> Column:
    how = f"It is the start number, and the {'lowest' if tiebreak.lowest_first else 'highest'} ranks first."
    return Column(sheet, tiebreak, [player.number for player in sheet.players], how)


def _lot(sheet: Sheet, tiebreak: Tiebreak) -> Column:
    lots = [player.lot for player in sheet.players]
    drawn = sorted(lot for lot in lots if lot is not None)
    places = [None if lot is None else bisect_left(drawn, lot) + 1 for lot in lots]
    how = (
        f"Each {sheet.side} drew a random number, once. It puts all {sheet.side}s in order, and 1st is best."
    )
    if not drawn:
        how = _needs_lots(sheet) or how
    return Column(sheet, tiebreak, places, how)


def _needs_lots(sheet: Sheet) -> str | None:
    missing = sum(player.lot is None for player in sheet.players)
    if not missing:
        return None
    if missing < len(sheet.players):
        return f"LOT has no recorded lot for {missing} of the {sheet.side}s, so it ranks them last."
    return say("LOT separates nobody, since no drawing of lots is recorded. Draw by hand, or use TPN.")


FAMILIES = (
    Family(
        code="TPN",
        name="Pairing number",
        meaning="the start number",
        criterion=_pairing_number,
        aliases=("tournament pairing number", "start number", "seed"),
        modifiers=("R",),
        lowest_first=True,
    ),
    Family(
        code="LOT",
        name="Drawing of lots",
        meaning="place in a random draw that was made once",
        criterion=_lot,
        aliases=("lots", "drawing lots", "random", "random draw", "coin toss", "coin flip", "toss"),
        lowest_first=True,
        place=True,
        caveat=_needs_lots,
    ),
)
