"""Ten times the cases, ten times the size, and a second core."""

import contextlib
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil

from benchmarks.measure import BIN, command_seconds, duration, table
from benchmarks.workloads import TEN_TIMES_LARGE, WORKLOADS, Workload

ROOT = Path(__file__).resolve().parents[1]


def _time_and_memory(workload: Workload, cases: int) -> tuple[float, float]:
    """The memory is the peak of Python, the host and Octave together, in MB."""
    workload.write()
    program, *words = *workload.command(), "--cases", str(cases)
    start, peak = time.perf_counter(), 0
    with psutil.Popen([BIN / program, *words], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.05)
    if process.returncode:
        sys.exit(f"{workload.name} exited with {process.returncode}")
    return time.perf_counter() - start, peak / 1e6


def run() -> None:
    small, large = WORKLOADS["small matrix"], WORKLOADS["5000×400 matrix"]
    steps = {
        "250,000 to 2,500,000 cases": ((small, 250_000), (small, 2_500_000)),
        "5000×400 to 50000×400, 10 cases": ((large, 10), (TEN_TIMES_LARGE, 10)),
    }
    rows = []
    for label, ends in steps.items():
        (time_1, memory_1), (time_10, memory_10) = (_time_and_memory(*end) for end in ends)
        times = f"{duration(time_1)} to {duration(time_10)}", f"{time_10 / time_1:.1f}"
        rows.append((label, *times, f"{memory_1:.0f} to {memory_10:.0f} MB"))
    table(("Ten times", "Time", "Ratio", "Peak memory"), rows)


def run_cores() -> None:
    def pin() -> None:
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

    course = "pytest", ROOT / "tests/course/test_parity.py", "--parity-seed=0"
    one = command_seconds(*course, repeats=1, preexec_fn=pin)
    two = command_seconds(*course, "-n", 2, repeats=1)
    rows = [
        ("one process on one core", duration(one), ""),
        ("`-n 2`", duration(two), f"{one / two:.2f}"),
    ]
    table(("pytest on the course", "Time", "Times as fast"), rows)
