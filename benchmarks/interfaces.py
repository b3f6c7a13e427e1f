"""Whole checks through the library, the command line and pytest, start-up included."""

from pathlib import Path

from benchmarks.measure import command_seconds, duration, seconds, table
from benchmarks.workloads import WORKLOADS, Workload
from pyport.parity import check, explain, record, replay


def _passing(label: str, workload: Workload) -> tuple[str, ...]:
    pair = workload.pair()
    cases = check(pair, seed=0).cases
    record(pair, Path("kept"))
    times = (
        seconds(lambda: check(pair, seed=0), repeats=2),
        command_seconds(*workload.command()),
        command_seconds("pytest", f"test_{workload.name}.py", "--parity-seed=0"),
        seconds(lambda: replay(pair, Path("kept")), repeats=2),
    )
    return label, f"{cases:,}", *map(duration, times)


def _failing(label: str, workload: Workload) -> tuple[str, ...]:
    pair = workload.pair("wrong")
    report = check(pair, seed=0)
    times = (
        seconds(lambda: check(pair, seed=0), repeats=1),
        seconds(lambda: explain(report), repeats=1),
        command_seconds(*workload.command("wrong"), status=1, repeats=1),
    )
    return label, *map(duration, times)


def run() -> None:
    for workload in WORKLOADS.values():
        workload.write()
    headings = "Passing", "Cases", "`check()`", "`pyport check`", "`pytest`", "`replay()`"
    table(headings, (_passing(*item) for item in WORKLOADS.items()))
    headings = "Failing", "Find and shrink", "`explain()`", "`pyport check`"
    table(headings, (_failing(*item) for item in WORKLOADS.items()))
    commands = [("--help",), ("course", "ex1"), ("course",)]
    rows = ((" ".join(c), command_seconds("pyport", *c, repeats=len(c) + 1)) for c in commands)
    table(("Command", "Time"), ((f"`pyport {name}`", duration(time)) for name, time in rows))
