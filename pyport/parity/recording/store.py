"""Name a pair's recording, find it again, and refuse one that is out of date.

A name is LABEL.SPEC.PLACE.rec. SPEC tells two pairs of one function apart, and PLACE two functions
of one name.
"""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pyport.parity.pair import Pair
from pyport.parity.recording import container, layout
from pyport.parity.recording.container import Unreadable
from pyport.parity.recording.contents import Origin, Tree
from pyport.parity.recording.fingerprint import digest, file_digests
from pyport.parity.values import encode_text

_DIGITS = 8
# What a tree that passed its checksum, but that we did not write, can raise.
MALFORMED = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)


class Unusable(Exception):
    """There is no recording that fits the pair. The message is a whole sentence."""


class Opened(NamedTuple):
    path: Path
    version: int
    origin: Origin
    tree: Tree
    data: bytes


def with_only(pair: Pair, inputs: Sequence[Any]) -> Pair:
    """Given inputs are recorded as the one example of a pair that generates nothing."""
    return pair.replace(reference=pair.function, examples=[inputs])


def path_for(pair: Pair, folder: Path, spec: str) -> Path:
    function = pair.function
    if (inline := function.program.inline) is not None:
        place = " ".join(inline.split())
    elif pair.name:  # installed references, such as the course's, lie elsewhere on each machine
        place = f"{function.path.parent.name}/{function.path.name}"
    else:
        place = _seen_from(folder.resolve(), function.path).as_posix()
    place = digest(encode_text(f"{pair.name}\n{place}"))
    return folder / f"{_label(pair)}.{spec[:_DIGITS]}.{place[:_DIGITS]}.rec"


def find(pair: Pair, folder: Path, spec: str) -> Opened:
    """Return the pair's recording. If files have moved, any of the same spec and code will do."""
    own = path_for(pair, folder, spec)
    namesakes = _namesakes(pair, folder)
    same_spec = [path for path in namesakes if path.name.split(".")[1] == spec[:_DIGITS]]
    problems = []
    for path in [own] if own in namesakes else same_spec:
        try:
            return _open(path, pair, spec)
        except Unreadable as problem:
            problems.append(f"The recording {path} {problem}.")
    raise Unusable(problems[0] if problems else _absence(pair, folder))


def completed(pair: Pair, dims: Mapping[str, tuple[int, int]], folder: Path) -> Pair:
    """Give a pair that lacks some specs those with which it was recorded."""
    given = {"args": pair.args, "returns": pair.returns, "dims": dims}
    fitting: dict[str, tuple[bool, Any]] = {}
    problems = []
    for path in _namesakes(pair, folder):
        try:
            origin = _read(path).origin
        except Unreadable as problem:
            problems.append(f"The recording {path} {problem}.")
            continue
        notation = origin.notation
        if notation and all(_agrees(given[part] or {}, notation[part]) for part in given):
            is_fresh = not _changed(origin, pair)
            was_fresh = fitting.get(repr(notation), [False])[0]
            fitting[repr(notation)] = is_fresh or was_fresh, {**notation, "guess": origin.guess}
    fresh = [notation for is_fresh, notation in fitting.values() if is_fresh]
    if len(fresh) > 1:
        raise Unusable(
            f"{folder} holds recordings of {pair.label} with {len(fresh)} different specs. "
            "Declare every argument, or delete those recordings."
        )
    if not fitting or (problems and not fresh):
        raise Unusable(problems[0] if problems else _absence(pair, folder))
    notation = fresh[0] if fresh else next(iter(fitting.values()))[1]
    return pair.replace(reference=pair.function, **notation)


def _seen_from(folder: Path, file: Path) -> Path:
    try:
        return Path(os.path.relpath(file, folder))
    except ValueError:  # on Windows, they lie on two drives
        return file


def _agrees(given: Mapping[str, Any], recorded: Mapping[str, Any]) -> bool:
    return all(recorded.get(name) == value for name, value in given.items())


def _absence(pair: Pair, folder: Path) -> str:
    if not _namesakes(pair, folder):
        return f"The recording of {pair.label} is missing from {folder}."
    return (
        f"The recording of {pair.label} in {folder} is stale: "
        "the spec has changed, or this pair of the function is new."
    )


def _namesakes(pair: Pair, folder: Path) -> list[Path]:
    return sorted(folder.glob(f"{_label(pair)}.*.*.rec"))


def _read(path: Path) -> Opened:
    version, tree, data = container.read(path)
    try:
        return Opened(path, version, layout.origin_of(tree), tree, data)
    except MALFORMED:
        raise Unreadable("is damaged") from None


def _open(path: Path, pair: Pair, spec: str) -> Opened:
    opened = _read(path)
    origin = opened.origin
    if origin.spec != spec:
        raise Unreadable("is stale: the spec has changed")
    if changed := _changed(origin, pair):
        verb = "has" if len(changed) == 1 else "have"
        raise Unreadable(f"is stale: {', '.join(changed) or 'its files'} {verb} changed")
    return opened


def _changed(origin: Origin, pair: Pair) -> list[str]:
    """Name the files in use that are new or edited, and those that were in use and have gone."""
    before, now = dict(origin.files), dict(file_digests(pair.function, origin.handles))
    edited = [name for name, content in now.items() if before.get(name) != content]
    folders = pair.function.program.folders
    gone = [name for name in before.keys() - now if not any((f / name).exists() for f in folders)]
    return sorted([*edited, *gone])


def _label(pair: Pair) -> str:
    return re.sub(r"[^A-Za-z0-9_]+", "-", pair.label)[:80].strip("-") or "pair"
