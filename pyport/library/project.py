"""A library with its port. It is plain data, so each worker loads both sides for itself."""

import ast
import functools
import inspect
import os
import textwrap
from dataclasses import dataclass
from pathlib import Path

from pyport.library.contents import Entry
from pyport.parity import OctaveFunction
from pyport.parity.port.finding import Found, Ports
from pyport.parity.port.keywords import Port

_ports = functools.cache(Ports)


@dataclass(frozen=True)
class Project:
    folder: Path
    port: str
    sources: tuple[Path, ...] = ()  # of real calls
    paths: tuple[Path, ...] = ()
    packages: tuple[str, ...] = ()
    timeout: float = 30

    @property
    def ports(self) -> Ports:
        return _ports(self.port)

    def function(self, entry: Entry) -> OctaveFunction:
        paths = [*self.paths, *entry.paths]
        return OctaveFunction(entry.path, self.timeout, paths=paths, packages=self.packages)

    def find(self, entry: Entry) -> Found | None:
        return self.ports.find(entry.name, Path(entry.file).parts[:-1])


def place_of(found: Found) -> str:
    """As PORT would name it."""
    file = os.path.relpath(found.module.__file__ or "")
    return f"{found.module.__name__ if file.startswith('..') else file}:{found.attribute}"


def is_stub(port: Port) -> bool:
    """Is its whole body a `raise NotImplementedError`, as in a skeleton?"""
    try:
        [function] = ast.parse(textwrap.dedent(inspect.getsource(port))).body
    except (OSError, TypeError, SyntaxError, ValueError):
        return False
    if not isinstance(function, ast.FunctionDef):
        return False
    body = function.body[ast.get_docstring(function) is not None :]
    return len(body) == 1 and ast.unparse(body[0]).startswith("raise NotImplementedError")
