"""What the file says about the event as a whole."""

import re
from collections.abc import Mapping
from math import comb

from core import limits
from core.errors import Refusal
from core.formats.trf.records import Record, Records
from core.numbers import counted
from core.scoring import parse_tiebreaks
from core.tournament import Format, Game

_KINDS = {
    Format.SWISS: "swiss|dutch|dubov|burstein|schweizer|suisse|suizo|fide_team(?!.*robin)",
    Format.ROUND_ROBIN: r"robin|berger|all.play.all|rundenturnier|\bd?rr\b",
}


def name(records: Records) -> str:
    record = records.last("012")
    return record.content[: limits.NAME_LENGTH] if record else ""


def event_format(records: Records, players: int, games: tuple[Game, ...]) -> Format:
    """The format is as record 192 or 092 says, and otherwise Swiss."""
    for record in filter(None, (records.last("192"), records.last("092"))):
        for kind, words in _KINDS.items():
            if re.search(words, record.content.lower()):
                return kind
    all_pairs = comb(players, 2)
    if unknown := records.last("192", "092"):
        records.warn(
            unknown, f"“{unknown.content[:40]}” is not a known kind of event. It is read as a Swiss."
        )
    elif (
        1 < all_pairs <= len(games)
        and len({frozenset((game.first, game.second)) for game in games}) == all_pairs
    ):
        records.warnings.append(
            "Everyone has met everyone, but the file names no kind of event, so it is read as a Swiss. "
            "If it is not one, add the line “092 Round Robin”."
        )
    return Format.SWISS


def is_dutch(records: Records) -> bool:
    record = records.last("192")
    return record is not None and record.content.upper().startswith("FIDE_DUTCH")


def planned_rounds(records: Records, paired: int) -> int | None:
    record = records.last("142", "XXR")
    if not record:
        return None
    planned = _count(record)
    if planned is None:
        records.warn(record, "the number of rounds cannot be read, and is ignored.")
    elif planned > limits.ROUNDS:
        raise record.too_many("rounds", limits.ROUNDS)
    elif 0 < planned < paired:
        records.warn(record, f"it announces {counted(planned, 'round')}, but {paired} are paired. All count.")
        return paired
    return planned or None


def tiebreaks(records: Records, renamed: Mapping[str, str] | None = None) -> tuple[str, ...] | None:
    """One that is unknown does not stop the file being paired, or ranked by others."""
    record = records.last("212", "202")
    if not record:
        return None
    if len(record.content) > limits.NOTE_LENGTH:
        raise record.refusal(f"the tie-breaks take more than the limit of {limits.NOTE_LENGTH} characters.")
    codes, unknown = [], []
    for item in record.content.split(","):
        meant = (renamed or {}).get(item.strip().upper(), item)
        try:
            codes += [tiebreak.code for tiebreak in parse_tiebreaks(meant)]
        except Refusal:
            unknown.append(item.strip())
    if unknown:
        records.warn(record, f"these tie-breaks are not known, and are left out: {', '.join(unknown)}.")
    return None if unknown and not codes else tuple(codes)


def top_seed_white(records: Records) -> bool:
    return not any(
        {"b", "black1"} & set(record.content.lower().split()) for record in records.all("152", "XXC")
    )


def warn_of_omissions(records: Records, players: int) -> None:
    if record := records.last("250", "XXA"):
        records.warn(record, "acceleration is not applied when pairing.")
    if (record := records.last("062")) and (announced := _count(record) or 0) > players:
        records.warn(record, f"it announces {announced} players, but the file has {players}.")


def _count(record: Record) -> int | None:
    found = re.match(r"[0-9]{1,9}", record.content)
    return int(found[0]) if found else None
