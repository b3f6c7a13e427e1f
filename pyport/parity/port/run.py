"""Run the port on a batch, once a case, in this process."""

import copy
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyport.parity.deadline import seconds_left
from pyport.parity.errors import NotRun, SpecError
from pyport.parity.generate.batch import Batch
from pyport.parity.port.convention import PLAIN, Convention
from pyport.parity.port.draws import SharedDraws
from pyport.parity.port.watchdog import PortTimeout, watching
from pyport.parity.port.writes import unguarded, writes_redirected
from pyport.parity.values import Column, Handle, is_sparse, map_leaves, parts_of

# A shorter wait would set the alarm off again while its first interruption is being handled.
_LEAST_SECONDS = 0.25
_IMMUTABLE = frozenset([float, int, bool, complex, str, type(None), np.float64, np.int64, np.bool_])
_PLAIN = _IMMUTABLE | {np.ndarray}


@dataclass
class PortRun:
    returned: list[Any]  # None where the port raised
    errors: dict[int, BaseException]
    mutated: dict[int, tuple[str, Any]]  # case -> an argument that it changed, and its new value


def run_port(
    port: Callable[..., Any],
    batch: Batch,
    timeout: float,
    random: bool,
    overflow: Any = "ignore",
    convention: Convention = PLAIN,
) -> PortRun:
    port, columns = convention.applied(port, list(batch.columns)), batch.port_columns()
    rows = list(zip(*columns, strict=True)) if columns else [()] * len(batch)
    returned: list[Any] = []
    errors: dict[int, BaseException] = {}
    # Warnings are not results: under `-W error` they would pass for differences.
    with (
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore", over=overflow),
        writes_redirected() as overlay,
        watching(returned.__len__, min(timeout, max(seconds_left(), _LEAST_SECONDS))),
    ):
        for index, row in enumerate(rows):
            try:
                value = (
                    port(*row, rng=SharedDraws(int(batch.seeds[index]))) if random else port(*row)
                )
                returned.append(value if type(value) is float else _snapshot(value))
            except SpecError:
                raise
            except (Exception, SystemExit) as error:
                errors[index] = error
                returned.append(None)
            except PortTimeout as error:
                seconds_left()  # the time of the whole check may be what has run out
                error.args = (f"did not return within {timeout:g} s",)
                errors |= dict.fromkeys(range(index, len(rows)), NotRun("not run")) | {index: error}
                returned += [None] * (len(rows) - len(returned))
                break
            if overlay.top:  # every call starts afresh, as in Octave
                with unguarded():
                    overlay.discard()
            seconds_left()
    mutated: dict[int, tuple[str, Any]] = {}
    for (name, before), after in zip(batch.columns.items(), columns, strict=True):
        mutated |= {index: (name, after[index]) for index in _changed(before, after)}
    return PortRun(returned, errors, mutated)


def _snapshot(value: Any) -> Any:
    """A port may hand out the same array, dict or object on every call."""
    if type(value) is tuple:  # the usual results go the short way, as this runs for every case
        return tuple(map(_snapshot, value))
    return _copy(value) if type(value) in _PLAIN else map_leaves(value, _copy)


def _copy(leaf: Any) -> Any:
    if type(leaf) is np.ndarray and not leaf.dtype.hasobject:
        return leaf.copy()
    try:
        return leaf if type(leaf) in _IMMUTABLE else copy.deepcopy(leaf)
    except Exception:  # such as a generator, which matches nothing that Octave returns
        return leaf


def _changed(before: Column, after: list[Any]) -> list[int]:
    if not isinstance(before, list):
        # The port's arrays are views of one copy of the stack, so one comparison covers them all.
        stack = getattr(after[0], "base", None)
        if before.ndim == 1 or (stack is not None and stack.tobytes() == before.tobytes()):
            return []
    return [index for index, value in enumerate(after) if not _same(before[index], value)]


def _same(before: Any, after: Any) -> bool:
    if before is after or isinstance(before, Handle):
        return True
    if is_sparse(before):
        return _same(_entries(before), _entries(after))
    if (old := parts_of(before)) is not None:
        new = parts_of(after) or {}
        return old.keys() == new.keys() and all(_same(old[key], new[key]) for key in old)
    if not isinstance(before, np.ndarray) or not isinstance(after, np.ndarray):
        return False
    return before.shape == after.shape and before.tobytes() == after.tobytes()


def _entries(matrix: Any) -> list[Any]:
    packed = matrix.tocsr(copy=True)
    packed.sum_duplicates()
    packed.eliminate_zeros()
    return [packed.data, packed.indices.astype(np.int64), packed.indptr.astype(np.int64)]
