"""Write one test file for a library that has a port already."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType

from pyport.library.contents import Entry
from pyport.library.pairing import complete
from pyport.library.project import Job, Project
from pyport.options import Options
from pyport.parity import Convention, ParityError, with_convention
from pyport.parity.infer import Inference, sketch
from pyport.parity.port.loading import snake_case
from pyport.scaffold.examples import Examples
from pyport.scaffold.pairs import declaration, example_sources, from_here
from pyport.scaffold.text import bracketed, identifier, literal, render, string

_USED_BY_THE_TEST = frozenset(["np", "pair", "pytest", "stored", "sys", "dict", "str"])


@dataclass(frozen=True)
class Module:
    """How the test comes by a module of the port."""

    name: str
    file: Path
    root: Path | None  # the folder that has to be on Python's path, if it is not installed
    can_import: bool  # else its name is taken, or is none that Python allows


@dataclass(frozen=True)
class Draft:
    """What was found out about one function. Without a module, it has no port."""

    entry: Entry
    module: Module | None = None
    attribute: str = ""
    guess: Inference | None = None
    convention: Convention | None = None
    problem: str = ""  # why its port or its specs could not be found


def draft(project: Project, job: Job) -> Draft:
    try:
        if (found := project.find(job.entry)) is None:
            return Draft(job.entry)
        pair = with_convention(project.pair(job.entry, found))
    except ParityError as error:
        return lost(job, _first_line(error))
    try:
        completed, problem = complete(pair, Options(), lambda: job.calls), ""
        pair, guess = completed.pair, completed.inference or Inference(dict(pair.args or {}))
    except ParityError as error:
        guess, problem = sketch(pair.function), _first_line(error)
        guess.args |= pair.args or {}
    if unlike := guess.unlike_examples:
        guess.examples += unlike
        guess.notes.append(
            f"The last {len(unlike)} of the examples fit the specs only while guessed."
        )
    attribute = ".".join(filter(None, [found.attribute, job.entry.choice]))
    return Draft(
        job.entry,
        _module(found.module, project),
        _on_object(attribute, pair.port),
        replace(guess, outputs=()),
        pair.convention,
        problem,
    )


def lost(job: Job, why: str) -> Draft:
    return Draft(job.entry, problem=why)


def file_names(project: Project) -> tuple[str, str]:
    """The test, and the side file for its large examples."""
    stem = project.folder.resolve().name.removesuffix(".m").lstrip("+")
    name = f"test_{identifier(snake_case(stem))}"
    return f"{name}.py", f"{name}.npz"


def library_files(
    project: Project, drafts: Sequence[Draft], unported: Sequence[str], out: Path
) -> dict[str, bytes]:
    test_file, side_file = file_names(project)
    folder = project.folder if project.folder.is_dir() else project.folder.parent
    modules = sorted({d.module for d in drafts if d.module}, key=lambda module: module.name)
    names = {m: m.name if m.can_import else identifier(f"port_{m.file.stem}") for m in modules}
    examples, tests, calls = Examples(), dict[str, tuple[Draft, list[str]]](), list[str]()
    for one in (one for one in drafts if one.module or one.problem):
        name, lines = identifier(f"test_{snake_case(one.entry.name)}", tests), []
        if one.module and one.guess:
            function, key = project.function(one.entry), string(name.removeprefix("test_"))
            lines = [
                f"FOLDER / {string(one.entry.path.relative_to(folder).as_posix())}",
                f"{names[one.module]}.{one.attribute}",
                *declaration(function, one.guess, out, 8),
            ]
            if sources := example_sources(function, one.guess, examples, 8):
                calls.append(bracketed(f"{key}: [", sources, "]", 4))
                lines.append(f"examples=CALLS[{key}]")
            lines += _other_keywords(one)
        tests[name] = one, lines
    is_on_path = not (out / "__init__.py").is_file()  # pytest puts the test's own folder there
    roots = {m.root for m in modules if m.root and m.can_import} - {is_on_path and out.resolve()}
    test = render(
        "library.py.jinja",
        library=project.folder.resolve().name,
        port=project.ports.name,
        folder=from_here(folder.resolve(), out),
        roots=[
            string(Path(os.path.relpath(root, out.resolve())).as_posix()) for root in sorted(roots)
        ],
        imported=[m.name for m in modules if m.can_import],
        loaded={names[m]: from_here(m.file, out) for m in modules if not m.can_import},
        tests=tests,
        unported=unported,
        calls=calls,
        side_file=side_file if examples.arrays else None,
        code="\n".join([*calls, *(line for _, lines in tests.values() for line in lines)]),
    )
    return {test_file: test.encode()} | (
        {side_file: examples.side_file()} if examples.arrays else {}
    )


def _other_keywords(one: Draft) -> list[str]:
    lines = []
    if one.convention and (given := {k: v for k, v in vars(one.convention).items() if v}):
        items = [f"{key}={literal(value, len(key) + 1, 12)}" for key, value in given.items()]
        lines.append(bracketed("convention=Convention(", items, ")", 8))
    lines += [f"name={string(one.entry.name)}"] * bool(one.entry.choice)
    return lines + ["guessed=True"] * bool(one.guess and one.guess.guess.args)


def _on_object(attribute: str, port: object) -> str:
    """`Class().method`, unless it is a method of the class itself."""
    owner, dot, method = attribute.rpartition(".")
    is_of_object = dot and not isinstance(getattr(port, "__self__", type), type)
    return f"{owner}().{method}" if is_of_object else attribute


def _module(module: ModuleType, project: Project) -> Module:
    file, parts = Path(module.__file__ or "").resolve(), module.__name__.split(".")
    root = file.parents[len(parts) - (file.stem != "__init__")]
    is_own_name = [*file.relative_to(root).with_suffix("").parts[: len(parts)]] == parts
    can_import = is_own_name and all(identifier(part) == part for part in parts)
    is_installed = project.ports.is_installed and root != Path.cwd()
    can_import &= parts[0] not in _USED_BY_THE_TEST and parts[0] not in sys.stdlib_module_names
    return Module(module.__name__, file, None if is_installed else root, can_import)


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]
