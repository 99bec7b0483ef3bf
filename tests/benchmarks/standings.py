"""Ranking against gacrux and tiebreak-core: python -m tests.benchmarks.standings [FILE.trf ...]

Each starts from a freshly parsed event in its own form, and computes every value and rank.
"""

import pickle
import sys
from functools import cache
from pathlib import Path

import tiebreak_core
from tiebreak_core import fide2026

from core.formats import read_tournament
from core.scoring import standings
from core.tournament import Outcome
from tests.benchmarks.timing import machine, peak_bytes, race, verdict
from tests.support.events import large_swiss
from tests.support.oracle import gacrux_event, gacrux_rank, trf_text

CODES = ["BH/C1", "BH", "SB", "DE", "WIN"]
CRITERIA = ["buchholz_cut1", "buchholz", "sonneborn_berger", "direct_encounter", "wins"]
KINDS = {
    Outcome.FORFEIT_WIN: tiebreak_core.FORFEIT_WIN,
    Outcome.FORFEIT_LOSS: tiebreak_core.FORFEIT_LOSS,
    Outcome.PAIRING_BYE: tiebreak_core.PAIRING_BYE,
    Outcome.FULL_BYE: tiebreak_core.PAIRING_BYE,
    Outcome.HALF_BYE: tiebreak_core.REQUESTED_BYE,
    Outcome.ZERO_BYE: tiebreak_core.REQUESTED_BYE,
}


def tiebreak_core_players(tournament):
    cells = {(bye.player, bye.round): (-1, "white", bye.outcome) for bye in tournament.byes}
    for game in tournament.games:
        cells[game.first, game.round] = (game.second, "white", game.first_outcome)
        cells[game.second, game.round] = (game.first, "black", game.second_outcome)
    players = {}
    for player in tournament.players:
        games = []
        for number in range(1, tournament.rounds + 1):
            opponent, colour, outcome = cells.get((player.number, number), (-1, "white", Outcome.ZERO_BYE))
            score, kind = float(tournament.points.of(outcome)), KINDS.get(outcome, tiebreak_core.PLAYED)
            games.append(tiebreak_core.GameRecord(opponent, 0, score, colour, number, kind))
        points = sum(game.score for game in games)
        players[player.number] = tiebreak_core.PlayerTiebreakData(player.number, 0, points, games)
    return players


@cache
def gacrux_snapshot(text):
    """gacrux takes half a minute to parse 2,048 players, so each run gets a copy of one parse."""
    return pickle.dumps(gacrux_event(text))


def contenders(tournament):
    text = trf_text(tournament)
    return {
        "Roundkeeper": (lambda: read_tournament(text.encode()), lambda event: standings(event, CODES)),
        "gacrux": (
            lambda: pickle.loads(gacrux_snapshot(text)),
            lambda event: gacrux_rank(event, tournament, CODES),
        ),
        # Its public way to the 2026 rules checks the input first. The function behind it does not.
        "tiebreak-core": (
            lambda: tiebreak_core_players(tournament),
            lambda players: tiebreak_core.rank_standings_strict(
                players, CRITERIA, tournament.rounds, ruleset="fide-2026"
            ),
        ),
        "  unchecked": (
            lambda: tiebreak_core_players(tournament),
            lambda players: fide2026.rank_standings(players, CRITERIA, tournament.rounds),
        ),
    }


def check_agreement(tournament):
    """A race is fair only if all three do the same work."""
    ours = standings(tournament, CODES)
    prepare, run = contenders(tournament)["gacrux"]
    assert {row["cid"]: [row["rank"], *row["tiebreakScore"]] for row in run(prepare())} == {
        row.number: [row.rank, row.points, *(value or 0 for value in row.values.values())] for row in ours
    }
    prepare, run = contenders(tournament)["tiebreak-core"]
    theirs = {row.player_id: row.values for row in run(prepare()).players}
    for code, criterion in zip(CODES, CRITERIA, strict=True):
        assert code == "DE" or all(row.values[code] == theirs[row.number][criterion] for row in ours), code


def compare(tournament):
    check_agreement(tournament)
    entrants = contenders(tournament)
    times = race(entrants, repeats=9)
    print(f"\n{len(tournament.players)} players, {tournament.rounds} rounds")
    for name, target in (("Roundkeeper", None), ("gacrux", 25), ("tiebreak-core", 8), ("  unchecked", 8)):
        ratio = verdict(times[name] / times["Roundkeeper"], target) if target else ""
        print(f"  {name:14}{times[name] * 1e3:8.2f} ms{peak_bytes(*entrants[name]) / 1e6:7.2f} MB  {ratio}")


def scaling():
    print("\nPlayers  Rounds   Games      ms  µs a game  bytes a game")
    for size, rounds in ((128, 9), (512, 9), (2048, 9), (4096, 9), (512, 36)):
        tournament = large_swiss(size, rounds)
        ours, games = contenders(tournament)["Roundkeeper"], len(tournament.games)
        [seconds] = race({"Roundkeeper": ours}, repeats=9).values()
        each = f"{seconds * 1e6 / games:11.2f}{peak_bytes(*ours) / games:14.0f}"
        print(f"{size:7}{rounds:8}{games:8}{seconds * 1e3:8.2f}{each}")


if __name__ == "__main__":
    print(machine(), "-", ",".join(CODES))
    files = [read_tournament(Path(name).read_bytes()) for name in sys.argv[1:]]
    for tournament in files or [large_swiss(512), large_swiss(2048)]:
        compare(tournament)
    if not files:
        scaling()
