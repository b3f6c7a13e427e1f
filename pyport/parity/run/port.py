"""Run the port on a batch, once a case, in this process."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyport.parity.errors import NotRun, SpecError
from pyport.parity.generate.batch import Batch
from pyport.parity.run.draws import SharedDraws
from pyport.parity.run.watchdog import PortTimeout, watching
from pyport.parity.values import Column, Handle, is_sparse


@dataclass
class PortRun:
    returned: list[Any]  # None where the port raised
    errors: dict[int, BaseException]
    mutated: dict[int, tuple[str, Any]]  # case -> an argument that it changed, and its new value


def run_port(
    port: Callable[..., Any], batch: Batch, timeout: float, random: bool, overflow: Any = "ignore"
) -> PortRun:
    columns = batch.port_columns()
    rows = list(zip(*columns, strict=True)) if columns else [()] * len(batch)
    returned: list[Any] = []
    errors: dict[int, BaseException] = {}
    # Warnings are not results: under `-W error` they would pass for differences.
    with (
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore", over=overflow),
        watching(returned.__len__, timeout),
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
                error.args = (f"did not return within {timeout:g} s",)
                errors |= dict.fromkeys(range(index, len(rows)), NotRun("not run")) | {index: error}
                returned += [None] * (len(rows) - len(returned))
                break
    mutated: dict[int, tuple[str, Any]] = {}
    for (name, before), after in zip(batch.columns.items(), columns, strict=True):
        mutated |= {index: (name, after[index]) for index in _changed(before, after)}
    return PortRun(returned, errors, mutated)


def _snapshot(value: Any) -> Any:
    """A port may hand out the same buffer on every call."""
    if type(value) is tuple:
        return tuple([part.copy() if type(part) is np.ndarray else part for part in value])
    return value.copy() if type(value) is np.ndarray else value


def _changed(before: Column, after: list[Any]) -> list[int]:
    if not isinstance(before, list):
        # The port's arrays are views of one copy of the stack, so one comparison covers them all.
        copy = getattr(after[0], "base", None)
        if before.ndim == 1 or (copy is not None and copy.tobytes() == before.tobytes()):
            return []
    return [index for index, value in enumerate(after) if not _same(before[index], value)]


def _same(before: Any, after: Any) -> bool:
    if before is after or isinstance(before, Handle):
        return True
    if isinstance(before, dict):
        return before.keys() == after.keys() and all(_same(before[k], after[k]) for k in before)
    if isinstance(before, list | tuple):
        return len(before) == len(after) and all(map(_same, before, after))
    if is_sparse(before):
        return _same(*(_entries(matrix) for matrix in (before, after)))
    if not isinstance(before, np.ndarray) or not isinstance(after, np.ndarray):
        return False
    if before.dtype.names:
        return all(_same(before[name], after[name]) for name in before.dtype.names)
    if before.dtype == object:
        return _same(list(before.flat), list(after.flat))
    return before.shape == after.shape and before.tobytes() == after.tobytes()


def _entries(matrix: Any) -> list[Any]:
    packed = matrix.tocsr(copy=True)
    packed.sum_duplicates()
    packed.eliminate_zeros()
    return [packed.data, packed.indices.astype(np.int64), packed.indptr.astype(np.int64)]
