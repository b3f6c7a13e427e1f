"""Do something for every function of a library, on all cores."""

import functools
from collections.abc import Sequence

import click

from pyport.cli.progress import CommandProgress
from pyport.cli.workers import Workers
from pyport.library.checking import UNPORTED, Checker, grouped
from pyport.library.contents import Entry, read_library, spare
from pyport.library.project import Job, Project
from pyport.options import Options
from pyport.parity import ParityError
from pyport.parity.octave.process import find_octave
from pyport.parity.render.layout import printable
from pyport.parity.render.library import Status


def check_folder(project: Project, options: Options, only: Sequence[str]) -> Status:
    contents, progress = read_library(project.folder), CommandProgress()
    checker = Checker(project, options, is_close_look=bool(only))
    with Workers(options.longest(project.timeout)) as workers:
        jobs = _chosen(find_jobs(project, contents.functions, workers, options), only)
        with progress.stage("Checking functions") as count:
            # Callers are slower than their callees, and a slow one that came last would run alone.
            checked = workers.map(checker.check, jobs[::-1], checker.lost, count)[::-1]
        differing = [one for one in checked if one.row["verdict"] == "differ"]
        with progress.stage("Looking for causes") as count:
            find_cause = functools.partial(checker.find_cause, differing)
            causes = workers.map(find_cause, differing, lambda one, _: one.row, count)
    rows = {row["file"]: row for row in [*(one.row for one in checked), *grouped(causes)]}
    passed_over = {} if only else contents.passed_over
    unported = [one.entry for one in checked if one.row["verdict"] == UNPORTED]
    if not only and (private := spare(unported)):
        passed_over["private, with no port"] = sorted(rows.pop(file)["file"] for file in private)
    return Status(sorted(rows.values(), key=lambda row: row["name"].lower()), passed_over)


def find_jobs(
    project: Project, entries: Sequence[Entry], workers: Workers, options: Options
) -> list[Job]:
    """The user's Python runs only in workers, where a crash costs one step and not the run."""

    def without_ports(entries: Sequence[Entry], why: str) -> tuple[list[Job], list[str]]:
        calls, problems = project.real_calls(entries, [None] * len(entries))
        jobs = [Job(entry, calls.get(entry.file, ())) for entry in entries]
        return jobs, [f"No calls are taken from Python: {why}", *problems]

    _ = project.ports  # raises if there is no such port
    workers.start(len(entries))
    with CommandProgress().stage("Reading the port and running the examples") as count:
        if options.replay:
            [found] = workers.map(project.with_choices, [entries], lambda same, _: [*same], count)
            return [Job(entry) for entry in found]
        find_octave()
        [(jobs, problems)] = workers.map(project.jobs, [entries], without_ports, count)
    for problem in problems:
        click.echo(printable(problem), err=True)
    return jobs


def _chosen(jobs: list[Job], only: Sequence[str]) -> list[Job]:
    for name in only:
        if not any(job.entry.is_called(name) for job in jobs):
            raise ParityError(f"--only {name}: there is no such function with an output")
    return [job for job in jobs if not only or any(map(job.entry.is_called, only))]
