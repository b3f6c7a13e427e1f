"""`pyport new`: start a port, or the tests of one that is there."""

import functools
from pathlib import Path
from typing import Any

import click

from pyport.cli import common
from pyport.cli.progress import CommandProgress
from pyport.options import Options

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.argument("reference", metavar="REF.m|FOLDER", type=click.Path(path_type=Path))
@click.option("--port", metavar="PORT", help="Write only a test file, for the port that you have.")
@common.sources_option
@click.option("--out", type=_FOLDER, default=".", metavar="DIR", help="Where to write [here].")
@click.option(
    "--path", "paths", type=_FOLDER, multiple=True, metavar="DIR", help="Add to Octave's path."
)
@click.option("--pkg", "packages", multiple=True, metavar="NAME", help="Load an Octave package.")
@click.option(
    "--timeout", type=common.seconds, default=120.0, metavar="SECONDS", help="For a script [120]."
)
def new(port: str | None, **given: Any) -> None:
    """Start a port: write a skeleton and its parity test.

    The test is red until the port is written. With --port, write one test file for a whole
    library that has a port already. No file is ever overwritten.
    """
    from pyport.scaffold import Request, scaffold

    if port is None:
        with CommandProgress().stage(f"{given['reference'].name}: finding specs"):
            written = scaffold(Request(**given), lambda warning: click.echo(warning, err=True))
    else:
        written = _tests_of(port, **given)
    for path in written:
        click.echo(f"Wrote {path}")
    if port is None:
        click.echo("Next: write the port, look over the specs in its test, and run pytest.")
    else:
        click.echo("Next: look over the specs in the test, and run pytest.")


def _tests_of(port: str, reference: Path, out: Path, timeout: float, **given: Any) -> list[Path]:
    from pyport.cli.folder import find_jobs
    from pyport.cli.workers import Workers
    from pyport.library.contents import read_library, spare
    from pyport.library.project import Project
    from pyport.scaffold import library
    from pyport.scaffold.plan import refuse_existing, write_new

    project = Project(reference, port, script_timeout=timeout, **given)
    functions = read_library(reference).functions
    refuse_existing(out, library.file_names(project)[:1])
    with Workers(Options().longest(timeout)) as workers:
        jobs = find_jobs(project, functions, workers, Options())
        with CommandProgress().stage("Finding specs") as count:
            draft = functools.partial(library.draft, project)
            drafts = workers.map(draft, jobs, library.lost, count)
    unported = [one.entry for one in drafts if not (one.module or one.problem)]
    if len(unported) == len(drafts):
        raise common.CouldNotRun(f"{port} has a port of no function in {reference}")
    names = [entry.name for entry in unported if entry.file not in spare(unported)]
    return write_new(out, library.library_files(project, drafts, names, out))
