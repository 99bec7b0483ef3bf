"""The working behind a rank or a calculation."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.render import players
from bot.render.message import File, Message, action, card
from bot.render.paging import Page, fitted, pack
from bot.render.table import annotated
from bot.render.text import code_block, escape, prose
from core.errors import Refusal
from core.league.crosstable import Crosstable
from core.league.state import League
from core.scoring import Explanation, explain

_BEFORE_THE_CUT = "This is the table before the cut. The knockout outranks it in the final placing."
_PAGE = 3800


def _blocks(sections: Explanation) -> Iterator[str]:
    """Pieces that each fit a page. A section is one piece, unless it is too long for that."""
    for section in sections:
        pieces = [f"\n**{prose(section.title)}**" if section.title else "", *map(prose, section.lines)]
        if table := section.table:
            pieces += map(code_block, pack(annotated(table.heads, table.rows, table.names), _PAGE - 10))
        yield from map("\n".join, pack(pieces, _PAGE))


def why(league: League, entry: int, versus: int, page: int) -> Message:
    table = Crosstable(league)
    for asked in filter(None, (entry, versus)):
        if asked not in table.numbers:
            raise Refusal(f"{league.name(asked)} has no games in the table, and so no rank.")
    if entry == versus:
        raise Refusal("Pick two different players to compare.")
    answer, *working = explain(table.standings, table.numbers[entry], table.numbers.get(versus))
    shown = Page(pack(_blocks((replace(answer, title=""), *working)), _PAGE), page, 1)
    embed = card(escape(answer.title), *shown.items[0], footer=shown.label)
    lead = _BEFORE_THE_CUT if league.cut else ""
    adjustments = [f"Points {players.adjusted(league, it)}" for it in table.adjustments(entry)]
    return Message(
        f"{lead}\n{fitted(adjustments, 1500)}".strip(),
        embed,
        rows=[shown.buttons(lambda to: action("why", league.id, entry, versus, to))],
    )


def whole(title: str, sections: Explanation) -> Message:
    """In one message. If it does not fit, all of it is attached as text."""
    first, *rest = pack(_blocks(sections), _PAGE)
    if not rest:
        return Message(embed=card(escape(title), *first))
    embed = card(escape(title), *first, footer="The rest is in the attached file.")
    return Message(embed=embed, files=[File("working.txt", "\n".join(_plain(sections)).encode())])


def _plain(sections: Explanation) -> Iterator[str]:
    for section in sections:
        yield from (section.title, *section.lines)
        if table := section.table:
            yield from annotated(table.heads, table.rows, table.names)
        yield ""
