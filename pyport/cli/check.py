"""`pyport check`: one .m file, or a folder of them, against a port."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pyport.cli import common
from pyport.cli.progress import CommandProgress
from pyport.options import Options

if TYPE_CHECKING:
    from pyport.library.pairing import Completed
    from pyport.parity import OctaveFunction

_CALLS_A_SCRIPT = 4  # a script may take this many times the timeout of one call


def _by_name(ctx: click.Context, option: click.Parameter, items: tuple[str, ...]) -> dict[str, str]:
    named: dict[str, str] = {}
    for item in items:
        name, equals, value = (part.strip() for part in item.partition("="))
        if not (name and equals):
            raise click.BadParameter(f"{item!r} must look like {option.metavar}.")
        if name in named:
            raise click.BadParameter(f"{name} is given twice.")
        named[name] = value
    return named


def _named(flag: str, metavar: str, text: str) -> Callable[[common.Command], common.Command]:
    return click.option(flag, multiple=True, callback=_by_name, metavar=metavar, help=text)


@click.command()
@click.argument("reference", metavar="REF.m|FOLDER")
@click.argument("port", metavar="PORT")
@_named("--arg", "NAME=SPEC", "An argument, such as 'X=float[m,n]'. The rest are inferred.")
@_named("--returns", "NAME=KIND", "An output: value, index, ignore, 'value up to sign' ...")
@_named("--dim", "n=LO..HI", "The range of a dimension [1..8].")
@click.option("--columns", is_flag=True, help="Give the port vectors of shape (m, 1).")
@common.sources_option
@click.option("--only", multiple=True, metavar="NAME", help="Of a folder, just this function.")
@click.option("--path", multiple=True, metavar="DIR", help="Add a folder to Octave's path.")
@click.option("--pkg", multiple=True, metavar="NAME", help="Load an Octave package.")
@click.option(
    "--timeout", type=common.seconds, default=30.0, metavar="SECONDS", help="For one call [30]."
)
@click.option("--fix", is_flag=True, help="Apply the checked patch to the port's file.")
@common.run_options
@click.pass_context
def check(ctx: click.Context, /, **given: Any) -> None:
    """Check that a port agrees with its original, or with a whole folder of them.

    PORT is a file, a folder or an importable module, with an optional :function or :Class.method.

    \b
    pyport check matlab/ mypackage
    pyport check computeCost.m ex1.py \\
        --arg 'X=float[m,n]' --arg 'y=float[m]' --arg 'theta=float[n]'
    """
    options = replace(common.as_options(given), command=_command(given))
    is_many = Path(given["reference"]).is_dir() or given["only"]
    ctx.exit((_check_folder if is_many else _check_function)(given, options))


def _check_function(given: dict[str, Any], options: Options) -> int:
    from pyport.parity import ParityError
    from pyport.parity.render.summary import error_summary
    from pyport.parity.runner import run_pair

    if given["fix"] and (options.replay or not options.explain):
        raise click.UsageError("--fix needs a patch, which --no-explain and --replay rule out.")
    progress = CommandProgress(shows_verdict=not given["as_json"])
    try:
        with progress.stage(f"{Path(given['reference']).stem}: preparing"):
            completed = _completed(given, options)
        if completed is None:
            return _check_folder(given, options)
        if completed.text:
            click.echo(completed.text, err=True)
        outcome = run_pair(completed.pair, options, progress=progress)
    except ParityError as error:
        if given["as_json"]:
            common.show_json(error_summary(Path(given["reference"]).stem, error))
        raise
    row = outcome.row | completed.row
    fix = outcome.explanation.fix if outcome.explanation else None
    if given["fix"] and fix and not fix.refusal:
        fix.apply()
        row |= {"fixed": True, "text": f"{row['text']}\n\nApplied the change to {fix.path}."}
    common.write_page(given["html"], [row])
    if given["as_json"]:
        common.show_json(row)
    else:
        progress.show_rest(row["text"])
    return 0 if row.get("fixed") else common.exit_status([row])


def _check_folder(given: dict[str, Any], options: Options) -> int:
    from pyport.cli.folder import check_folder
    from pyport.library.project import Project
    from pyport.parity.render.library import closing_text, library_text
    from pyport.parity.render.run_page import library_page, write_page

    for flag in ("arg", "returns", "dim", "columns", "fix"):
        if given[flag]:
            raise click.UsageError(f"--{flag} is for one function, and there are several here.")
    paths, timeouts = (
        tuple(map(Path, given["path"])),
        (given["timeout"], _CALLS_A_SCRIPT * given["timeout"]),
    )
    project = Project(
        Path(given["reference"]), given["port"], given["sources"], paths, given["pkg"], *timeouts
    )
    status = check_folder(project, options, given["only"])
    if given["html"]:
        title = f"Migration of {project.folder.resolve().name} to {project.ports.name}"
        write_page(given["html"], library_page(status, title))
    rows = [{key: value for key, value in row.items() if key != "html"} for row in status.rows]
    if given["as_json"]:
        click.echo(closing_text(status), err=True)
        common.show_json(rows)
    else:
        common.show(library_text(status, in_full=bool(given["only"] or options.strength)))
    return common.exit_status(rows)


def _completed(given: dict[str, Any], options: Options) -> "Completed | None":
    """None if the function stands for many: one for each port in a class or module."""
    from pyport.library.pairing import complete
    from pyport.parity import OctaveFunction, Pair
    from pyport.parity.infer import RealCall, real_calls

    function = OctaveFunction(
        given["reference"], given["timeout"], paths=given["path"], packages=given["pkg"]
    )
    signature = function.program.signature
    if not given["replay"]:
        function.launch()
    if (port := _port(given["port"], function)) is None:
        return None
    dims = {name: _range(name, text) for name, text in given["dim"].items()}
    args = given["arg"]
    if args.keys() <= set(signature.inputs):
        args = {name: args[name] for name in signature.inputs if name in args}
    pair = Pair(function, port, args, given["returns"], columns=given["columns"])

    def calls() -> list[RealCall]:
        seconds, warn = _CALLS_A_SCRIPT * given["timeout"], CommandProgress().say
        return real_calls([function], [pair.port], given["sources"], timeout=seconds, warn=warn)[0]

    return complete(pair, options, calls, dims)


def _port(given: str, function: "OctaveFunction") -> Callable[..., Any] | None:
    from pyport.parity import dispatched
    from pyport.parity.port.finding import Found, Ports, port_names
    from pyport.parity.port.loading import snake_case

    ports, program, stem = Ports(given), function.program, function.path.stem
    if ports.attribute:
        named = ports.named()
        found: Found | None = (isinstance(named.port, type) and ports.find(stem)) or named
    else:
        names = stem, program.signature.name, *port_names(program.path)
        found = next(
            filter(None, (ports.find(x, program.name.split(".")[:-1]) for x in names)), None
        )
    holder = ports.holder() if found is None else found if isinstance(found.port, type) else None
    if holder and len(dispatched(function, holder.port)) > 1:
        return None
    if found:
        return found.port
    wanted = " or ".join(dict.fromkeys([stem, snake_case(stem)]))
    raise common.CouldNotRun(f"{given} has no function {wanted}; name the port as {given}:FUNCTION")


def _range(name: str, text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"([0-9]{1,18})(?:\s*\.\.\s*([0-9]{1,18}))?", text)):
        raise click.BadParameter(f"'{name}={text}' must look like n=1..8.", param_hint="--dim")
    return int(match[1]), int(match[2] or match[1])


def _command(given: dict[str, Any]) -> tuple[str, ...]:
    """The words that run this check again."""
    words = ["pyport", "check", given["reference"], given["port"]]
    for flag in ("arg", "returns", "dim"):
        words += [
            w for name, value in given[flag].items() for w in (f"--{flag}", f"{name}={value}")
        ]
    words += [w for flag in ("path", "pkg") for value in given[flag] for w in (f"--{flag}", value)]
    words += [word for source in given["sources"] for word in ("--from", str(source))]
    words += ["--timeout", f"{given['timeout']:g}"] * (given["timeout"] != 30)
    return (*words, *["--columns"] * given["columns"])
