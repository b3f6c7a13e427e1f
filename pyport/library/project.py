"""A library with its port. It is plain data, so each worker loads both sides for itself."""

import ast
import functools
import inspect
import os
import textwrap
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from types import CodeType, ModuleType
from typing import NamedTuple

from pyport.library.contents import Entry
from pyport.parity import OctaveFunction, Pair, ParityError, dispatched
from pyport.parity.infer import RealCall, real_calls
from pyport.parity.port.finding import Found, Ports, port_names
from pyport.parity.port.keywords import Port


@functools.cache
def _ports(given: str, working_folder: Path) -> Ports:
    return Ports(given)


class Job(NamedTuple):
    entry: Entry
    calls: Sequence[RealCall] = ()


@dataclass(frozen=True)
class Project:
    folder: Path  # or one .m file
    port: str
    sources: tuple[Path, ...] = ()  # of real calls
    paths: tuple[Path, ...] = ()
    packages: tuple[str, ...] = ()
    timeout: float = 30  # for one call
    script_timeout: float = 120

    @property
    def ports(self) -> Ports:
        return _ports(self.port, Path.cwd())

    def function(self, entry: Entry) -> OctaveFunction:
        paths = [*self.paths, *entry.paths]
        return OctaveFunction(entry.path, self.timeout, paths=paths, packages=self.packages)

    def find(self, entry: Entry) -> Found | None:
        """For one choice of a dispatching function: the class or module that has them all."""
        if entry.choice and not self.ports.attribute:
            return self._find_by_name(entry) or self.ports.holder()
        if self.ports.attribute and (entry.choice or not self.folder.is_dir()):
            return self.ports.named()
        return self._find_by_name(entry)

    def _find_by_name(self, entry: Entry) -> Found | None:
        folders = Path(entry.file).parts[:-1]
        found = next(
            filter(None, (self.ports.find(name, folders) for name in port_names(entry.path))), None
        )
        return None if found is None or is_stub(found.port) else found

    def pair(self, entry: Entry, found: Found) -> Pair:
        """With nothing declared but what it takes to call the port."""
        function = self.function(entry)
        if entry.choice:
            return next(x for x in dispatched(function, found.port) if x.label == entry.name)
        return Pair(function, found.port)

    def jobs(self, entries: Sequence[Entry]) -> tuple[list[Job], list[str]]:
        """What there is to check, with the real calls; and what went wrong in gathering those."""
        _ = self.ports.top  # if this fails, it does so for every function
        calls, problems = self.real_calls(entries, [self._port(entry) for entry in entries])
        jobs = [Job(one, calls.get(one.file, ())) for one in self.with_choices(entries)]
        return jobs, problems

    def real_calls(
        self, entries: Sequence[Entry], ports: Sequence[Port | None]
    ) -> tuple[dict[str, list[RealCall]], list[str]]:
        """They are gathered for all functions at once, since the example of one calls others."""
        readable: dict[str, tuple[OctaveFunction, Port | None]] = {}
        for entry, port in zip(entries, ports, strict=True):
            with suppress(ParityError):  # its check will say what is wrong
                _ = (function := self.function(entry)).program
                readable[entry.file] = function, port
        problems: list[str] = []
        calls = real_calls(
            [function for function, _ in readable.values()],
            [port for _, port in readable.values()],
            self.sources,
            timeout=self.script_timeout,
            warn=problems.append,
        )
        return dict(zip(readable, calls, strict=True)), problems

    def with_choices(self, entries: Sequence[Entry]) -> list[Entry]:
        """A function whose first argument names a port in a class or module is one for each."""
        return [one for entry in entries for one in self._choices(entry) or [entry]]

    def _choices(self, entry: Entry) -> list[Entry]:
        with suppress(ParityError):
            found = self.find(entry) or self.ports.holder()
            if found and isinstance(found.port, type | ModuleType):
                pairs = dispatched(self.function(entry), found.port)
                words = [pair.label.rpartition(".")[2] for pair in pairs] * (len(pairs) > 1)
                return [replace(entry, file=f"{entry.file}:{x}", choice=x) for x in words]
        return []

    def _port(self, entry: Entry) -> Port | None:
        with suppress(ParityError):
            if (found := self.find(entry)) and not isinstance(found.port, type | ModuleType):
                return self.pair(entry, found).port
        return None


def place_of(found: Found) -> str:
    """As PORT would name it."""
    file = os.path.relpath(found.module.__file__ or ".")
    return f"{found.module.__name__ if file.startswith('..') else file}:{found.attribute}"


def is_stub(port: Port | CodeType) -> bool:
    """Is its whole body a `raise NotImplementedError`, as in a skeleton?"""
    try:
        [function] = ast.parse(textwrap.dedent(inspect.getsource(port))).body
    except (OSError, TypeError, SyntaxError, ValueError):
        return False
    if not isinstance(function, ast.FunctionDef):
        return False
    body = function.body[ast.get_docstring(function) is not None :]
    return len(body) == 1 and ast.unparse(body[0]).startswith("raise NotImplementedError")
