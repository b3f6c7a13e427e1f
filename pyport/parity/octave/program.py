"""Find the files that a reference may use."""

import os
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from pyport.mfile import Call, Edit, Signature, Source
from pyport.mfile import nodes as n
from pyport.parity.errors import OctaveError
from pyport.parity.octave.source import load_source, read_signature, source_for
from pyport.parity.octave.state import DISPATCHING, EVALUATING, State, remembers, state_of

_GENERATORS = frozenset(["rand", "randi", "randn", "randperm"])
COUNTING = frozenset(["nargin", "exist", "isvarname", "who"])
_NEW_FOLDERS = frozenset(["addpath", "cd", "chdir"])

Stamp = tuple[tuple[int, int, int] | None, ...]


@dataclass(frozen=True, eq=False)
class Program:
    """A function file and its helpers, as they were when `stamp` was taken."""

    path: Path
    name: str  # with its packages: geometry.area
    signature: Signature
    folders: tuple[Path, ...]  # what goes on Octave's path
    sources: dict[Path, Source]  # the file, and then each helper that it may call
    data_files: dict[str, Path]  # files in those folders that the code names
    function_names: frozenset[str]  # every .m file on that path, called or not
    watched: tuple[str, ...]
    stamp: Stamp
    inline: str | None  # the text, for a function that has no file
    edits: Mapping[Path, Sequence[Edit]] = field(default_factory=dict)  # to run a changed copy

    def is_stale(self) -> bool:
        return _stamp(self.watched) != self.stamp

    @property
    def main(self) -> n.Function | None:
        """The reference itself, if the parser can read it."""
        return self.sources[self.path].main

    @cached_property
    def called(self) -> frozenset[str]:
        """The functions that the code calls, or names in a text of its own as in cellfun('f')."""
        return frozenset().union(*map(_called, self.sources.values()))

    @property
    def draws(self) -> bool:
        """Does the code call a random generator whose draws a port can share?"""
        return bool(self.called & _GENERATORS)

    @cached_property
    def has_optional_inputs(self) -> bool:
        """Does the code show any sign that an argument may be left out?"""
        nodes = self.sources[self.path].nodes
        has_default = any(isinstance(x, n.Argument | n.Parameter) and x.default for x in nodes)
        return has_default or self.signature.varargin or bool(self.called & COUNTING)

    @property
    def seeds_itself(self) -> bool:
        return any(_seeds(call) for source in self.sources.values() for call in source.calls)

    @cached_property
    def numbers(self) -> list[float]:
        return sorted({float(x) for source in self.sources.values() for x in source.numbers})

    @cached_property
    def strings(self) -> list[str]:
        return sorted({text for source in self.sources.values() for text in source.strings})

    @cached_property
    def state(self) -> State:
        return state_of(self.sources.values())

    @cached_property
    def rewritten(self) -> dict[Path, list[str]]:
        """The syntax in each file that Octave is given as plain code."""
        return {file: list(s.rewrites) for file, s in self.sources.items() if s.rewrites}

    @cached_property
    def copies(self) -> dict[Path, str]:
        """The texts that Octave runs in place of the files. None, or else all of them, since a
        private function is found only from its own folder."""
        files = self.sources if self.edits or self.rewritten else [self.path] * bool(self.inline)
        return {file: self.sources[file].runnable(self.edits.get(file, ())) for file in files}

    @cached_property
    def private(self) -> list[Path]:
        """The private folders of packages, which Octave finds only if they are on its path."""
        folders = dict.fromkeys(file.parent for file in self.sources)
        return [f for f in folders if f.name == "private" and f.parent.name.startswith("+")]

    @cached_property
    def forget(self) -> list[str]:
        """The arguments of the `clear` that empties every persistent variable that matters."""
        holders = [file for file, source in self.sources.items() if remembers(source)]
        # Octave clears private and package functions only along with all the others.
        inline = [self.path] if self.inline else []
        by_name = all(file.parent in self.folders or file in inline for file in holders)
        names = [file.stem for file in holders]
        return names and ["-functions", *(names if by_name else ())]


