"""Swiss pairing against gacrux and swisspair, and on hard fields: python -m tests.benchmarks.pairing

Each contender starts from a freshly parsed event in its own form. Peak memory needs Linux.
"""

import asyncio
import multiprocessing
import re
import time
from itertools import combinations
from pathlib import Path

import swisspair
from gacrux.pairingdutch import pairing_dutch

from bot.worker import Worker
from core.formats import read_tournament, write_trf
from core.pairing import pair_round
from core.pairing.candidates import candidates
from core.tournament import Points
from tests.benchmarks.timing import machine, race, verdict
from tests.core.pairing.events import adjusted, event
from tests.core.pairing.fields import played_out, with_leaders_who_have_met
from tests.support.oracle import gacrux_event
from tests.support.shared import SHARED

HARD = {
    "round 1": lambda: event(4096),
    "all draws": lambda: played_out(4096, 8, "="),
    "scores spread thin by 5/2/0": lambda: played_out(4096, 8, points=Points.parse("5/2/0")),
    "twenty leaders who have all met": lambda: with_leaders_who_have_met(played_out(4076, 8), 20),
    "round 30": lambda: played_out(4096, 29),
}
EXTREME = {
    "round 128": lambda: played_out(4095, 127),
    "120 leaders who have all met": lambda: with_leaders_who_have_met(played_out(3975, 2), 120),
    "every score different": lambda: adjusted(played_out(4095, 8), {n: f"{n}/10000" for n in range(4096)}),
    "2,100 who must not meet": lambda: event(4095, forbidden=tuple(combinations(range(1, 2101), 2))),
}


def round_nine(size):
    """As TRF: the reference field if it is there, else one of our own."""
    file = SHARED / "pairing-inputs" / f"swiss-{size}.trf"
    return file.read_bytes() if file.exists() else write_trf(played_out(size, 8, planned_rounds=9)).data


def gacrux_pairs(parsed):
    brackets = pairing_dutch(parsed, 9, {"experimental": [], "verbose": 0}).compute_pairing(False)
    assert any(bracket["pairs"] for bracket in brackets)


def swisspair_players(data):
    """It is handed scores, ranks and opponents, which `pair_round` works out on the clock."""
    field = candidates(read_tournament(data))
    present = {player.number for player in field}
    return [
        swisspair.Player(str(it.number), it.score, rank, not it.byes, set(map(str, it.met & present)))
        for rank, it in enumerate(field, start=1)
    ]


def against(size, peer, prepare, run, target, repeats):
    data = round_nine(size)
    ours = (lambda: read_tournament(data), pair_round)
    times = race({"Roundkeeper": ours, peer: (lambda: prepare(data), run)}, repeats)
    spent = ", ".join(f"{name} {seconds * 1e3:,.1f} ms" for name, seconds in times.items())
    print(f"{size:,} players: {spent}: {verdict(times[peer] / times['Roundkeeper'], target)}")


def measure(tournament):
    """Seconds, and the most memory the process has held."""
    start = time.process_time()
    pairing = pair_round(tournament)
    seconds = time.process_time() - start
    kilobytes = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]
    return seconds, int(kilobytes) * 1024 / 1e6, pairing


def in_fresh_processes(fields, most_seconds, most_megabytes=None):
    for name, make in fields.items():
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            seconds, megabytes, pairing = pool.apply(measure, (make(),))
        met = seconds < most_seconds and megabytes < (most_megabytes or float("inf"))
        proof = "optimal" if pairing.optimal else "not proven"
        print(
            f"  {name:32}{seconds:6.2f} s{megabytes:5.0f} MB  {proof}, {pairing.rematches} rematches  "
            f"({'meets' if met else 'MISSES'})"
        )


async def longest_stall(tournament):
    """The longest wait between two turns of the event loop. The first round starts the worker."""
    worker, longest = Worker(), 0
    for _ in range(5):
        job = asyncio.create_task(worker.run(pair_round, tournament))
        while not job.done():
            before = time.perf_counter()
            await asyncio.sleep(0.001)
            longest = max(longest, time.perf_counter() - before)
        assert job.result().games
    return longest


if __name__ == "__main__":
    print(machine(), "-", "reference fields" if SHARED.is_dir() else "generated fields")
    pair_round(event(2))  # loads the matching library, as the imports above load the peers
    print("gacrux solves the stricter Dutch problem, and swisspair ignores colours.")
    against(1024, "gacrux", lambda data: gacrux_event(data.decode()), gacrux_pairs, target=200, repeats=3)
    against(2048, "swisspair", swisspair_players, swisspair.create_matches, target=1, repeats=15)
    stall = asyncio.run(longest_stall(read_tournament(round_nine(2048)))) * 1e3
    print(f"Longest stall at 2,048 players: {stall:.1f} ms ({'meets' if stall < 50 else 'MISSES'} 50 ms)")
    print("Hard fields of 4,096, each in under 2 s and 500 MB:")
    in_fresh_processes(HARD, most_seconds=2, most_megabytes=500)
    print("Extreme fields of 4,095, each in under a minute:")
    in_fresh_processes(EXTREME, most_seconds=60)
