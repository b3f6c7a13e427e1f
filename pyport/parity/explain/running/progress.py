"""How far a port keeps to the original on one input, by the numbers that both compute.

Unlike a trace, this needs no matching names or loops, and is quick enough for every candidate.
"""

import functools
import sys
from collections.abc import Iterable
from types import FrameType
from typing import Any

import numpy as np

from pyport.parity.explain.running.compiling import EDITED
from pyport.parity.explain.running.source import Line, Port
from pyport.parity.generate.batch import Batch
from pyport.parity.pair import Pair
from pyport.parity.port.keywords import plain_name
from pyport.parity.watch import Aspect, WatchedCopy, watchpoints
from pyport.parity.watch.observation import ObservedVariables

_MOST_LINES = 200
_MOST_NOTES = 600
_MOST_ELEMENTS = 256
_VALUE_BYTES = 100_000
_NOISY_BITS = 16  # of a double's 52, which leaves 11 digits
# A port may use one of the original's names for something else, so look past the first.
_NAMES_IN_DOUBT = 2


class Recorder:
    """`port` notes each value that its variables take, and the line that ran just before."""

    def __init__(self, port: Port) -> None:
        self.lines: list[Line] = []
        self.values: list[tuple[Line, str, bytes]] = []
        self._port = port
        self._frames: dict[FrameType, tuple[Line, dict[str, bytes]]] = {}

    @property
    def port(self) -> Port:
        @functools.wraps(self._port)
        def recorded(*args: Any, **options: Any) -> Any:
            before = sys.gettrace()
            sys.settrace(self._on_event)
            try:
                return self._port(*args, **options)
            finally:
                sys.settrace(before)

        return recorded

    def _on_event(self, frame: FrameType, event: str, result: Any) -> Any:
        if frame.f_code.co_filename != EDITED:
            return None
        here = frame.f_code, frame.f_lineno
        last, held = self._frames.get(frame, (here, {}))
        now = {name: _bytes(value) for name, value in frame.f_locals.items()}
        now[""] = _bytes(result) if event == "return" else b""
        self.values += [(last, name, v) for name, v in now.items() if v and v != held.get(name)]
        self._frames[frame] = here, now
        self.lines.append(here)
        if len(self.lines) > _MOST_LINES:
            sys.settrace(None)
        return self._on_event


class Milestones:
    """The numbers that the original's variables hold in one case."""

    def __init__(self, pair: Pair, case: Batch) -> None:
        points = watchpoints(pair.function.program, Aspect.VARIABLES)
        copy = WatchedCopy(pair.function, points, value_bytes=_VALUE_BYTES)
        columns, seeds = case.octave_columns(), case.octave_seeds(pair.shares_draws)
        [seen] = copy.observe(columns, 1, len(pair.outputs), seeds=seeds, max_notes=_MOST_NOTES)
        variables = [
            v for e in seen.events if isinstance(e, ObservedVariables) for v in e.variables
        ]
        self._names = {plain_name(variable.name) for variable in variables}
        self._numbers = _rounded(_bytes(variable.value) for variable in variables)

    def reached_by(self, run: Recorder) -> float:
        """The share of them that the port computed too."""
        numbers = _rounded(value for _, _, value in run.values)
        return len(numbers & self._numbers) / max(len(self._numbers), 1)

    def in_doubt(self, run: Recorder) -> frozenset[Line]:
        """The lines that ran up to the first divergence, less those that gave right values."""
        right, wrong, names = set(), set(), set()
        ran, earlier = set(run.lines), set[int]()
        for line, name, value in run.values:
            numbers = _rounded([value])
            is_new, earlier = not numbers <= earlier, earlier | numbers
            if numbers <= self._numbers:
                # Whole numbers agree by chance, and copies agree even if they are the wrong ones.
                if is_new and (np.frombuffer(value) != np.frombuffer(value).round()).any():
                    right.add(line)
                continue
            wrong.add(line)
            names |= {plain_name(name)} & self._names
            if len(names) == _NAMES_IN_DOUBT:
                ran = set(run.lines[: run.lines.index(line)])
                break
        return frozenset((ran - right) | wrong)


def _bytes(value: Any) -> bytes:
    """Integers are left out: they agree by chance, and indices differ by convention."""
    if isinstance(value, tuple):
        return b"".join(map(_bytes, value))
    if isinstance(value, float | complex):
        return np.array(value).tobytes()
    if type(value) is np.ndarray and value.dtype in (float, complex):
        return value.tobytes() if value.size <= _MOST_ELEMENTS else b""
    return b""


def _rounded(values: Iterable[bytes]) -> set[int]:
    bits = np.frombuffer(b"".join(values), np.int64)
    return set(((bits + (1 << _NOISY_BITS - 1)) >> _NOISY_BITS).tolist())
