"""Visit every array of numbers in a batch, however deep it lies, and rebuild the batch."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from pyport.parity.generate.batch import Batch
from pyport.parity.spec.arguments import (
    Cells,
    Computed,
    Numbers,
    OneOf,
    Repeated,
    Spec,
    Struct,
    parts,
)
from pyport.parity.values import Array, Column, is_sparse, map_parts

# Takes a stack, the case that each of its rows belongs to, and its spec if it has one. Returns a
# stack of the same shape.
Visit = Callable[[Array, Array, Numbers | None], Array]


def map_numbers(batch: Batch, visit: Visit, names: list[str] | None = None) -> Batch:
    """Apply `visit` to the numbers of the named arguments, or of all. Constants are left out."""
    columns: dict[str, Column] = dict(batch.columns)
    cases = np.arange(len(batch))
    for name in batch.columns if names is None else names:
        spec, column = batch.specs[name], columns[name]
        if not isinstance(column, list) and len(column):
            columns[name] = visit(column, cases, spec if isinstance(spec, Numbers) else None)
        else:
            columns[name] = [_walk(spec, v, visit, cases[i : i + 1]) for i, v in enumerate(column)]
    return replace(batch, columns=columns)


def _walk(spec: Spec | None, value: Any, visit: Visit, case: Array) -> Any:
    if isinstance(spec, Computed) and not isinstance(spec.like, Numbers):
        spec = spec.like
    if isinstance(spec, OneOf) or isinstance(value, str):
        return value
    rebuilt = map_parts(value, lambda key, part: _walk(_inner(spec, key), part, visit, case))
    if rebuilt is not None:
        return rebuilt
    numbers = spec if isinstance(spec, Numbers) else None
    if is_sparse(value):
        dense = numbers is not None and value.shape[0] * value.shape[1] <= 10_000
        if dense:
            return type(value)(visit(value.toarray()[np.newaxis], case, numbers)[0])
        entries = value.tocoo(copy=True)
        entries.data = visit(entries.data[np.newaxis], case, None)[0]
        return entries.asformat(value.format)
    if isinstance(value, np.ndarray | np.number | float | complex | int):
        stack = np.asarray(value)[np.newaxis]
        if stack.dtype.kind in "biufc":
            visited = visit(stack, case, numbers)[0]
            return visited if isinstance(value, np.ndarray | np.number) else visited.item()
    return value


def _inner(spec: Spec | None, key: Any) -> Spec | None:
    """The spec of one part of a container."""
    match spec:
        case Struct(fields):
            return fields.get(key)
        case Cells(items):
            return dict(enumerate(items)).get(key)
        case Repeated(item):
            return item
    return None


def free_names(batch: Batch) -> list[str]:
    """The arguments that can be changed: no function computes them, or computes from them."""
    inner = {name: list(parts(spec)) for name, spec in batch.specs.items() if spec}
    computed = {name: [p for p in all_ if isinstance(p, Computed)] for name, all_ in inner.items()}
    needed = {name for found in computed.values() for one in found for name in one.parameters}
    return [name for name in inner if not computed[name] and name not in needed]


def largest_inputs(batch: Batch) -> Array:
    """For each case, the magnitude of its largest finite number."""
    largest = np.zeros(len(batch))

    def note(stack: Array, cases: Array, spec: Numbers | None) -> Array:
        sizes = np.abs(stack.reshape(len(stack), -1) * np.float64(1))
        found = sizes.max(axis=1, where=np.isfinite(sizes), initial=0)
        largest[cases] = np.maximum(largest[cases], found)
        return stack

    with np.errstate(all="ignore"):
        map_numbers(batch, note)
    return largest


def arrays_of(batch: Batch, names: list[str] | None = None) -> list[tuple[Numbers | None, Array]]:
    """Each array of numbers in the first case, with its spec."""
    found = []

    def note(stack: Array, cases: Array, spec: Numbers | None) -> Array:
        found.append((spec, stack))
        return stack

    map_numbers(batch.first(1), note, names)
    return found


def count_numbers(batch: Batch) -> int:
    """How many numbers the first case holds, or 1 if none."""
    return max(sum(array.size for _, array in arrays_of(batch)), 1)
