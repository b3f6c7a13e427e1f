"""Gather the calls that a library's examples, tests and scripts make. See docs/inference.md."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any

from pyport.parity.errors import OctaveError, ParityError
from pyport.parity.infer.calls import in_octave, in_python
from pyport.parity.infer.calls.call import RealCall
from pyport.parity.octave.function import OctaveFunction
from pyport.parity.octave.source import load_source

__all__ = ["RealCall", "real_calls"]

_MOST_NEIGHBOURS = 8
_MOST_FILES_READ = 500
_NO_EXAMPLES = ("setup.py", "conftest.py", "__init__.py", "__main__.py")


def real_calls(
    functions: Sequence[OctaveFunction],
    ports: Sequence[Callable[..., Any] | None] = (),
    sources: Sequence[str | PathLike[str]] = (),
    *,
    timeout: float = 120,
    warn: Callable[[str], None] = lambda problem: None,
) -> list[list[RealCall]]:
    """The real calls of each function. `ports` are in the same order, with None for a gap.

    `sources` are scripts and tests in either language, or folders of them. Each has `timeout`
    seconds, and `warn` is told of those that stop early.
    """
    by_file = {f.path: port for f, port in zip(functions, ports, strict=False) if port}
    calls: dict[Path, list[RealCall]] = {function.path: [] for function in functions}
    names = {file.stem for file in calls}
    names |= {getattr(port, "__name__", file.stem) for file, port in by_file.items()}
    found: list[tuple[Path, RealCall]] = []
    files = [*calls, *_neighbours(calls)]
    for source in map(Path, sources):
        for file in _files_in(source, names, calls):
            try:
                if file.suffix == ".py":
                    more, problem = in_python.calls_in_script(file, by_file, timeout)
                elif _is_script(file):
                    more, problem = in_octave.calls_in_script(file, functions, timeout)
                else:
                    more, problem = [], ""
            except ParityError as error:
                if file == source:
                    raise
                more, problem = [], str(error)
            found += more
            files += [file.resolve()] * (file.suffix == ".m")
            if problem:
                warn(problem + "\nThe calls before that are kept." * bool(more))
    with suppress(OctaveError):  # the check of the function says what is wrong
        found += in_octave.calls_in_examples(list(dict.fromkeys(files)), functions)
    for file, call in (*found, *in_python.calls_in_docstrings(by_file)):
        calls[file].append(call)
    return [calls[function.path] for function in functions]


def _files_in(source: Path, names: Collection[str], library: Collection[Path]) -> Iterator[Path]:
    """The file itself, or those in a folder that mention one of the names."""
    if not source.is_dir():
        if not source.is_file():
            raise ParityError(f"cannot read {source}: no such file")
        if source.suffix not in (".m", ".py"):
            raise ParityError(f"{source} is neither a .m file nor a Python file")
        yield source
        return
    for file in sorted([*source.rglob("*.m"), *source.rglob("*.py")]):
        parts = file.relative_to(source).parts
        is_hidden = any(part.startswith(".") or part == "site-packages" for part in parts)
        is_other = is_hidden or file.name in _NO_EXAMPLES or file.resolve() in library
        # A test that uses pyport makes generated calls.
        if not is_other and _mentions(file, names) and not _mentions(file, ["pyport"]):
            yield file


def _is_script(file: Path) -> bool:
    """A function that needs no arguments counts as one."""
    signature = load_source(file).signature
    return not (signature and signature.inputs)


def _neighbours(library: Collection[Path]) -> list[Path]:
    """Other functions of the same folders that may call these, and have examples of their own."""
    names, folders = {file.stem for file in library}, sorted({file.parent for file in library})
    files = [file for folder in folders for file in sorted(folder.glob("*.m"))[:_MOST_FILES_READ]]
    others = (file for file in files if file not in library and _mentions(file, names))
    return list(others)[:_MOST_NEIGHBOURS]


def _mentions(file: Path, names: Collection[str]) -> bool:
    try:
        return not set(re.findall(r"\w+", load_source(file).text)).isdisjoint(names)
    except OctaveError:
        return False
