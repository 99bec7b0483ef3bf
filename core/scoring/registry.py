"""Every tie-break Roundkeeper knows, and lists of them as people type them."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from core import limits
from core.bonuses import QUANTITIES
from core.errors import Refusal
from core.language import ENGLISH, say, speaking
from core.scoring import (
    boards,
    card_games,
    encounter,
    entry,
    games,
    head_to_head,
    opponents,
    ratings,
    record,
    team_encounter,
    team_scores,
    us_chess,
)
from core.scoring.tiebreak import Family, Tiebreak, said
from core.tournament import Format, Primary
from core.typed import one_line, quoted

FAMILIES = (
    *opponents.FAMILIES,
    *record.FAMILIES,
    *us_chess.FAMILIES,
    *encounter.FAMILIES,
    *ratings.FAMILIES,
    *entry.FAMILIES,
    *head_to_head.FAMILIES,
    *games.FAMILIES,
    *card_games.FAMILIES,
    *team_scores.FAMILIES,
    *team_encounter.FAMILIES,
    *boards.FAMILIES,
)
USUAL_TIEBREAKS = {Format.SWISS: ("BH", "SB", "WIN"), Format.ROUND_ROBIN: ("DE", "SB", "WIN")}
TEAM_TIEBREAKS = ("MPvGP", "EDE", "EMGSB")


def _plain(text: str) -> str:
    """Capitals, with one space after each word or number: bh-c1 and BH/C1 both give "BH C 1 "."""
    # Only after Koya's L is a dash a minus sign. Apostrophes come in many shapes, or not at all.
    signed = re.sub(r"(?<![^\W\d_])(L|LIMIT)\s*[–-](?=\s*[0-9])", r"\1−", re.sub("['’]", "", text.upper()))
    return "".join(f"{word} " for word in re.findall(r"[^\W\d_]+|[0-9]+|[^\s/_()–-]", signed))


def _spellings(families: Iterable[Family]) -> dict[str, Family]:
    """What is typed is English in any league."""
    with speaking(ENGLISH):
        return {
            _plain(spelling): family
            for family in families
            for spelling in (family.code, said(family.name), *family.aliases)
        }


_SPELLINGS, _OF_THE_SCORE = _spellings(FAMILIES), _spellings(games.FAMILIES)
_NAME = "|".join(map(re.escape, sorted(_SPELLINGS, key=len, reverse=True)))
_MODIFIER = (
    r"(?:(C|CUT|M|MEDIAN(?! BUCHHOLZ)) (?:([0-9]{1,4}) )?|(L|LIMIT) ([+−] [0-9]{1,4}) "
    r"|(P|WITH FORFEITS|F|FORE(?! BUCHHOLZ)|R|REVERSED?) |(?::|ON) (MP|GP|MATCH POINTS|GAME POINTS) )"
)
_TIEBREAK = re.compile(
    rf"(?P<before>MEDIAN )?(?P<name>{_NAME}|(?<=MEDIAN ))(?P<count>[0-9]{{1,4}} )?(?P<after>(?:{_MODIFIER})*)"
)
_BETWEEN = re.compile(r"[,;>→&\n]|\.(?!\S)|\b(?:then|and|followed by)\b", re.IGNORECASE)
# Points always come first, so saying so changes nothing.
_POINTS = re.compile(
    r"\A(?:(?:(?:MATCH |TOTAL )?(?:PTS|POINTS|SCORE) (?!(?:A|PER) GAME |DIFFERENCE )(?:FIRST )?)+|NONE )"
)


@lru_cache(maxsize=256)
def parse_tiebreaks(text: str, tallies: tuple[str, ...] = ()) -> tuple[Tiebreak, ...]:
    """Read "BH/C1,SB", "bh-1 then sb" or "Buchholz cut 1, Sonneborn-Berger". "none" leaves points alone.

    Each of `tallies` gives three more, which can be added up with those of the score: "GD + Legs difference".
    """
    if len(text) > limits.NOTE_LENGTH:
        raise Refusal(
            say("A list of tie-breaks can be {most} characters long at most.", most=limits.NOTE_LENGTH)
        )
    tiebreaks: list[Tiebreak] = []
    for position, item in enumerate(_BETWEEN.split(text)):
        counted = _read_counted(item, tallies)
        for tiebreak in [counted] if counted else _read_item(item, first=not position):
            if tiebreak.family.repeatable or tiebreak not in tiebreaks:
                tiebreaks.append(tiebreak)
    return tuple(tiebreaks)


def _read_counted(item: str, tallies: tuple[str, ...]) -> Tiebreak | None:
    """A tie-break of the score or a tally, or a sum of them."""
    families = (*games.FAMILIES, *(family for tally in tallies for family in games.of_a_tally(tally)))
    known = _spellings(families) if tallies else _OF_THE_SCORE
    parts = [known.get(_plain(part)) for part in item.split("+")]
    if len(found := list(filter(None, parts))) == len(parts):
        return Tiebreak(games.sum_of(*found) if len(found) > 1 else found[0])
    if found and not re.search(r"\+\s*[0-9]", item):  # as in KS/L+1
        raise Refusal(
            say("“{text}”: + adds up only GD, GF, GA and the tie-breaks of tallies.", text=item.strip()[:60])
        )
    return None


def parse_tallies(text: str) -> tuple[str, ...]:
    """Read "Tries" or "Legs, 180s". A name must not be one that a bonus or a tie-break already has."""
    names = [name for part in _BETWEEN.split(text[: limits.NOTE_LENGTH]) if (name := one_line(part))]
    if not 0 < len(names) <= limits.TALLIES:
        raise Refusal(say("Give from 1 to {most} names, like Tries, or Legs, 180s.", most=limits.TALLIES))
    taken = {*map(_plain, QUANTITIES), _plain("off")}
    for name in names:
        is_a_name = re.fullmatch(r"[^\W_](?:[^\W_]|[ '’-])*", name) and any(map(str.isalpha, name))
        if not is_a_name or len(name) > limits.TALLY_LENGTH:
            raise Refusal(
                say(
                    "{text} cannot name a tally. Use up to {most} letters and digits.",
                    text=quoted(name),
                    most=limits.TALLY_LENGTH,
                )
            )
        own = _spellings(games.of_a_tally(name))
        if taken & own.keys() or any(_is_known(family.code) for family in own.values()):
            raise Refusal(
                say(
                    "{text} already means something here. Add a word, like “Rally points”.", text=quoted(name)
                )
            )
        taken.update(own)
    return tuple(names)


def _is_known(text: str) -> bool:
    try:
        _read_item(text, first=True)
    except Refusal:
        return False
    return True


def _read_item(item: str, first: bool) -> list[Tiebreak]:
    """A tie-break in brackets says the one before it again, as in "Direct encounter (DE)"."""
    typed = item.strip()[:40]
    words = _POINTS.sub("", _plain(item)) if first else _plain(item)
    for bracket in re.finditer(r"\([^()]*\)", item):
        before, again = item[: bracket.start()], _plain(bracket[0])
        repeats = _TIEBREAK.fullmatch(again) and not _TIEBREAK.fullmatch(words)
        if repeats and (read := _read_item(before, first)):
            same = _either(read.pop(), next(_read(again, typed)), typed)
            return [*read, same, *_read_item(item[bracket.end() :], first=False)]
    return list(_read(words, typed))


def _either(one: Tiebreak, other: Tiebreak, typed: str) -> Tiebreak:
    """Of two names for one tie-break, it takes the one with the modifiers."""
    if other in (one, Tiebreak(one.family)):
        return one
    if one == Tiebreak(other.family):
        return other
    raise Refusal(
        say(
            "“{text}” names both {code} and {other_code}. Keep one, or put a comma between them.",
            text=typed,
            code=one.code,
            other_code=other.code,
        )
    )


def _read(words: str, typed: str) -> Iterator[Tiebreak]:
    while words:
        found = _TIEBREAK.match(words)
        if not found:
            unknown = say("“{text}” is not a tie-break that Roundkeeper knows.", text=typed)
            raise Refusal(f"{unknown} {_suggestion(words)}")
        # A median on its own is Buchholz's, and a number on its own is a cut.
        lead = found["before"] or ""
        if found["count"]:
            lead = (lead or "CUT ") + found["count"]
        yield _modified(_SPELLINGS[found["name"] or "BH "], lead + found["after"], typed)
        words = words[found.end() :]


def _modified(family: Family, modifiers: str, typed: str) -> Tiebreak:
    scores: list[Primary] = []
    given: list[tuple[str, int]] = []  # each letter, with its number
    for cut, count, limit, shift, flag, score in re.findall(_MODIFIER, modifiers):
        if score:
            scores.append(Primary.MATCH_POINTS if score[0] == "M" else Primary.GAME_POINTS)
        elif cut:
            given.append((cut[0], int(count or 1)))
        elif limit:
            given.append(("L", int(shift.replace("−", "-").replace(" ", ""))))
        else:
            given.append(("P" if flag == "WITH FORFEITS" else flag[0], 1))
    if scores and not family.either_score:
        raise Refusal(
            say("“{text}”: {code} does not take :MP or :GP. Leave it off.", text=typed, code=family.code)
        )
    counts = dict(given)
    for letter, count in given:
        if letter not in family.modifiers:
            raise Refusal(
                say(
                    "“{text}”: {code} does not take /{letter}. Leave it off.",
                    text=typed,
                    code=family.code,
                    letter=letter,
                )
            )
        if letter != "L" and not 1 <= count <= limits.ROUNDS:
            raise Refusal(
                say(
                    "“{text}”: cut from 1 to {most} rounds, like {example}.",
                    text=typed,
                    most=limits.ROUNDS,
                    example=f"{family.code}/{letter}1",
                )
            )
    if len(counts) < len(given) or {"C", "M"} <= counts.keys() or len(scores) > 1:
        raise Refusal(
            say(
                "“{text}” has modifiers that clash. Give each once, and a cut or a median, not both.",
                text=typed,
            )
        )
    cut, median, limit = (counts.get(letter, 0) for letter in "CML")
    return Tiebreak(family, cut, median, "P" in counts, limit, "F" in counts, "R" in counts, *scores)


def _suggestion(words: str) -> str:
    from difflib import get_close_matches

    if re.match(r"(L|LIMIT) ", words):
        return say("A limit moves up or down by half points, like KS/L+1 or KS/L-2.")
    if _POINTS.match(words):
        return say("Points always come first, so leave them out.")
    if words.endswith((" AGAINST ", " DIFFERENCE ")) and not words.startswith(("GOAL", "GAME", "H")):
        return say("If it is of a tally, name that among the tallies first.")
    if words.startswith(_plain("H2H")):
        keys = ", ".join(family.code for family in head_to_head.FAMILIES)
        return say(
            "Choose DE (FIDE's direct encounter), or a key of the head-to-head table: {codes}.", codes=keys
        )
    guesses = (words, words.split()[0] + " ")
    close = [_SPELLINGS[near] for guess in guesses for near in get_close_matches(guess, _SPELLINGS)]
    if not close:
        codes = ", ".join(family.code for family in FAMILIES if not family.teams_only)
        return say("Choose from {codes}. Modifiers are written like BH/C1 and KS/L+1.", codes=codes)
    nearest = (f"{family.code} ({said(family.name)})" for family in list(dict.fromkeys(close))[:4])
    return say("Nearest: {tiebreaks}.", tiebreaks=", ".join(nearest))