def load_program(path: Path, extra_folders: Sequence[Path], inline: str | None) -> Program:
    root, name = path.parent, path.stem
    while root.name.startswith("+") and not inline:
        root, name = root.parent, f"{root.name[1:]}.{name}"
    for folder in extra_folders:
        if not folder.is_dir():
            raise OctaveError(f"cannot add {folder} to Octave's path: it is not a folder")
    own = (root, root.parent) if root.name == "private" else (root,)
    folders = tuple(dict.fromkeys(extra_folders if inline else [*own, *extra_folders]))
    signature = source_for(inline or "").signature or read_signature(path)
    if not (path.stem.isascii() and path.stem.isidentifier()):
        raise OctaveError(f"Octave cannot call {path}: name it with letters, digits and _ only")
    source = source_for(inline) if inline else load_source(path)
    files = [file for folder in folders for file in _function_files(folder)]
    sources = _reachable(path, source, files)
    if not inline and _adds_folders(sources.values()):
        sources = _reachable(path, source, [*files, *root.rglob("*.m")])
    data_files = dict(_data_files(sources.values(), folders))
    on_disk = list(sources)[bool(inline) :]
    paths = [*on_disk, *data_files.values(), *folders, *(file.parent for file in on_disk)]
    watched = tuple(dict.fromkeys(map(str, paths)))
    names = frozenset(file.stem for file in files if file.parent in folders)
    return Program(
        path, name, signature, folders, sources, data_files, names, watched, _stamp(watched), inline
    )


def _function_files(folder: Path) -> Iterator[Path]:
    for entry in sorted(folder.glob("*")):
        if entry.suffix == ".m" and entry.is_file():
            yield entry
        elif (entry.name == "private" or entry.name[0] in "+@") and entry.is_dir():
            yield from _function_files(entry)


def _called(source: Source) -> set[str]:
    names = [*(call.name for call in source.calls), *source.strings]
    return {part for name in names for part in name.split(".") if part.isidentifier()}


def _seeds(call: Call) -> bool:
    if call.name in ("rand", "randn"):
        return len(call.args) > 1 and call.texts[0] in ("seed", "state", "twister")
    return call.name == "rng" and bool(call.args)


def _adds_folders(sources: Collection[Source]) -> bool:
    return any(call.name in _NEW_FOLDERS for source in sources for call in source.calls)


def _reachable(path: Path, first: Source, files: list[Path]) -> dict[Path, Source]:
    """Follow names, also those in strings. Finding too many is safe; missing one is not."""
    by_name: dict[str, list[Path]] = {}
    for file in files:
        owner = file.parent.name
        by_name.setdefault(owner[1:] if owner.startswith("@") else file.stem, []).append(file)
    sources: dict[Path, Source] = {}
    waiting, calls_any = [(path, True)], False
    while waiting:
        file, may_be_script = waiting.pop()
        with suppress(OctaveError):  # should this helper be called after all, Octave reports it
            source = first if file == path else load_source(file)
            if file in sources or not (may_be_script or source.signature or not source.tree):
                continue
            sources[file] = source
            named = _called(source).union(re.findall(r"\w+", " ".join(source.strings)))
            if any(call.name in EVALUATING for call in source.calls):
                named = set(by_name)
            for name in sorted(named & by_name.keys()):
                waiting += [(helper, True) for helper in by_name.pop(name)]
            if not calls_any and (calls_any := _calls_any(source)):
                waiting += [(helper, False) for others in by_name.values() for helper in others]
    return sources


def _calls_any(source: Source) -> bool:
    """Does the code call a function whose name it does not spell?"""
    spelled = n.String | n.Handle | n.Lambda
    dispatches = (call for call in source.calls if call.name in DISPATCHING)
    return any(not call.args or not isinstance(call.args[0], spelled) for call in dispatches)


def _data_files(sources: Collection[Source], folders: Sequence[Path]) -> Iterator[tuple[str, Path]]:
    """The files that literals name: whole, as with fullfile('data', 'x.txt'), or to addpath."""
    literals = {text for source in sources for text in source.strings}
    names = {os.path.normpath(text + suffix) for text in literals for suffix in ("", ".mat")}
    names = {name for name in names if not name.startswith(("/", "..")) and name != "."}
    for folder in reversed(folders):
        # os.path's tests, unlike Path's, take any text, however long.
        subfolders = [folder / name for name in names if os.path.isdir(folder / name)]  # noqa: PTH112
        files = [parent / name for parent in (folder, *subfolders) for name in names]
        files = [file for file in files if file.suffix != ".m" and os.path.isfile(file)]  # noqa: PTH113
        if _adds_folders(sources):
            files += [file for subfolder in subfolders for file in subfolder.rglob("*.m")]
        yield from ((str(file.relative_to(folder)), file) for file in sorted(files))


def _stamp(paths: Sequence[str]) -> Stamp:
    stamps: list[tuple[int, int, int] | None] = []
    for path in paths:
        try:
            status = os.stat(path)  # noqa: PTH116 - runs on every call, and Path doubles the cost
            stamps.append((status.st_ctime_ns, status.st_size, status.st_ino))
        except OSError:
            stamps.append(None)
    return tuple(stamps)
