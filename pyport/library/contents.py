"""What a folder of .m files holds, and which of its functions call which. Nothing here runs."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from pyport.mfile import Source
from pyport.parity.errors import OctaveError, ParityError
from pyport.parity.octave.source import load_source, read_signature

NO_OUTPUT = "without an output"
_TEST_SUITES = frozenset(["functiontests", "initTestSuite", "buildplan"])


@dataclass(frozen=True)
class Entry:
    """A function of the library."""

    path: Path
    file: str  # its path inside the library, which tells namesakes apart
    calls: tuple[str, ...] = ()  # the files of the library's functions that it calls itself
    paths: tuple[Path, ...] = ()  # the other folders of the library that it needs
    choice: str = ""  # the first argument, if that names what is computed

    @property
    def name(self) -> str:
        return f"{self.path.stem}.{self.choice}" if self.choice else self.path.stem

    def is_called(self, name: str) -> bool:
        return name in (self.name, self.path.stem, self.file, self.file.removesuffix(".m"))

    @property
    def is_on_path(self) -> bool:
        """Does Octave find it by its name once the library's own folder is on its path?"""
        return all(folder.startswith("+") for folder in Path(self.file).parts[:-1])

    @property
    def is_private(self) -> bool:
        return "private" in Path(self.file).parts


@dataclass(frozen=True)
class Contents:
    functions: list[Entry]  # each after those that it calls
    passed_over: dict[str, list[str]]  # the other files, by kind


def read_library(folder: Path) -> Contents:
    """One .m file is a library too, of one function."""
    if not folder.is_dir():
        read_signature(folder)
        return Contents([Entry(folder, folder.name)], {})
    files = list(_m_files(folder))
    kinds = {file: _kind(file) for file in files}
    by_name: dict[str, list[Path]] = {}
    for file in files:
        if file.parent.name[:1] != "@" or file.parent.name[1:] == file.stem:
            by_name.setdefault(_full_name(file), []).append(file)
    callees = {file: _callees(file, by_name) for file in files}

    def inside(file: Path) -> str:
        return file.relative_to(folder).as_posix()

    functions, done = [], set[Path]()
    for file in (one for first in files for one in _callees_first(first, callees, done)):
        if not kinds[file]:
            calls = tuple(inside(callee) for callee in callees[file] if not kinds[callee])
            roots = map(_root, _callees_first(file, callees, set()))
            own = _root(file) if file.parent.name != "private" else None
            paths = tuple(root for root in dict.fromkeys(roots) if root != own)
            functions.append(Entry(file, inside(file), calls, paths))
    passed_over: dict[str, list[str]] = {}
    for file in filter(kinds.get, files):
        owner = file.parent if file.parent.name[:1] == "@" and file.parent != folder else file
        if inside(owner) not in passed_over.setdefault(kinds[file], []):
            passed_over[kinds[file]].append(inside(owner))
    if not functions:
        raise ParityError(f"{folder} holds no function with an output, in any .m file")
    return Contents(functions, passed_over)


def spare(unported: Sequence[Entry]) -> list[str]:
    """The private functions that need no port, as their callers have one. Callees come first."""
    needed: set[str] = set()
    for entry in reversed(unported):
        if not entry.is_private or entry.file in needed:
            needed.update([entry.file, *entry.calls])
    return [entry.file for entry in unported if entry.file not in needed]


def _m_files(folder: Path) -> Iterator[Path]:
    entries = sorted(folder.glob("[!.]*"), key=lambda entry: (entry.is_dir(), entry.name.lower()))
    for entry in entries:
        if entry.is_dir() and not entry.is_symlink():
            yield from _m_files(entry)
        elif entry.suffix == ".m" and (entry.is_file() or not entry.exists()):
            yield entry


def _source(file: Path) -> Source | None:
    try:
        return load_source(file)
    except OctaveError:
        return None


def _kind(file: Path) -> str:
    """Why a file cannot be compared. One that cannot be read counts as a function, to say so."""
    source = _source(file)
    if file.parent.name.startswith("@"):
        return "classes"
    if source is None or "\0" in source.text:
        return ""
    if source.signature is None:
        if re.search(r"(?m)^\s*classdef\b", source.text):
            return "classes"
        is_broken = source.tree is None and re.match(r"(\s*[%#].*\n)*\s*function\b", source.text)
        return "" if is_broken else "scripts"
    if any(call.name in _TEST_SUITES for call in source.calls):
        return "tests and build files"
    return "" if source.signature.outputs or source.signature.varargout else NO_OUTPUT


def _root(file: Path) -> Path:
    """The folder on Octave's path through which the file is found."""
    folder = file.parent.resolve()
    while folder.name.startswith(("+", "@")) or folder.name == "private":
        folder = folder.parent
    return folder


def _full_name(file: Path) -> str:
    folders = file.parent.resolve().relative_to(_root(file)).parts
    packages = [name[1:] for name in folders if name.startswith("+") and "private" not in folders]
    return ".".join([*packages, file.stem])


def _callees(file: Path, by_name: dict[str, list[Path]]) -> list[Path]:
    if (source := _source(file)) is None:
        return []
    local = {function.name for function in source.functions}
    names = [call.name for call in source.calls]
    names += [
        text for call in source.calls if _takes_name(call.name) for text in call.texts if text
    ]
    found = []
    for name in dict.fromkeys(names):
        while "." in name and name not in by_name:  # a field of the result: constants.pi
            name = name.rpartition(".")[0]
        if name not in local:
            found += _nearest(file, by_name.get(name, ()))
    return [callee for callee in dict.fromkeys(found) if callee != file]


def _takes_name(function: str) -> bool:
    return function in ("feval", "str2func") or function.endswith("fun")


def _nearest(caller: Path, namesakes: Sequence[Path]) -> list[Path]:
    def is_visible(file: Path) -> bool:
        return file.parent.name != "private" or caller.parent in (file.parent, file.parent.parent)

    def nearness(file: Path) -> tuple[bool, bool, int]:
        shared = os.path.commonpath([file.absolute(), caller.absolute()])
        return file.parent.name == "private", _root(file) == _root(caller), len(shared)

    return sorted(filter(is_visible, namesakes), key=nearness, reverse=True)[:1]


def _callees_first(file: Path, callees: dict[Path, list[Path]], done: set[Path]) -> Iterator[Path]:
    if file not in done:
        done.add(file)
        for callee in callees[file]:
            yield from _callees_first(callee, callees, done)
        yield file
