"""Timing and memory for benchmarks. Run one from the repository root: python -m tests.benchmarks.NAME."""

import gc
import os
import platform
import statistics
import time
import tracemalloc
from pathlib import Path


def processor_time():
    """With that of the processes which have ended, such as a workbook's reader."""
    spent = os.times()
    return time.process_time() + spent.children_user + spent.children_system


def race(contenders, repeats):
    """{name: median seconds} for {name: (prepare, run)}, where only `run(prepare())` is timed.

    Every run gets a fresh input. They take turns, and the clock is processor time,
    so that a busy machine favours none of them. The garbage collector stays on.
    """
    times = {name: [] for name in contenders}
    for _ in range(repeats):
        for name, (prepare, run) in contenders.items():
            given = prepare()
            gc.collect()
            start = processor_time()
            result = run(given)
            times[name].append(processor_time() - start)
            del given, result
    return {name: statistics.median(taken) for name, taken in times.items()}


def peak_bytes(prepare, run):
    """The most that Python had allocated during the run, beyond its input."""
    given = prepare()
    tracemalloc.start()
    try:
        run(given)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def machine():
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    models = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    processor = next(models, platform.machine())
    return f"{processor}, {os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}"


def verdict(ratio, target):
    return f"{ratio:.1f}x ({'meets' if ratio >= target else 'MISSES'} {target}x)"
