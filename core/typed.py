"""Tidying what people type into options and forms."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from typing import Literal

from core import limits
from core.errors import Refusal
from core.language import say, spoken

# Emoji sequences and several scripts need these two; other invisible characters only disguise text.
_JOINERS = "\u200c\u200d"
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
# Without the brackets and the punctuation of the sentence around it.
_ADDRESS = re.compile(
    r"(?<![\w./@-])(https?://|(?=www\.|(?:[a-z0-9-]{1,63}\.){1,8}[a-z]{2,24}(?::[0-9]+)?/))"
    r"([^\s<>`\"()]*[^\s<>`\"().,;:!?])",
    re.IGNORECASE,
)


def one_line(text: str) -> str:
    """Take out line breaks, control characters and direction marks."""
    spaced = unicodedata.normalize("NFC", " ".join(text.split()))
    if spaced.isprintable() and not any(blank in spaced for blank in _BLANK_LETTERS):
        return spaced  # as nearly all text is, so a large file need not be read letter by letter
    visible = (
        character
        for character in spaced
        if character in _JOINERS
        or (unicodedata.category(character) not in ("Cc", "Cf", "Cs") and character not in _BLANK_LETTERS)
    )
    return " ".join("".join(visible).split()).strip(_JOINERS + " ")


def parse_name(text: str) -> str:
    name = one_line(text)
    if not name:
        raise Refusal(say("A name needs at least one visible character."))
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(
            say(
                "A name can have {most} characters; that one has {count}.",
                most=limits.NAME_LENGTH,
                count=len(name),
            )
        )
    return name


def parse_whole(text: str, least: int, most: int) -> int:
    digits = unicodedata.normalize("NFKC", text).strip()
    if not re.fullmatch(r"[0-9]{1,9}", digits) or not least <= int(digits) <= most:
        raise Refusal(
            say(
                "Give a whole number from {least} to {most}, not {text}.",
                least=least,
                most=most,
                text=quoted(text),
            )
        )
    return int(digits)


def folded(text: str) -> str:
    """The form in which two names or words count as the same."""
    return unicodedata.normalize("NFKC", one_line(text)).casefold()


def without_accents(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))


def bare(text: str) -> str:
    """The form in which our own words are known again, however carelessly they are typed back."""
    return " ".join(re.sub(r"['’.,_-]", " ", without_accents(folded(text))).split())


def quoted(text: str) -> str:
    line = one_line(text)
    return f"“{line if len(line) <= limits.NAME_LENGTH else line[: limits.NAME_LENGTH] + '…'}”"


def listed(words: Iterable[str], last: Literal["and", "or"] = "and", most: int = 10) -> str:
    """A, B and C."""
    items = list(words)
    if len(items) > most:
        items[most:] = [say("{count} more", "the last item of a list", count=len(items) - most)]
    return spoken().listed(items, last)


def did_you_mean(text: str, known: Iterable[str]) -> str:
    """A sentence to append to a refusal, or nothing."""
    by_folded = {word.casefold(): word for word in known}
    typed = folded(text)[: limits.NAME_LENGTH]
    near = (
        difflib.get_close_matches(typed, by_folded)
        or [name for name in by_folded if typed in name.split()][:3]
    )
    return (
        " " + say("Did you mean {names}?", names=listed(map(by_folded.__getitem__, near), "or"))
        if near
        else ""
    )


def is_link(word: str) -> bool:
    return bool(re.fullmatch(r"https?://[^\s<>`\"]{3,}", word, re.IGNORECASE))


def tidy_evidence(text: str | None) -> str | None:
    """Addresses become words of their own, with the https:// that people leave out. Other words stay."""
    spaced = _ADDRESS.sub(lambda found: f" {found[1] or 'https://'}{found[2]} ", one_line(text or ""))
    whole = " ".join(word for word in spaced.split() if word not in "<>")
    if len(whole) > limits.NOTE_LENGTH:  # between words, as half an address leads nowhere
        whole = (
            whole[: limits.NOTE_LENGTH - 1].rpartition(" ")[0]
            or whole.removeprefix("https://")[: limits.NOTE_LENGTH - 2]
        )
        whole += " …"
    return whole or None
