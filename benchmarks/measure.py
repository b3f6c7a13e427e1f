"""Timing, and tables of the results."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from pyport.parity.search import plans

BIN = Path(sys.executable).parent


def seconds(action: Callable[[], object], number: int = 1, repeats: int = 3) -> float:
    """The best of some repeats: what else the machine does can only add time."""
    times = []
    for _ in range(repeats):
        plans.remembered_draw.cache_clear()  # or a check that is repeated would skip Hypothesis
        start = time.perf_counter()
        for _ in range(number):
            action()
        times.append((time.perf_counter() - start) / number)
    return min(times)


def command_seconds(*words: object, status: int = 0, repeats: int = 2, **options: Any) -> float:
    def run() -> None:
        command = [BIN / str(words[0]), *map(str, words[1:])]
        done = subprocess.run(command, capture_output=True, text=True, **options)
        if done.returncode != status:
            sys.exit(f"{words} exited with {done.returncode}:\n{done.stdout}{done.stderr}")

    return seconds(run, repeats=repeats)


def plain_oct2py() -> Any:
    """Imported late, as the import starts an Octave."""
    import oct2py

    return oct2py.octave


def duration(time_taken: float) -> str:
    scale, unit = next(
        u for u in ((1, "s"), (1e3, "ms"), (1e6, "µs")) if time_taken * u[0] >= 1 or u[0] == 1e6
    )
    return f"{time_taken * scale:.3g} {unit}"


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print Markdown, for docs/benchmarks.md."""
    print(f"\n| {' | '.join(headings)} |\n{'|---' * len(headings)}|")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
