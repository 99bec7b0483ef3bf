"""What an arbiter decided beside the results: points given or taken, and pairs to keep apart."""

import re
from collections.abc import Container
from itertools import combinations
from math import comb

from msgspec.structs import replace

from core.formats.trf.players import start_numbers
from core.formats.trf.records import Records
from core.tournament import Player, Primary

# No kind of result in column 5, a team's match points, then the points, the round and the players.
_ADJUSTMENT = re.compile(r"299 {4}(.{4})  (.{4})  [ \d]{3} (.*[1-9].*)", re.ASCII)
_ROUNDS = re.compile(r"260 ([ \d]{2}\d) ([ \d]{2}\d|   ) (.*)", re.ASCII)
_MOST_FORBIDDEN = 100_000


def adjusted(
    records: Records, entered: dict[int, Player], primary: Primary | None = None
) -> dict[int, Player]:
    """The players, or the teams if there is a `primary` score, which is the only one that is adjusted."""
    players, side = dict(entered), "team" if primary else "player"
    own, other = (1, 2) if primary is Primary.MATCH_POINTS else (2, 1)
    unapplied = None
    for record in records.all("299"):
        if found := _ADJUSTMENT.fullmatch(record.text):
            points = record.number((found[own].strip() or "0") if primary else found[own])
            if primary and found[other].strip(" 0.-+"):
                records.warn(record, "points are given or taken only in the primary score, not in the other.")
            for number in start_numbers(record, found[3], players, side):
                players[number] = replace(players[number], adjustment=players[number].adjustment + points)
        elif record.content:
            unapplied = unapplied or record
    if unapplied:
        records.warn(
            unapplied,
            "penalties and bonuses are applied only when written like “299          -1.0  999   12”, "
            f"with the {side}s last. Other unusual points are not.",
        )
    return players


def forbidden_pairs(
    records: Records, entries: Container[int], rounds: int, planned: int | None, side: str = "player"
) -> tuple[tuple[int, int], ...]:
    """The pairs in force for the next round, or else for the last. No two players on a line may meet."""
    coming = min(rounds + 1, planned or rounds + 1)
    pairs: list[tuple[int, int]] = []
    partial = None
    for record in records.all("260", "XXP"):
        text = record.content
        if record.code == "260" and text:
            if not (found := _ROUNDS.fullmatch(record.text)):
                raise record.refusal(
                    "give the first round, the last and the players, like “260 001 009    4   17”."
                )
            first, text = int(found[1]), found[3]
            last = int(found[2].strip() or 0) or first
            if first > coming or coming <= last < (planned or coming):
                partial = partial or record
            if not first <= coming <= last:
                continue
        group = sorted(set(start_numbers(record, text, entries, side)))
        if len(pairs) + comb(len(group), 2) > _MOST_FORBIDDEN:
            raise record.too_many("forbidden pairs", _MOST_FORBIDDEN)
        pairs += combinations(group, 2)
    if partial:
        records.warn(
            partial,
            f"pairs are forbidden for some rounds only. Those for round {coming} are kept apart from now "
            "on, and the others are not.",
        )
    return tuple(dict.fromkeys(pairs))
