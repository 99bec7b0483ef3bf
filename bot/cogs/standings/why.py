"""/why: the working behind a rank."""

from msgspec.structs import replace

from bot.cogs.rulings import cards as ruling_cards
from bot.render.explanation import PAGE, blocks
from bot.render.message import Message, action, card
from bot.render.paging import Page, fitted, pack
from bot.render.text import escape
from core.errors import Refusal
from core.league.crosstable import Crosstable
from core.league.state import League
from core.scoring import explain

_BEFORE_THE_CUT = "This is the table before the cut. The knockout outranks it in the final placing."


def why(league: League, entry: int, versus: int, page: int) -> Message:
    table = Crosstable(league)
    for asked in filter(None, (entry, versus)):
        if asked not in table.numbers:
            raise Refusal(f"{league.name(asked)} has no games in the table, and so no rank.")
    if entry == versus:
        raise Refusal("Pick two different players to compare.")
    answer, *working = explain(table.standings, table.numbers[entry], table.numbers.get(versus))
    shown = Page(pack(blocks((replace(answer, title=""), *working)), PAGE), page, 1)
    embed = card(escape(answer.title), *shown.items[0], footer=shown.label)
    lead = _BEFORE_THE_CUT if league.stage.has_bracket else ""
    adjustments = [f"Points {ruling_cards.adjusted(league, it)}" for it in table.adjustments(entry)]
    return Message(
        f"{lead}\n{fitted(adjustments, 1500)}".strip(),
        embed,
        rows=[shown.buttons(lambda to: action("why", league.id, entry, versus, to))],
    )
