"""Decide which files to write, and write all of them or none."""

import functools
import os
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.metadata import packages_distributions
from pathlib import Path

from pyport.library.contents import NO_OUTPUT, read_library
from pyport.parity import OctaveError, OctaveFunction, ParityError
from pyport.parity.infer import (
    Inference,
    NeedsSpec,
    RealCall,
    infer,
    infer_from_calls,
    real_calls,
    sketch,
)
from pyport.parity.infer.values import can_describe
from pyport.parity.port.loading import snake_case
from pyport.scaffold.examples import Examples
from pyport.scaffold.pairs import declaration, example_sources, from_here
from pyport.scaffold.skeleton import IMPORTED, skeleton
from pyport.scaffold.text import bracketed, identifier, render

_USED_BY_THE_TEST = ("assert_parity", "csr_array", "pytest", "pair", "stored", "dict", "str")


@dataclass(frozen=True)
class Request:
    reference: Path  # a function file, or a folder of them
    out: Path = Path()
    sources: Sequence[Path] = ()  # of real calls
    paths: Sequence[Path] = ()
    packages: Sequence[str] = ()
    timeout: float = 120  # for a script


@dataclass(frozen=True)
class Target:
    """A reference, and what its port is called."""

    function: OctaveFunction
    name: str
    module: str

    @property
    def files(self) -> tuple[str, str, str]:
        return f"{self.module}.py", f"test_{self.module}.py", f"test_{self.module}.npz"


def scaffold(request: Request, warn: Callable[[str], None]) -> list[Path]:
    """Write a port and a test for each function, and return their paths."""
    targets = [_target(function) for function in _functions(request, warn)]
    names = [name for target in targets for name in target.files[:2]]
    for name in names:
        if names.count(name) > 1:
            raise ParityError(f"two functions would both be ported in {name}; give one at a time")
    refuse_existing(request.out, names)
    contents: dict[str, bytes] = {}
    for target, calls in zip(targets, _calls(request, targets, warn), strict=True):
        contents |= _contents(request, target, _guesses(target, calls, request, warn))
    return write_new(request.out, contents)


def _functions(request: Request, warn: Callable[[str], None]) -> list[OctaveFunction]:
    def load(file: Path, paths: Sequence[Path] = ()) -> OctaveFunction:
        function = OctaveFunction(file, paths=[*request.paths, *paths], packages=request.packages)
        signature = function.program.signature
        if not (signature.outputs or signature.varargout):
            raise ParityError(f"{file} has no output to compare")
        function.load()
        return function

    if not request.reference.is_dir():
        return [load(request.reference)]
    OctaveFunction.from_source("function pyport_ready()\nend").load()  # a missing Octave is no skip
    contents, functions = read_library(request.reference), []
    for file in contents.passed_over.get(NO_OUTPUT, ()):
        warn(f"Skipped: {request.reference / file} has no output to compare")
    # Other subfolders may be libraries of their own, so only the helpers in them are taken.
    wanted = {entry.file for entry in contents.functions if entry.is_on_path}
    for entry in reversed(contents.functions):
        wanted.update(entry.calls if entry.file in wanted else ())
    for entry in contents.functions:
        try:
            functions += (
                [load(entry.path, entry.paths)] if entry.file in wanted or not wanted else []
            )
        except ParityError as error:
            warn(f"Skipped: {error}")
    if not functions:
        raise ParityError(f"{request.reference} holds no function to port")
    return functions


_installed = functools.cache(packages_distributions)


def _target(function: OctaveFunction) -> Target:
    stem = snake_case(function.path.stem)
    module = identifier(stem)
    # A module called signal.py or numpy.py would hide the real one, and pytest runs test_*.py.
    hides = module in sys.stdlib_module_names or module in _installed()
    if hides or re.fullmatch(r"test_.*|.*_test|conftest|setup|pyport", module):
        module = f"port_{module}" + "_" * module.endswith("_test")
    name = f"port_{stem}" if stem.startswith("test") else stem
    return Target(function, identifier(name, IMPORTED + _USED_BY_THE_TEST), module)


def _calls(
    request: Request, targets: Sequence[Target], warn: Callable[[str], None]
) -> list[list[RealCall]]:
    functions, problems = [target.function for target in targets], list[str]()
    calls = real_calls(
        functions, (), request.sources, timeout=request.timeout, warn=problems.append
    )
    if request.sources and not any(_from_sources(own, request) for own in calls):
        called = functions[0].path.stem if len(functions) == 1 else "any of the functions"
        scripts = " and ".join(source.name for source in request.sources)
        raise ParityError("\n".join(problems) or f"{scripts} never calls {called}")
    for problem in problems:
        warn(problem)
    return calls


def _from_sources(calls: Sequence[RealCall], request: Request) -> list[RealCall]:
    """As opposed to those in help texts and `%!` blocks."""
    files = (file for s in request.sources for file in (s.rglob("*") if s.is_dir() else [s]))
    names = {file.name for file in files}
    return [call for call in calls if call.origin in names]


def _guesses(
    target: Target, calls: Sequence[RealCall], request: Request, warn: Callable[[str], None]
) -> list[Inference]:
    scripted = _from_sources(calls, request)
    if usable := [call.args for call in scripted if all(map(can_describe, call.args))]:
        return infer_from_calls(target.function, usable)
    if request.sources:
        how = "Every call passes a function handle or an object to" if scripted else "Nothing calls"
        warn(f"{how} {target.function.path.stem}, so its specs are guessed.")
    try:
        return [infer(target.function, calls=calls)]
    except (NeedsSpec, OctaveError) as error:
        problem = str(error).splitlines()[0]
        warn(f"Correct the specs in {target.files[1]}: {problem}")
        return [replace(sketch(target.function), notes=[f"TODO: {problem}"])]


def _contents(request: Request, target: Target, guesses: list[Inference]) -> dict[str, bytes]:
    examples, function = Examples(), target.function
    declarations = [declaration(function, guess, request.out, 4) for guess in guesses]
    for guess, lines in zip(guesses, declarations, strict=True):
        if calls := example_sources(function, guess, examples, 8):
            lines.append(bracketed("examples=[", calls, "]", 4))
    port_file, test_file, side_file = target.files
    test = render(
        "test.py.jinja",
        target=target,
        module="." * (request.out / "__init__.py").is_file() + target.module,
        reference=from_here(function.path, request.out),
        pairs=list(zip(guesses, declarations, strict=True)),
        side_file=side_file if examples.arrays else None,
        example_code="\n".join(
            x for lines in declarations for x in lines if x.startswith("examples")
        ),
    )
    port = skeleton(function.program, target.name, guesses)
    contents = {port_file: port.encode(), test_file: test.encode()}
    return contents | ({side_file: examples.side_file()} if examples.arrays else {})


def refuse_existing(folder: Path, names: Sequence[str]) -> None:
    for name in names:
        if os.path.lexists(folder / name):
            raise ParityError(f"{folder / name} already exists, so nothing was written")


def write_new(folder: Path, contents: Mapping[str, bytes]) -> list[Path]:
    refuse_existing(folder, list(contents))
    folder.mkdir(parents=True, exist_ok=True)
    written = []
    try:
        for name, content in contents.items():
            with (folder / name).open("xb") as file:
                written.append(folder / name)
                file.write(content)
    except BaseException:
        for path in written:
            path.unlink()
        raise
    return written
