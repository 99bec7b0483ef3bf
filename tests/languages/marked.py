"""A made-up language: English in Armenian letters, so that whatever is not translated stands out."""

import re
from functools import cache
from string import ascii_letters

from core.language import Language
from tests.languages.messages import texts

_LETTERS = "".join(map(chr, range(0x561, 0x561 + 26)))
_MARK = str.maketrans(ascii_letters, _LETTERS + _LETTERS.upper())
UNMARK = str.maketrans(_LETTERS + _LETTERS.upper(), ascii_letters)
_COMMAND = r"/(?:(?:mod|league|round|team|calc) )?[a-z]+"
_KEPT = re.compile(rf"(\{{\w+\}}|`[^`]*`|(?<!\w){_COMMAND}|\bvs\b)")
_NOT_WORDS = re.compile(
    rf"<[^<>]*>|https?:\S+|(?<!`)`[^`\n]+`(?!`)|/\u200b?{_COMMAND[1:]}|[a-z]+(?:\\?_[a-z]+)+"
)


class Marked(Language):
    """Under a real language's code, which gives it days, lists and numbers."""

    def translate(self, text, sense=""):
        return "".join(it if at % 2 else it.translate(_MARK) for at, it in enumerate(_KEPT.split(text)))

    def translate_for(self, count, one, many):
        return self.translate(one if count == 1 else many)


@cache
def _english():
    said = " ".join(re.sub(r"\{\w+\}", "", form) for it in texts().values() for form in it.english)
    return {*re.findall(r"[a-z]{2,}", said.lower())} - {"vs"}


def unmarked(text):
    """The English words in it. Codes, which are in capitals, are the same in every language."""
    words = re.findall(r"(?<![^\W\d])[A-Za-z][a-z]+(?![^\W\d])", _NOT_WORDS.sub(" ", text))
    return {it.lower() for it in words} & _english()


def shown_in(body):
    """Every text of a request that somebody would read. A form's default is as it would be typed."""
    if isinstance(body, dict):
        for key, value in body.items():
            if key in ("content", "title", "description", "text", "label", "placeholder", "name"):
                yield from [value] if isinstance(value, str) else ()
            yield from shown_in(value)
    elif isinstance(body, list):
        for item in body:
            yield from shown_in(item)
