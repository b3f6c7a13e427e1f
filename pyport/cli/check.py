"""`pyport check`: one .m file against one port."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pyport.cli import common
from pyport.cli.progress import CommandProgress
from pyport.options import Row

if TYPE_CHECKING:
    from pyport.parity import Pair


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
@click.argument("reference", metavar="REF.m")
@click.argument("port", metavar="PORT.py[:FUNCTION]")
@_named("--arg", "NAME=SPEC", "An argument, such as 'X=float[m,n]'. The rest are inferred.")
@_named("--returns", "NAME=KIND", "An output: value, index, ignore, 'value up to sign' ...")
@_named("--dim", "n=LO..HI", "The range of a dimension [1..8].")
@click.option("--columns", is_flag=True, help="Give the port vectors of shape (m, 1).")
@click.option("--path", multiple=True, metavar="DIR", help="Add a folder to Octave's path.")
@click.option("--pkg", multiple=True, metavar="NAME", help="Load an Octave package.")
@click.option("--timeout", default=30.0, metavar="SECONDS", help="For one call [30].")
@click.option("--fix", is_flag=True, help="Apply the checked patch to the port's file.")
@common.run_options
@click.pass_context
def check(ctx: click.Context, /, **given: Any) -> None:
    """Check that a port agrees with its original.

    \b
    pyport check computeCost.m ex1.py \\
        --arg 'X=float[m,n]' --arg 'y=float[m]' --arg 'theta=float[n]'
    """
    from pyport.parity import ParityError
    from pyport.parity.render.summary import error_summary
    from pyport.parity.runner import run_pair

    options = common.as_options(given)
    if given["fix"] and (options.replay or not options.explain):
        raise click.UsageError("--fix needs a patch, which --no-explain and --replay rule out.")
    progress = CommandProgress(shows_verdict=not given["as_json"])
    try:
        with progress.stage(f"{Path(given['reference']).stem}: preparing"):
            pair, inferred = _pair(given)
        outcome = run_pair(pair, replace(options, command=_command(given)), progress=progress)
    except ParityError as error:
        if given["as_json"]:
            common.show_json(error_summary(Path(given["reference"]).stem, error))
        raise
    row = outcome.row | inferred
    fix = outcome.explanation.fix if outcome.explanation else None
    if given["fix"] and fix and not fix.refusal:
        fix.apply()
        row |= {"fixed": True, "text": f"{row['text']}\n\nApplied the change to {fix.path}."}
    common.write_page(given["html"], [row])
    if given["as_json"]:
        common.show_json(row)
    else:
        progress.show_rest(row["text"])
    ctx.exit(0 if row.get("fixed") else common.exit_status([row]))


def _pair(given: dict[str, Any]) -> tuple["Pair", Row]:
    """The pair, and what the result is to say of specs that had to be inferred."""
    from pyport.parity import OctaveFunction, Pair
    from pyport.parity.infer import infer, undeclared
    from pyport.parity.recording import with_recorded_specs
    from pyport.parity.render.inferred import inferred_summary, inferred_text

    function = OctaveFunction(
        given["reference"], given["timeout"], paths=given["path"], packages=given["pkg"]
    )
    signature = function.program.signature
    if not given["replay"]:
        function.launch()
    port = _port(given["port"], [function.path.stem, signature.name])
    dims = {name: _range(name, text) for name, text in given["dim"].items()}
    args = given["arg"]
    if args.keys() <= set(signature.inputs):
        args = {name: args[name] for name in signature.inputs if name in args}
    pair = Pair(function, port, args, given["returns"], columns=given["columns"])
    if not undeclared(pair):
        return pair.replace(dims=dims), {}
    if given["replay"]:
        command = replace(common.as_options(given), command=_command(given)).record_command
        return with_recorded_specs(pair, dims, given["replay"], command), {}
    guess = infer(function, port, args, given["returns"], dims, given["columns"])
    click.echo(inferred_text(guess), err=True)
    return guess.completed(pair), {"inferred": inferred_summary(guess)}


def _port(given: str, names: list[str]) -> Callable[..., Any]:
    from pyport.parity.port.loading import find_function, load_module, snake_case

    match = re.fullmatch(r"(.+):(\w+)", given)
    file, names = (match[1], [match[2]]) if match else (given, names)
    module = load_module(Path(file))
    for name in names:
        if callable(port := getattr(module, name, None) if match else find_function(module, name)):
            return port
    wanted = " or ".join(dict.fromkeys([names[0], snake_case(names[0])]))
    raise common.CouldNotRun(f"{file} has no function {wanted}; name the port as {file}:FUNCTION")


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
    words += ["--timeout", f"{given['timeout']:g}"] * (given["timeout"] != 30)
    return (*words, *["--columns"] * given["columns"])
