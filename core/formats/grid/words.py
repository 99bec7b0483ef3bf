"""A grid typed with only spaces between its cells, where a name may be several words."""

import re
from collections import Counter

from msgspec.structs import replace

from core.formats.grid.columns import MOST_BESIDE, Row, is_players_column
from core.formats.grid.values import is_result
from core.formats.marks import DIAGONAL, OUTCOMES, is_mark, mark, read_score
from core.typed import one_line

_PLACE = re.compile(r"[=#]?\d{1,2}(?:[-–]\d{1,2})?(?:[.)=]|st|nd|rd|th)?")


def from_words(rows: list[list[str]], header: list[str]) -> list[Row]:
    size = len(rows)
    if all(len(row) > size + 1 and _PLACE.fullmatch(row[0]) and not is_mark(row[1]) for row in rows):
        rows = [row[1:] for row in rows]
    extra = _words_after_results(rows, header)
    totals = [row[-extra] if extra else "" for row in rows]
    rows = [row[: len(row) - extra] for row in rows]
    # If every row has a result to spare, a row is missing: they are not all called “Ann 1” and “Bob 0”.
    surplus = all(len(row) > size + 1 and _is_word_result(row[-size - 1]) for row in rows)
    found = []
    for words in rows:
        start = max(1, len(words) - size)
        while start > 1 and _is_word_result(words[start - 1]) and (surplus or not words[start - 1].isalnum()):
            start -= 1
        while start < len(words) and words[start][0].isalpha() and not _is_word_result(words[start]):
            start += 1
        found.append(Row(one_line(" ".join(words[:start])), words[start:]))
    found = _with_ratings(_without_stray_results(found))
    return [replace(row, total=total) for row, total in zip(found, totals, strict=True)]


def _with_ratings(rows: list[Row]) -> list[Row]:
    """“Ann 1850” and “Bob 1500” have ratings, but “Room 101” and “Room 102” are names."""
    rated = [found for row in rows if (found := re.fullmatch(r"(.+) \(?([0-9]{3,4})\)?", row.name))]
    if len({found[1] for found in rated}) < len(rows):
        return rows
    return [
        replace(row, name=match[1], rating=int(match[2]) or None)
        for row, match in zip(rows, rated, strict=True)
    ]


def _is_word_result(word: str) -> bool:
    return is_mark(word) or bool(read_score(word)) or (len(word) == 2 and is_result(word))


def _words_after_results(rows: list[list[str]], header: list[str]) -> int:
    size = len(rows)
    for extra in range(min(MOST_BESIDE, min(map(len, rows), default=0) - size)):
        ends = [row[-size - extra :] for row in rows]
        if all(mark(row[index]) in DIAGONAL for index, row in enumerate(ends)):
            heading = header[-extra] if 0 < extra <= len(header) else ""
            return 0 if is_players_column([["", *row] for row in ends], size + 1, heading) else extra
    return 0


def _without_stray_results(rows: list[Row]) -> list[Row]:
    """“Bob 1” has a result too many, unless a colon ends the name or there is a “Bob 2”."""
    stems = Counter(row.name.rpartition(" ")[0] for row in rows)
    lettered = any(mark(cell) in ("w", "d", "l") for row in rows for cell in row.results)
    found = []
    for row in rows:
        stem, _, last = row.name.rpartition(" ")
        stray = stem and stems[stem] == 1 and mark(last) in OUTCOMES and (lettered or not last.isalpha())
        found.append(Row(stem, [last, *row.results]) if stray else Row(row.name.rstrip(",:"), row.results))
    return found
