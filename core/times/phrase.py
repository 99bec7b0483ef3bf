"""Typed text, read by taking known parts out of it. What is left over was not understood."""

import re

from core.errors import Refusal
from core.language import say
from core.times.dialects import dialect
from core.times.rewriting import Topic, in_english
from core.typed import folded, without_accents

LONGEST = 100
_FILLERS = frozenset(("at", "on", "the", "of", "in", "this", "coming", "-", "@"))
# Only words that leave the time as it is: "not", "after" and "before" must stay to be refused.
_SMALL_TALK = (
    r"(?:how|what) about|(?:i|we) can (?:do|play)|can (?:you|u|we) (?:do|play)|let['’]?s (?:do|play|say)"
    r"|(?:i['’]?m |i am )?(?:free|available)|works?(?: for (?:me|you|u))?|does|maybe|either|any ?time"
    r"|around|about|approx|sharp|please|pls|ok|okay"
)
_SMALL_TALK_ALONE = rf"(?<!\S)(?:{_SMALL_TALK})(?![^ ,])"
_REWRITES = (
    (r"[`*~!?]|[.!? ]+$", " "),
    (r"\b(hours?) and a half\b", r"\1 30 min"),
    (r"\bhalf past (\d\d?)(?![\d:.])", r"\1:30"),
    (r"\b(?:a )?quarter past (\d\d?)(?![\d:.])", r"\1:15"),
    (r"(?<!\S)(\d\d?) (30|45) ?([ap]m)\b", r"\1:\2\3"),
    (r"(\d{4}-\d\d-\d\d)t(\d\d:\d\d(?::00)?)(?:\.0+)?(?=[+-])", r"\1 \2 utc"),
    (r"(\d{4}-\d\d-\d\d)t(\d\d:\d\d(?::00)?)(?:\.0+)?", r"\1 \2"),
    (r"\b(\d\d?)-(\d\d?)-(\d{4})\b", r"\1/\2/\3"),
    (rf"{_SMALL_TALK_ALONE}|(?<=[\dm])[ -]?ish\b", " "),
    # Words that were typed with no space between them.
    (r"\b(\d+(?: ?[ap]m)?)(?!st\b)(utc|gmt|z|msk|[a-z]{1,3}t)\b", r"\1 \2"),
    (r"(?<=[\dm])(?=\+\d)|(?<=[a-z])(?=@)", " "),
    (r"\b(mon|tue|wed|thu|fri|sat|sun|[a-z]+day)(?=\d)", r"\1 "),
)


def tidied(text: str, longest: int = LONGEST) -> str:
    if len(text) > longest:
        raise Refusal(say("That is too long to read. Keep it to {most} characters.", most=longest))
    return re.sub("[−–—‐]", "-", folded(text))


def plain(text: str, longest: int = LONGEST, topic: Topic = Topic.MOMENT) -> str:
    """Tidied, in English, without small talk, and with one spelling for what has several."""
    text = tidied(text, longest)
    if own := dialect():
        # Small talk goes first, as the "do" of "I can do" is a German Thursday.
        text = in_english(re.sub(_SMALL_TALK_ALONE, " ", re.sub("[`*~!?]", " ", text)), own, topic)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text, flags=re.ASCII)
    return " ".join(text.split())


class Phrase:
    def __init__(self, text: str) -> None:
        """The text must be `plain`."""
        self._text = " ".join(re.sub(r"[,()]", " ", text).split())

    def find(self, pattern: str) -> re.Match[str] | None:
        """The first run of whole words that fits."""
        return re.search(rf"(?<![^ @])(?:{pattern})(?!\S)", self._text, re.ASCII)

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := self.find(pattern):
            # Line breaks keep the words on either side in their places, and from being read as neighbours.
            self._text = self._text[: found.start()] + "\n" * len(found[0]) + self._text[found.end() :]
        return found

    def before(self, position: int) -> str:
        return self._text[:position]

    def rest(self) -> str:
        return " ".join(word for word in self._text.split() if word not in _FILLERS)


def name_key(text: str) -> str:
    """The same for São Paulo, sao_paulo and Sao Paulo time."""
    bare = re.sub("[.'’]", "", without_accents(tidied(text)))
    return re.sub(r"_|-(?![0-9])", " ", bare).replace(" & ", " and ").removesuffix(" time")
