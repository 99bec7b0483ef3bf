"""People's words, without the Discord IDs that they may have typed into them."""

import re

from msgspec.structs import replace

from core.language import Saying
from core.league.rules import decklists
from core.league.state import League

_STAND_INS: dict[str, Saying | str] = {
    r"<@!?\d+>": Saying("@member", "in place of a mention"),
    r"<@&\d+>": Saying("@role", "in place of a mention"),
    r"<#\d+>": Saying("#channel", "in place of a mention"),
    r"<a?(:\w+:)\d+>": r"\1",
    r"<(/[^:<>]+):\d+>": r"\1",
    r"https?://\S*\d{17}\S*": Saying("[link removed]"),
    r"\d{17,}": "…",
}


def public(text: str | None) -> str:
    text = text or ""
    if re.search(r"<|\d{17}", text):  # most texts need none of the passes
        for pattern, stand_in in _STAND_INS.items():
            text = re.sub(pattern, str(stand_in), text)
    return text


def public_decklist(league: League, entry: int) -> str:
    return public(league.player(entry).decklist) if decklists.are_public(league) else ""


def with_public_names(league: League) -> League:
    """Names reach the page inside sentences too, so they are put right before anything is made of them."""
    people = {
        person.number: replace(person, name=name)
        for person in league.people.values()
        if (name := public(person.name)) != person.name
    }
    return replace(league, people=league.people | people) if people else league
