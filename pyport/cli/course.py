"""`pyport course`: the ports of the course, or a learner's own, against the references."""

from pathlib import Path
from typing import Any

import click

from pyport.cli import common
from pyport.cli.progress import CommandProgress


@click.command()
@click.argument("exercises", nargs=-1, metavar="[exN[/FUNCTION]]...")
@click.option(
    "--ref",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Use the .m files in your own course folder.",
)
@click.option(
    "--port",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Check your own Python for one exercise.",
)
@common.run_options
@click.pass_context
def course(
    ctx: click.Context,
    /,
    exercises: tuple[str, ...],
    ref: Path | None,
    port: Path | None,
    **given: Any,
) -> None:
    """Check the exercises of Andrew Ng's Machine Learning course.

    With no exercise, check all eight.
    """
    from pyport.cli.workers import Workers
    from pyport.course.grading import Course
    from pyport.parity.render.summary import error_summary
    from pyport.parity.render.table import NOT_WRITTEN, table_lines

    if port and not exercises:
        raise click.UsageError(
            f"Name the exercise that {port} solves: pyport course ex1 --port ..."
        )
    options = common.as_options(given)
    grader = Course(options, ref, port)
    with Workers() as workers, CommandProgress().stage("Checking functions") as count:
        names = grader.names(exercises)
        if len(names) == 1:
            rows = [grader.grade(names[0])]
        else:
            rows = workers.map(grader.grade, names, error_summary, count)
    common.write_page(given["html"], rows)
    if given["as_json"]:
        common.show_json(rows)
    else:
        written = [row for row in rows if row.get("message") != NOT_WRITTEN]
        detailed = [row for row in written if row["verdict"] != "agree" or options.strength]
        common.show("\n\n".join([*(row["text"] for row in detailed), "\n".join(table_lines(rows))]))
    ctx.exit(common.exit_status(rows))
