"""`pyport check FOLDER PORT`: every function of a library, on all cores."""

import functools
from collections.abc import Sequence
from pathlib import Path

from pyport.cli.progress import CommandProgress
from pyport.cli.workers import Workers
from pyport.library.checking import UNPORTED, Checker, grouped
from pyport.library.contents import Contents, Entry, read_library
from pyport.library.project import Project
from pyport.options import Options, Row
from pyport.parity import ParityError
from pyport.parity.octave.process import find_octave


def check_folder(
    project: Project, options: Options, only: Sequence[str]
) -> tuple[list[Row], dict[str, list[str]]]:
    """A row for each function, and the files that were passed over."""
    contents = read_library(project.folder)
    entries = chosen(contents, only, project.folder)
    if not options.replay:
        find_octave()
    checker, progress = Checker(project, options, bool(only)), CommandProgress()
    with Workers(options.longest(project.timeout)) as workers:
        with progress.stage("Checking functions") as count:
            _ = project.ports.top
            checked = workers.map(checker.check, entries[::-1], checker.lost, count)[::-1]
        differing = [one for one in checked if one.row["verdict"] == "differ"]
        with progress.stage("Looking for causes") as count:
            find_cause = functools.partial(checker.find_cause, differing)
            causes = workers.map(find_cause, differing, lambda one, _: one.row, count)
    rows = {row["file"]: row for row in [*(one.row for one in checked), *grouped(causes)]}
    spare = _spare(entries, rows)
    passed_over = contents.passed_over | ({"private, with no port": spare} if spare else {})
    kept = [row for file, row in rows.items() if only or file not in spare]
    return sorted(kept, key=lambda row: (row["name"].lower(), row["file"])), (
        {} if only else passed_over
    )


def chosen(contents: Contents, only: Sequence[str], folder: Path) -> list[Entry]:
    def is_named(entry: Entry, name: str) -> bool:
        return name.removesuffix(".m") in (entry.name, entry.file.removesuffix(".m"))

    for name in only:
        if not any(is_named(entry, name) for entry in contents.functions):
            raise ParityError(f"{folder} holds no function {name} that has an output")
    return [e for e in contents.functions if not only or any(is_named(e, name) for name in only)]


def _spare(entries: Sequence[Entry], rows: dict[str, Row]) -> list[str]:
    """A private function needs no port of its own once all its callers have one."""
    needed: set[str] = set()
    unported = [entry for entry in entries if rows[entry.file]["verdict"] == UNPORTED]
    for entry in reversed(unported):
        if not entry.is_private or entry.file in needed:
            needed.update([entry.file, *entry.calls])
    return sorted(entry.file for entry in unported if entry.file not in needed)
