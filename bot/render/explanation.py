"""The working behind a rank or a calculation, in pieces that fit a page."""

from collections.abc import Iterator

from bot.render.message import File, Message, card
from bot.render.paging import SCREEN, pack, screenfuls
from bot.render.table import annotated
from bot.render.text import code_block, escape, prose
from core.language import say
from core.scoring import Explanation
from core.scoring.working import Section

PAGE = 3800


def _words(section: Section) -> list[str]:
    return [f"\n**{prose(section.title)}**" if section.title else "", *map(prose, section.lines)]


def _table(section: Section) -> list[str]:
    table = section.table
    return annotated(table.heads, table.rows, table.names) if table else []


def _blocks(sections: Explanation) -> Iterator[str]:
    """Pieces that each fit a page. A section is one piece, unless it is too long for that."""
    for section in sections:
        pieces = _words(section)
        if section.table:
            pieces += map(code_block, pack(_table(section), PAGE - 10))
        yield from map("\n".join, pack(pieces, PAGE))


def screens(sections: Explanation) -> list[list[str]]:
    """Lay the working out in pages that each fit a phone.

    A section stays on one, unless it is too long for that.
    """
    parts: list[str] = []
    for section in sections:
        pieces = _words(section)
        if section.table:
            pieces += map(code_block, screenfuls(_table(section), SCREEN - 2))
        parts += map("\n".join, screenfuls(pieces))
    return screenfuls(parts)


def whole(title: str, sections: Explanation) -> Message:
    """Put the working in one message. If it does not fit, all of it is attached as text."""
    first, *rest = pack(_blocks(sections), PAGE)
    if not rest:
        return Message(embed=card(escape(title), *first))
    embed = card(escape(title), *first, footer=say("The rest is in the attached file."))
    return Message(embed=embed, files=[File("working.txt", "\n".join(_plain(sections)).encode())])


def _plain(sections: Explanation) -> Iterator[str]:
    for section in sections:
        yield from (section.title, *section.lines, *_table(section), "")
