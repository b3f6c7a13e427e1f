"""Digests of all that a recording depends on: the pair's spec, and the files that Octave reads."""

import codecs
import dataclasses
import functools
import hashlib
import json
import re
import sysconfig
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path, PurePath
from types import FunctionType
from typing import Any

import numpy as np
from hypothesis.strategies import SearchStrategy

from pyport.parity.errors import OctaveError
from pyport.parity.octave.function import OctaveFunction
from pyport.parity.octave.program import load_program
from pyport.parity.pair import Pair
from pyport.parity.recording.contents import Tree
from pyport.parity.recording.functions import outline
from pyport.parity.recording.packing import Packer
from pyport.parity.values import encode_text

_LIBRARIES = ("numpy", "scipy", "hypothesis")


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def spec_digest(pair: Pair, *, examples_only: bool) -> str:
    """The port, the name, the timeout, the number of cases and the reasons are no part of it."""
    # Real calls cannot be gathered again without Octave, so a recording holds them itself.
    examples = () if pair.guess.args and not examples_only else pair.examples
    spec = {
        "args": pair.specs,
        "dims": pair.ranges,
        "returns": dict(pair.returns or {}),
        "assume": pair.assume,
        "known": list(pair.known),
        "examples": [list(pair.batch_of(inputs).columns.values()) for inputs in examples],
        "examples only": examples_only,
        "random": pair.random,
        "packages": pair.function.packages,
    }
    describer = _Describer()
    return digest(json.dumps(describer.pack(spec)).encode() + describer.data)


def file_digests(function: OctaveFunction, handles: Sequence[str]) -> list[list[str]]:
    """The reference, the helpers that it or a handle may call, and the data files they name."""
    program = function.program
    files = {*program.sources, *program.data_files.values()}
    if handles:
        caller = Path("pyport_handles.m")
        text = "\n".join([f"function {caller.stem}()", *handles])
        called = load_program(caller, program.folders, text)
        files |= {*called.sources, *called.data_files.values()} - {caller}
    found = []
    for file in files:
        inline = program.inline if file == program.path else None
        content = _read(file) if inline is None else encode_text(inline)
        roots = [folder for folder in program.folders if file.is_relative_to(folder)]
        name = file.relative_to(roots[0]).as_posix() if roots and not inline else file.name
        found.append([name, digest(_without_line_ends(content, file.suffix == ".m"))])
    return sorted(found)


def _read(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise OctaveError(f"cannot read {file}: {error.strerror}") from None


def _without_line_ends(content: bytes, is_code: bool) -> bytes:
    if is_code:
        content = content.removeprefix(codecs.BOM_UTF8).rstrip(b"\r\n")
    is_text = is_code or b"\0" not in content
    return re.sub(rb"\r\n?", b"\n", content) if is_text else content


class _Describer(Packer):
    """Packs what cannot be read back, too: specs, functions and strategies."""

    def __init__(self) -> None:
        super().__init__()
        self._open: list[FunctionType] = []

    def other(self, value: Any) -> Tree:
        if dataclasses.is_dataclass(value) and not isinstance(value, type):
            # Defaults are left out, so that a new option does not make old recordings stale.
            fields = {
                field.name: getattr(value, field.name)
                for field in dataclasses.fields(value)
                if field.name != "reason" and not _is_default(getattr(value, field.name), field)
            }
            return [type(value).__name__, self.pack(fields)]
        match value:
            case set() | frozenset():
                return sorted(json.dumps(_Describer().pack(item)) for item in value)
            case tuple() | list() | range():
                return self.pack(list(value))
            case Mapping():
                return self.pack(dict(value))
            case np.ndarray():
                return self.pack(np.asarray(value))
            case str() | int() | float() | bytes():
                return ascii(value)
            case PurePath():  # only its type counts, by the name that it has on Linux
                return type(value).__name__.replace("Windows", "Posix")
            case functools.partial():
                return self.pack([value.func, value.args, value.keywords])
            case SearchStrategy():
                return self._strategy(value)
            case FunctionType() if not _is_from_a_library(value):
                return self._function(value)
        name = getattr(value, "__name__", None)
        return name if isinstance(name, str) else type(value).__name__

    def _function(self, function: FunctionType) -> Tree:
        if function in self._open:
            return "itself"
        self._open.append(function)
        syntax, outside = outline(function)
        own = {name: value for name, value in outside.items() if _belongs(value, function)}
        tree = [syntax, self.pack(own)]
        self._open.pop()
        return tree

    def _strategy(self, strategy: SearchStrategy[Any]) -> Tree:
        """Hypothesis names a mapped or composite function, but does not show its body."""
        bodies = {json.dumps(outline(f)[0]) for f in _functions_in(strategy, set())}
        return [re.sub(r" at 0x\w+", "", repr(strategy)), *sorted(bodies)]


def _is_default(value: Any, field: dataclasses.Field[Any]) -> bool:
    default = field.default
    return type(value) is type(default) and bool(value == default)


def _is_from_a_library(function: FunctionType) -> bool:
    file = PurePath(function.__code__.co_filename)
    standard = file.is_relative_to(sysconfig.get_path("stdlib"))
    standard &= not {"site-packages", "dist-packages"} & set(file.parts)
    return standard or (function.__module__ or "").partition(".")[0] in _LIBRARIES


def _belongs(value: Any, function: FunctionType) -> bool:
    """Is a value that the function reads part of the spec? Other files' functions may be ports."""
    if isinstance(value, FunctionType):
        return value.__code__.co_filename == function.__code__.co_filename
    if isinstance(value, str):
        # An absolute path differs between machines. Windows does not take "/a" for one.
        return not (value.startswith("/") or PurePath(value).is_absolute())
    return not callable(value) and not isinstance(value, Pair)


def _functions_in(value: Any, seen: set[int]) -> Iterator[FunctionType]:
    if id(value) in seen:
        return
    seen.add(id(value))
    if isinstance(value, FunctionType) and not _is_from_a_library(value):
        yield value
    elif isinstance(value, SearchStrategy):
        value.validate()  # which unfolds the lazy ones
        value = list(vars(value).values())
    elif isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        seen.discard(id(value))  # a passing list's id may be used again
        for item in value:
            yield from _functions_in(item, seen)
