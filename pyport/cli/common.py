"""What the commands share: options, errors, progress, colour and exit statuses."""

import io
import json
import os
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from pyport.options import Options, Row

Command = TypeVar("Command", bound=Callable[..., Any])

# The first verdict that occurs sets the exit status.
_EXIT_STATUSES = {"differ": 1, "error": 2, "inconclusive": 3}
_PASSED_ON = ("cases", "seed", "budget", "record", "replay", "strength")
_COLOURS = {
    r"(?m)(?<= )agree(?=  |,|$)|^  \+.*": "green",
    r"(?m)(?<= )(?:differ(?: \(edge\))?|error)(?=  |,)|^  -.*": "red",
    r"(?m)(?<= )(?:inconclusive|not written|edge)(?=  |,|$)": "yellow",
}


def seconds(text: str) -> float:
    if not (number := float(text)) > 0:
        raise ValueError("it must be a positive number of seconds")
    return number


_FOLDER = click.Path(file_okay=False, path_type=Path)
_RUN_OPTIONS = [
    click.option("--cases", type=click.IntRange(min=1), metavar="N", help="Inputs to try [5000]."),
    click.option("--seed", type=click.IntRange(min=0), metavar="N", help="Repeat that run."),
    click.option("--budget", type=seconds, metavar="SECONDS", help="Time for each pair [60]."),
    click.option("--json", "as_json", is_flag=True, help="Print the result as JSON."),
    click.option("--no-explain", is_flag=True, help="Do not search for causes and patches."),
    click.option("--strength", is_flag=True, help="List the mistakes that the specs would miss."),
    click.option(
        "--html",
        type=click.Path(dir_okay=False, path_type=Path),
        metavar="FILE",
        help="Also write the result as a page.",
    ),
    click.option("--record", type=_FOLDER, metavar="DIR", help="Keep Octave's results there."),
    click.option("--replay", type=_FOLDER, metavar="DIR", help="Use those, without Octave."),
]
sources_option = click.option(
    "--from",
    "sources",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    metavar="SCRIPT|FOLDER",
    help="Run these scripts and tests, and take specs and examples from their calls.",
)


class CouldNotRun(click.ClickException):
    exit_code = 2


class Commands(click.Group):
    """Turns every error that we raise on purpose into one message and exit status 2."""

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            raise click.exceptions.Exit(130) from None  # Click's own 1 would read as "differ"
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Exception as error:
            from pyport.parity.errors import ParityError

            if not isinstance(error, ParityError | OSError | MemoryError):
                sys.excepthook(type(error), error, error.__traceback__)
            raise CouldNotRun(str(error) or type(error).__name__) from None


def run_options(command: Command) -> Command:
    """Add the options that `as_options` takes."""
    for option in reversed(_RUN_OPTIONS):
        command = option(command)
    return command


def as_options(given: dict[str, Any]) -> Options:
    if given["record"] and given["replay"]:
        raise click.UsageError("Give --record or --replay, not both.")
    if given["strength"] and given["replay"]:
        raise click.UsageError("--strength needs Octave, so it cannot go with --replay.")
    if given["html"]:
        from pyport.parity.render.files import refuse_to_overwrite

        refuse_to_overwrite(given["html"])
    same = {name: given[name] for name in _PASSED_ON}
    return Options(explain=not given["no_explain"], html=bool(given["html"]), **same)


def show(text: str) -> None:
    """Print a report. Click drops the colours in a pipe."""
    for pattern, colour in _COLOURS.items():
        text = re.sub(pattern, click.style(r"\g<0>", fg=colour), text)
    click.echo(text, color=False if os.environ.get("NO_COLOR") else None)


def write_page(path: Path | None, rows: Sequence[Row]) -> None:
    """Write the page if one was asked for, and take its parts out of the rows."""
    if path is not None:
        from pyport.parity.render.run_page import write_run_page

        write_run_page(path, rows)
        for row in rows:
            row.pop("html", None)


def show_json(data: Row | list[Row]) -> None:
    click.echo(json.dumps(data, allow_nan=False))


def exit_status(rows: Sequence[Row]) -> int:
    verdicts = {row["verdict"] for row in rows}
    return next((status for verdict, status in _EXIT_STATUSES.items() if verdict in verdicts), 0)
