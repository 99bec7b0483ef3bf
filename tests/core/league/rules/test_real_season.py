"""A real league with bonus points, played game by game."""

import csv

from core.league import archive
from core.league.results import Verdict
from tests.support.rules import Club
from tests.support.shared import SHARED, needs_shared

HEADS = (
    "Rank", "Name", "Played", "Won", "Drawn", "Lost", "Score for", "Score against", "Tries for",
    "Tries against", "Bonuses for Tries at least 4", "Bonuses for lost by at most 7", "Points",
)  # fmt: skip


def rows(data):
    return list(csv.DictReader(data.decode("utf-8-sig").splitlines()))


@needs_shared
def test_a_rugby_season_gives_its_published_table():
    folder = SHARED / "scored-events" / "rugby-pro12-2011-12"
    results = {(it["first"], it["second"]): it for it in rows((folder / "results.csv").read_bytes())}
    club = Club(0, preset="football", format="double-round-robin", points="4/2/0", tallies="Tries")
    club.set(bonuses="Tries at least 4: +1; lost by at most 7: +1", tiebreaks="WIN, GD")
    for name in dict.fromkeys(home for home, _ in results):
        club.join(name)
    for number in range(1, 23):
        for game in club.next_round().league.games_in(number):
            it = results.pop(tuple(club.names(game.sides)))
            own, other = int(it["first_score"]), int(it["second_score"])
            verdict = Verdict.DRAW if own == other else Verdict.WIN if own > other else Verdict.LOSS
            tries = f"{it['first_tries']}-{it['second_tries']}"
            club.play(it["first"], verdict, f"{own}-{other}", tallies=tries)
    ours = rows(archive.export(club.league, "csv").data)
    published = rows((folder / "table.csv").read_bytes())
    assert [[it[head] for head in HEADS] for it in ours] == [list(it.values()) for it in published]
