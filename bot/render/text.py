"""People's words made safe to show, and text made to fit."""

import re
import unicodedata
from collections.abc import Iterable

from wcwidth import wcswidth

from core import limits
from core.typed import is_link, tidy_evidence

LEFT_TO_RIGHT = "\u200e"
_BREAK = "\u200b"
_MARKDOWN = re.compile(r"[\\*_~`|\[\]<>]|^[#\-+]|(?<=^\d)\.(?= )", re.MULTILINE)
_PINGS = re.compile(r"@(?=everyone|here|[!&]?\d)|(?<![\w/])/(?=[a-z])")  # and what would become a command
# Discord links its own addresses without a scheme too. Other dots stay, as people copy names like jo.doe.
_LINKS = re.compile(
    r":(?=//)|\.(?=[a-z][\w.:-]{1,64}[/\\])|(?:www|discord|discordapp)\.(?=[a-z])", re.IGNORECASE
)


def unlinked(text: str) -> str:
    """Break the links in text where no markdown is read, such as a thread's name. It looks the same."""
    return _LINKS.sub(rf"\g<0>{_BREAK}", text)


def escape(text: str) -> str:
    """No formatting, mention or link comes of it."""
    return _MARKDOWN.sub(r"\\\g<0>", _PINGS.sub(rf"\g<0>{_BREAK}", unlinked(text)))


def told(text: str) -> str:
    """A plain sentence from core, which may quote people, and names no command."""
    # An underscore inside a word closes no emphasis, so settings' names can stay as they are typed.
    return clip(re.sub(r"(?<=[a-z])\\_(?=[a-z])", "_", escape(text)), 2000)


def prose(text: str) -> str:
    """One whose own commands can be tapped, though not those that it quotes."""
    return re.sub(rf"(“.*?”)|(?<!\S)(/){_BREAK}", lambda found: found[1] or found[2], told(text))


def reads_backwards(text: str) -> bool:
    return not text.isascii() and any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)


def when(moment: int, style: str = "F") -> str:
    """Discord shows it in each reader's own time zone, except in a code block, a title or a footer."""
    return f"<t:{moment}:{style}>"


def linked(text: str) -> str:
    """Its addresses stay links, in brackets so that they do not unfurl, and its other words stay text."""
    shown = ""
    for word in text.split():
        piece = f" <{word}>" if is_link(word) else f" {clip(escape(word), 100)}"
        if shown and length_of(shown + piece) > limits.NOTE_LENGTH:
            return f"{shown} …".strip()
        shown += piece
    return shown.strip()


def own_words(text: str | None) -> str:
    """An organiser's text, whole: its addresses are links, and nothing else in it does anything."""
    return re.sub(r"\S+", lambda word: _own_word(word[0]), text or "")


def _own_word(word: str) -> str:
    parts = (tidy_evidence(word) or "").split()
    if not any(map(is_link, parts)):
        return escape(word)
    return "".join(f"<{part}>" if is_link(part) else escape(part) for part in parts)


def capital(words: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return words[:1].upper() + words[1:]


def code_block(lines: Iterable[str]) -> str:
    # A backtick cannot be escaped inside a block, so it becomes its look-alike.
    return "```\n" + unlinked("\n".join(lines)).replace("`", "ˋ") + "\n```"


def width(text: str) -> int:
    return len(text) if text.isascii() else max(wcswidth(text), len(text))


def shorten_name(label: str, columns: int) -> str:
    """A number at its end is kept, as it may be all that tells two players apart."""
    numbered = re.fullmatch(r"(.+)( [0-9]{1,5}| \([0-9]{1,5}\))", label)
    if numbered and (room := columns - len(numbered[2])) >= 3:
        return shorten(numbered[1], room) + numbered[2]
    return shorten(label, columns)


def shorten(text: str, columns: int) -> str:
    """Cut the text to that many columns of a fixed-width font."""
    if width(text) <= columns:
        return text
    kept = text[: columns - 1]
    while width(kept) >= columns:
        kept = kept[:-1]
    return kept.rstrip() + "…"


def length_of(text: str) -> int:
    """The length as Discord's limits count it, with an emoji as two."""
    return len(text.encode("utf-16-le")) // 2


def clip(text: str, length: int) -> str:
    """Cut the text to that `length_of`."""
    units = text.encode("utf-16-le")
    if len(units) <= 2 * length:
        return text
    return units[: 2 * (length - 1)].decode("utf-16-le", "ignore").rstrip("\\") + "…"
