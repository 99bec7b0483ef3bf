"""Games typed as lines of words, with only spaces between them."""

import re
from collections.abc import Iterator

from core.formats.cells import Cells, in_row
from core.formats.games.results import find_result, is_bye, is_two_sided, named_bye
from core.formats.games.rounds import Line, round_number, section
from core.formats.marks import is_mark, mark, read_score
from core.formats.spreadsheet import is_date

_VERSUS = frozenset({"-", "v", "v.", "vs", "vs."})
_KICK_OFF = re.compile(r"^[012]\d[.:][0-5]\d (?=\D)")
_AROUND_A_BYE = re.compile(
    r"(?:,| -| (?:has|gets|was \w+) an?) (?=(?:(?:half|zero|full)\S* (?:point )?)?bye$)"
)
_WORD = re.compile(r"\d+[-:]\d+ \(\d+[-:]\d+\)|\S+")  # a score keeps that at half-time
_SCORED = re.compile(r" (?:[\d½]+[-:][\d½]+|[+-]/[+-]|[01½] - [01½]$)")
_SAMPLE = 60


def first_sentence(cells: Cells) -> int | None:
    """Where the games start, if most lines are games."""
    sample, texts = [*map(_sentence, cells.rows[:_SAMPLE])], [*map(" ".join, cells.rows[:_SAMPLE])]
    start = next((at for at, line in enumerate(sample) if line), len(sample))
    if sample[start + 1 :] and [*(sample[start + 1] or ())] == ["round"] and not _SCORED.search(texts[start]):
        start += "second" in (sample[start] or ())  # a title with a dash in it
    games = [line for line in sample[start:] if line and "second" in line]
    sure = [
        line for line in games if line.get("versus") or line["result"].isalpha() or len(line["result"]) > 2
    ]
    dated = any(line and line.keys() & {"round", "date"} for line in sample)
    scored = len(games) > 1 and all(
        re.fullmatch(r"\d+[-:]\d+", line["result"])
        and line["first"][-1].isalpha()
        and line["second"][-1].isalpha()
        for line in games
    )
    if not (sure and (dated or scored)) or 2 * sum(map(bool, sample[start:])) <= len(sample[start:]):
        # Lines that each have one result are games too, though their names cannot be told apart.
        told = [at for at, text in enumerate(texts) if len(_SCORED.findall(text)) == 1]
        return told[0] if 2 * len(told) > len(sample) and not all(sample[at] for at in told) else None
    # A line above with a score in it is no title, but a game that must be refused.
    while start and _SCORED.search(" ".join(["", *cells.rows[start - 1]])):
        start -= 1
    return start


def sentences(cells: Cells, start: int) -> Iterator[Line]:
    has_sections = any(section([" ".join(words)]) for words in cells.rows[: start + 1])
    for number, words in cells.numbered(start):
        is_a_board = has_sections and words[1:] and re.fullmatch(r"\d+[.)]", words[0])
        if not (line := _sentence(words[bool(is_a_board) :])):
            raise in_row(
                number,
                "there is no telling which words are the two names and the result. "
                "Write it like “1 Ann Lee - Bob 1-0”, or put commas between the cells.",
            )
        yield number, line


def _sentence(row: list[str]) -> dict[str, str] | None:
    """“1 Ann Bob 1-0”, “1 Ann Lee - Bob 1-0”, “1 Ann Lee 1-0 Bob”, “1 Cat bye”, or “Round 1”."""
    if len(row) > _SAMPLE:
        return None
    if found := section([" ".join(row)], remarks=False):
        return found
    words, line = _WORD.findall(_AROUND_A_BYE.sub(" ", _KICK_OFF.sub("", " ".join(row)))), {}
    if len(words) > 1 and words[0].isalpha() and round_number(f"{words[0]} {words[1]}") is not None:
        words[:2] = [words[1]]
        if len(words) == 1:
            return {"round": words[0]}
    if round_number(words[0]) is not None:
        line["round"] = words.pop(0)
    if size := _result_size(words):
        words, line["result"] = words[:-size], " ".join(words[-size:])
    middles = [at for at, word in enumerate(words[1:-1], 1) if mark(word) in _VERSUS]
    around = slice(middles[0] - 1, middles[0] + 2) if middles else slice(0)
    if "result" not in line and is_two_sided(score := "".join(words[around])):
        words[around], middles = [score], []  # “Reds 2 - 1 Blues”
    if not middles and "result" not in line:
        middles = [at for at, word in enumerate(words[1:-1], 1) if not word.isalnum() and find_result(word)]
        line["result"] = words[middles[0]] if middles else ""
    elif middles:
        line["versus"] = "yes"
    if len(middles) == 1:
        names = [words[: middles[0]], words[middles[0] + 1 :]]
    elif words and (is_bye(words[-1]) or (len(words) == 2 and line.get("result"))):
        names = [words[:-1], words[-1:]]
    elif is_bye(line.get("result", "")):
        names = [words, ["bye"]]
    else:
        return None
    first, second = (" ".join(name).rstrip(":") for name in names)
    if not first or is_mark(first) or is_mark(second) or all(map(is_mark, names[1])):
        return None
    return {"result": "", **line, "first": first, "second": second}


def _result_size(words: list[str]) -> int:
    """How many words at the end are the result, if any are."""
    for size in (3, 2, 1):
        if len(words) <= size:
            continue
        tail = " ".join(words[-size:])
        if size == 3 and len(words) > 4 and read_score(tail):
            return size
        # A number or a dash at either end of several words may belong to the names.
        if size > 1 and any(word.isdigit() or word == "-" for word in words[-size::2]):
            continue
        if find_result(tail) or is_date(tail) or named_bye(tail):
            # After a score between the names, the last word is a name.
            return 0 if size == 1 and any(map(read_score, words[:-1])) else size
    return 0
