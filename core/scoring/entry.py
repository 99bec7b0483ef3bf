"""Tie-breaks that no result changes: the start number and the drawing of lots."""

from bisect import bisect_left

from core.language import Saying, say
from core.scoring.column import Column
from core.scoring.sheet import Sheet
from core.scoring.tiebreak import Family, Tiebreak


def _pairing_number(sheet: Sheet, tiebreak: Tiebreak) -> Column:
    if tiebreak.lowest_first:
        how = say("It is the start number, and the lowest ranks first.")
    else:
        how = say("It is the start number, and the highest ranks first.")
    return Column(sheet, tiebreak, [player.number for player in sheet.players], how)


def _lot(sheet: Sheet, tiebreak: Tiebreak) -> Column:
    lots = [player.lot for player in sheet.players]
    drawn = sorted(lot for lot in lots if lot is not None)
    places = [None if lot is None else bisect_left(drawn, lot) + 1 for lot in lots]
    if sheet.teams:
        how = say("Each team drew a random number, once. It puts all teams in order, and 1st is best.")
    else:
        how = say("Each player drew a random number, once. It puts all players in order, and 1st is best.")
    if not drawn:
        how = _needs_lots(sheet) or how
    return Column(sheet, tiebreak, places, how)


def _needs_lots(sheet: Sheet) -> str | None:
    missing = sum(player.lot is None for player in sheet.players)
    if not missing:
        return None
    if missing < len(sheet.players):
        if sheet.teams:
            return say(
                "LOT has no recorded lot for {count} of the teams, so it ranks them last.", count=missing
            )
        return say(
            "LOT has no recorded lot for {count} of the players, so it ranks them last.", count=missing
        )
    return say("LOT separates nobody, since no drawing of lots is recorded. Draw by hand, or use TPN.")


FAMILIES = (
    Family(
        code="TPN",
        name=Saying("Pairing number", "a tie-break"),
        meaning=Saying("the start number"),
        criterion=_pairing_number,
        aliases=("tournament pairing number", "start number", "seed"),
        modifiers=("R",),
        lowest_first=True,
    ),
    Family(
        code="LOT",
        name=Saying("Drawing of lots", "a tie-break"),
        meaning=Saying("place in a random draw that was made once"),
        criterion=_lot,
        aliases=("lots", "drawing lots", "random", "random draw", "coin toss", "coin flip", "toss"),
        lowest_first=True,
        place=True,
        caveat=_needs_lots,
    ),
)
