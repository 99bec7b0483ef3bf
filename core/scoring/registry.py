"""Every tie-break Roundkeeper knows, and lists of them as people type them."""

import re
from collections.abc import Iterator

from core import limits
from core.errors import Refusal
from core.scoring import cards, encounter, entry, games, head_to_head, opponents, ratings, record
from core.scoring.tiebreak import Family, Tiebreak
from core.tournament import Format

FAMILIES = (
    *opponents.FAMILIES,
    *record.FAMILIES,
    *encounter.FAMILIES,
    *ratings.FAMILIES,
    *entry.FAMILIES,
    *head_to_head.FAMILIES,
    *games.FAMILIES,
    *cards.FAMILIES,
)
USUAL_TIEBREAKS = {Format.SWISS: ("BH", "SB", "WIN"), Format.ROUND_ROBIN: ("DE", "SB", "WIN")}


def _plain(text: str) -> str:
    """Capitals, with one space after each word or number: bh-c1 and BH/C1 both give "BH C 1 "."""
    # Only after Koya's L is a dash a minus sign. Apostrophes come in many shapes, or not at all.
    signed = re.sub(r"(?<![^\W\d_])(L|LIMIT)\s*[–-](?=\s*[0-9])", r"\1−", re.sub("['’]", "", text.upper()))
    return "".join(f"{word} " for word in re.findall(r"[^\W\d_]+|[0-9]+|[^\s/_()–-]", signed))


_SPELLINGS = {
    _plain(spelling): family
    for family in FAMILIES
    for spelling in (family.code, family.name, *family.aliases)
}
_NAME = "|".join(map(re.escape, sorted(_SPELLINGS, key=len, reverse=True)))
_MODIFIER = (
    r"(?:(C|CUT|M|MEDIAN) (?:([0-9]{1,4}) )?|(L|LIMIT) ([+−] [0-9]{1,4}) "
    r"|(P|WITH FORFEITS|F|FORE(?! BUCHHOLZ)|R|REVERSED?) )"
)
_TIEBREAK = re.compile(rf"(?P<before>MEDIAN )?(?P<name>{_NAME})(?P<after>(?:{_MODIFIER})*)")
# Points always come first, so saying so changes nothing.
_POINTS = re.compile(r"\A(?:PTS|POINTS|NONE) ")


def parse_tiebreaks(text: str) -> tuple[Tiebreak, ...]:
    """Read "BH/C1,SB", "bh-c1 sb" or "Buchholz cut 1, Sonneborn-Berger". "none" leaves points alone."""
    if len(text) > limits.NOTE_LENGTH:
        raise Refusal(f"A list of tie-breaks can be {limits.NOTE_LENGTH} characters long at most.")
    tiebreaks: list[Tiebreak] = []
    for position, item in enumerate(re.split(r"[,;>\n]", text)):
        words = _plain(item) if position else _POINTS.sub("", _plain(item))
        for tiebreak in _read(words, item.strip()[:40]):
            if tiebreak.family.repeatable or tiebreak not in tiebreaks:
                tiebreaks.append(tiebreak)
    return tuple(tiebreaks)


def _read(words: str, typed: str) -> Iterator[Tiebreak]:
    while words:
        found = _TIEBREAK.match(words)
        if not found:
            raise Refusal(f"“{typed}” is not a tie-break that Roundkeeper knows. {_suggestion(words)}")
        yield _modified(_SPELLINGS[found["name"]], (found["before"] or "") + found["after"], typed)
        words = words[found.end() :]


def _modified(family: Family, modifiers: str, typed: str) -> Tiebreak:
    given = [
        ((cut or limit or flag)[0].replace("W", "P"), int(count or shift.replace("− ", "-").lstrip("+") or 1))
        for cut, count, limit, shift, flag in re.findall(_MODIFIER, modifiers)
    ]
    counts = dict(given)
    for letter, count in given:
        if letter not in family.modifiers:
            raise Refusal(f"“{typed}”: {family.code} does not take /{letter}. Leave it off.")
        if letter != "L" and not 1 <= count <= limits.ROUNDS:
            raise Refusal(f"“{typed}”: cut from 1 to {limits.ROUNDS} rounds, like {family.code}/{letter}1.")
    if len(counts) < len(given) or {"C", "M"} <= counts.keys():
        raise Refusal(f"“{typed}” has modifiers that clash. Give each once, and a cut or a median, not both.")
    cut, median, limit = (counts.get(letter, 0) for letter in "CML")
    return Tiebreak(family, cut, median, "P" in counts, limit, "F" in counts, "R" in counts)


def _suggestion(words: str) -> str:
    from difflib import get_close_matches

    if re.match(r"(L|LIMIT) ", words):
        return "A limit moves up or down by half points, like KS/L+1 or KS/L-2."
    guesses = (words, words.split()[0] + " ")
    close = [_SPELLINGS[near] for guess in guesses for near in get_close_matches(guess, _SPELLINGS)]
    if not close:
        codes = ", ".join(family.code for family in FAMILIES)
        return f"Choose from {codes}. Modifiers are written like BH/C1 and KS/L+1."
    nearest = list(dict.fromkeys(close))[:4]
    return f"Nearest: {', '.join(f'{family.code} ({family.name})' for family in nearest)}."
