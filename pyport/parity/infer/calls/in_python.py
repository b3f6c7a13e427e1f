"""Run docstrings, scripts and tests in Python, and note their calls of the ports.

They run in a forked child, so that they leave nothing behind in the ports' modules.
"""

import ast
import contextlib
import inspect
import io
import os
import pickle
import runpy
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

import numpy as np

from pyport.parity.errors import ParityError
from pyport.parity.infer.calls.call import RealCall
from pyport.parity.infer.calls.examples import docstring_example
from pyport.parity.octave.isolation import Lost, isolated
from pyport.parity.port.silence import silenced
from pyport.parity.port.watchdog import PortTimeout, watching
from pyport.parity.port.writes import writes_redirected

Ports = Mapping[Path, Callable[..., Any]]  # by the file of the reference
Found = list[tuple[Path, RealCall]]

_EXAMPLE_SECONDS = 5.0
_CALLS_AN_EXAMPLE = 2000
_FIRST_CALLS = 24  # after these, only every power of two is noted


class _Enough(BaseException):
    """Ends an example that has shown what it has to show."""


def calls_in_docstrings(ports: Ports) -> Found:
    examples = [(port, docstring_example(inspect.getdoc(port) or "")) for port in ports.values()]
    examples = [(port, code) for port, code in examples if _leads_to_call(port, code)]

    def work() -> Iterator[Found]:
        for port, statements in examples:
            origin = f"the docstring of {_function(port).__name__}"
            with _noting(ports, origin, _EXAMPLE_SECONDS, _CALLS_AN_EXAMPLE) as found:
                _run_example(port, statements)
            yield found

    calls: Found = []
    with contextlib.suppress(Lost):
        for found in isolated(work(), _EXAMPLE_SECONDS * (1 + len(examples))) if examples else ():
            calls += found
    return calls


def calls_in_script(script: Path, ports: Ports, timeout: float) -> tuple[Found, str]:
    """Also say why the script stopped early, if it did. A file of tests is given to pytest."""

    def work() -> Iterator[tuple[Found, str]]:
        problem = f"{script.name} did not end within {timeout:g} s; --timeout allows more"
        with _noting(ports, script.name, timeout) as found:
            problem = _run_script(script.resolve())
        yield found, problem

    try:
        [result] = isolated(work(), timeout + _EXAMPLE_SECONDS)
    except Lost as error:
        raise ParityError(f"{script.name} could not be run: it {error}") from None
    return result


def _function(port: Callable[..., Any]) -> Any:
    """The function that has the code, inside any decorator, partial or bound method."""
    function = inspect.unwrap(getattr(port, "func", port))
    return getattr(function, "__func__", function)


def _required(port: Callable[..., Any]) -> list[str]:
    parameters = inspect.signature(_function(port)).parameters.values()
    return [p.name for p in parameters if p.default is p.empty and p.kind < p.VAR_POSITIONAL]


def _leads_to_call(port: Callable[..., Any], statements: list[str]) -> bool:
    if not inspect.isfunction(_function(port)):
        return False
    code = "\n".join(statements)
    names = (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name))
    is_set = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return f"{_function(port).__name__}(" in code or bool(is_set and is_set >= {*_required(port)})


def _run_example(port: Callable[..., Any], statements: list[str]) -> None:
    function = _function(port)
    package = function.__module__.partition(".")[0]
    scope = {"np": np, "numpy": np, package: sys.modules.get(package), **function.__globals__}
    if not any(f"{function.__name__}(" in statement for statement in statements):
        statements = [*statements, f"{function.__name__}({', '.join(_required(port))})"]
    for statement in statements:
        with contextlib.suppress(Exception):
            exec(statement, scope)


def _run_script(script: Path) -> str:
    path, argv = sys.path[:], sys.argv
    sys.path, sys.argv = [str(script.parent), *path], [str(script)]
    try:
        with contextlib.chdir(script.parent):
            if not (script.name.startswith("test") or script.stem.endswith("_test")):
                runpy.run_path(str(script), run_name="__main__")
                return ""
            import pytest

            flags = "-p", "no:cacheprovider", "--assert=plain", "--capture=no", "-o", "addopts="
            status = pytest.main([str(script), *flags, "--import-mode=importlib"])
            if status == pytest.ExitCode.NO_TESTS_COLLECTED:
                runpy.run_path(str(script), run_name="__main__")
            is_run = status not in (pytest.ExitCode.INTERRUPTED, pytest.ExitCode.USAGE_ERROR)
            return "" if is_run else f"pytest cannot collect the tests in {script.name}"
    except SystemExit:
        return ""
    except Exception as error:
        return f"{script.name} stopped: {type(error).__name__}: {error}"
    finally:
        sys.path, sys.argv = path, argv


@contextlib.contextmanager
def _noting(ports: Ports, origin: str, seconds: float, most: float = np.inf) -> Iterator[Found]:
    """Note the calls of the ports in this block, which runs unattended and writes to copies."""
    found: Found = []
    functions = {file: _function(port) for file, port in ports.items()}
    # A script may import the port's file a second time, which makes new functions of its code.
    files = {_place(f.__code__): file for file, f in functions.items() if inspect.isfunction(f)}
    names, counts = {name for _, name in files}, Counter[tuple[Path, bool]]()

    def file_of(frame: FrameType | None) -> Path | None:
        is_named_so = frame is not None and frame.f_code.co_name in names
        return files.get(_place(frame.f_code)) if frame and is_named_so else None

    def note(frame: FrameType, event: str, _: object) -> None:
        if event == "call" and (file := file_of(frame)):
            is_direct = file_of(frame.f_back) is None
            counts[file, is_direct] += 1
            if (count := counts[file, is_direct]) <= _FIRST_CALLS or count.bit_count() == 1:
                with contextlib.suppress(Exception):  # an argument cannot be copied
                    given = _arguments(functions[file], frame)
                    args = pickle.loads(pickle.dumps(tuple(given.values())))
                    found.append((file, RealCall(args, origin, is_direct, tuple(given))))
            if counts.total() > most:
                raise _Enough

    stdin, profile, bytecode = sys.stdin, sys.getprofile(), sys.dont_write_bytecode
    sys.stdin, sys.dont_write_bytecode = io.StringIO(), True
    os.environ["MPLBACKEND"] = "Agg"  # `show` would wait for its window to be closed
    np.random.seed(0)  # noqa: NPY002 - the generator that examples use
    with silenced(), writes_redirected(), contextlib.suppress(_Enough, PortTimeout):
        try:
            with watching(int, seconds):
                sys.setprofile(note)
                yield found
        finally:
            sys.setprofile(profile)
            sys.stdin, sys.dont_write_bytecode = stdin, bytecode


def _place(code: CodeType) -> tuple[str, str]:
    return os.path.abspath(code.co_filename), code.co_name  # noqa: PTH100 - runs on every call


def _arguments(function: Any, frame: FrameType) -> dict[str, Any]:
    """By name, but for `self` and for those at the end that have their defaults."""
    parameters = list(inspect.signature(function).parameters.values())
    named = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    values = frame.f_locals
    while named and values[named[-1].name] is named[-1].default:
        named.pop()
    return {p.name: values[p.name] for p in named if p.name not in ("self", "cls")}
