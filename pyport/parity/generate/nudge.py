"""Copies of a case with its numbers moved a little, to see what rounding can do to the result.

Zeros stay zero under `nudged`, and sizes, labels and indices never move.
"""

from collections.abc import Callable

import numpy as np

from pyport.parity.generate.batch import Batch
from pyport.parity.generate.patterns import repair
from pyport.parity.generate.walk import map_numbers
from pyport.parity.spec.arguments import Numbers
from pyport.parity.values import Array

_STEPS = np.array([-4, -3, -2, -1, 1, 2, 3, 4])
# Multiplying by these keeps short binary fractions, and their squares and cubes, exact.
RAY = 1 + np.array([*range(-8, 0), *range(1, 9)]) / 4096


def _move_floats(
    batch: Batch, move: Callable[[Array, Array], Array], confine: bool = True
) -> Batch:
    """Apply `move` to the floating-point numbers, given as one real row a case."""

    def visit(stack: Array, cases: Array, spec: Numbers | None) -> Array:
        if stack.dtype.kind not in "fc" or not stack.size:
            return stack
        rows = np.ascontiguousarray(stack).reshape(len(stack), -1).view(stack.real.dtype)
        moved = move(rows, cases).astype(rows.dtype).view(stack.dtype).reshape(stack.shape)
        if confine and spec is not None and batch.sizes is not None:
            return repair(spec, batch.sizes, moved)
        return moved

    with np.errstate(all="ignore"):
        return map_numbers(batch, visit)


def _scramble(bits: Array) -> Array:
    """Eight well-mixed values from 64 bits. A hash, so that a case's nudges depend on it alone."""
    for _ in range(2):
        bits = (bits ^ (bits >> np.uint64(31))) * np.uint64(0x9E3779B97F4A7C15)
    return (bits >> np.uint64(61)).astype(np.intp)


def _steps(rows: Array, copy: Array, together: Array, seen: Array) -> Array:
    values = np.abs(rows).astype(np.float64).view(np.uint64)
    positions = (seen[:, np.newaxis] + np.arange(1, rows.shape[1] + 1)).astype(np.uint64)
    keys = values + np.where(together[:, np.newaxis], np.uint64(0), positions * np.uint64(7919))
    salts = (copy[:, np.newaxis] + 1).astype(np.uint64) * np.uint64(0xD1B54A32D192ED03)
    return _STEPS[_scramble(keys ^ salts)]


def nudged(batch: Batch, copies: range, unmoved: int = 0) -> Batch:
    """For each case, `unmoved` exact copies and then copies moved by 1 to 4 eps.

    In every other copy equal values move together, which keeps ties and constant columns.
    """
    numbers = np.tile([-1] * unmoved + list(copies), len(batch))
    seen = np.zeros(len(numbers), dtype=np.int64)

    def move(rows: Array, cases: Array) -> Array:
        copy = numbers[cases]
        steps = _steps(rows, copy, copy % 2 == 1, seen[cases]) * (copy >= 0)[:, np.newaxis]
        seen[cases] += rows.shape[1]
        return np.asarray(rows * (1 + steps * np.finfo(rows.dtype).eps))

    return _move_floats(_repeated(batch, unmoved + len(copies)), move)


def nudged_normwise(case: Batch, copies: int) -> Batch:
    """Copies in which every number moves by a few eps of the largest in its array.

    Linear algebra is accurate only in this sense, which matters when scales are mixed.
    """

    def move(rows: Array, cases: Array) -> Array:
        steps = _steps(rows, cases, cases < 0, np.zeros_like(cases))
        return np.asarray(rows + steps * np.finfo(rows.dtype).eps * _largest(rows))

    return _move_floats(_repeated(case, copies), move)


def _largest(rows: Array) -> Array:
    return np.asarray(
        np.max(np.abs(rows), axis=1, keepdims=True, where=np.isfinite(rows), initial=0)
    )


def moved_off(case: Batch, copies: int) -> Batch:
    """Copies in which all numbers move much further than rounding, off any step they lie on."""
    seen = np.zeros(copies, dtype=np.int64)

    def move(rows: Array, cases: Array) -> Array:
        steps = _steps(rows, cases, cases < 0, seen[cases])
        steps = steps + np.sin(cases[:, np.newaxis] * (1 + seen[cases, np.newaxis]))  # no two alike
        seen[cases] += rows.shape[1]
        return np.asarray(rows * (1 + steps * _wide_step(rows)))

    return _move_floats(_repeated(case, copies), move)


def _wide_step(rows: Array) -> float:
    return float(float(np.finfo(rows.dtype).eps) ** 0.4)


def nudged_whole(batch: Batch, name: str, pairs: int) -> Batch:
    """For each case, copies in which an argument that Octave holds as whole doubles is moved.

    Copies come in pairs that go the same way, one twice as far: a jump gives both the same result.
    """
    copies = _repeated(batch, 2 * pairs)
    stack = np.asarray(copies.columns[name], dtype=np.float64)
    rows, number = stack.reshape(len(stack), -1), np.arange(len(stack)) % (2 * pairs)
    steps = _steps(rows, number // 2, number % 4 >= 2, np.zeros(len(rows), dtype=np.int64))
    moved = rows * (1 + steps * (1 + number[:, np.newaxis] % 2) * np.finfo(np.float64).eps)
    columns = {**copies.columns, name: moved.reshape(stack.shape)}
    return Batch(copies.specs, columns, copies.seeds, copies.sizes)


def floats_of(case: Batch) -> Array:
    """Every floating-point number of a one-case batch, with the number of the array it is in."""
    found: list[Array] = []

    def collect(rows: Array, cases: Array) -> Array:
        found.append(np.stack([rows[0], np.full(rows.size, len(found))], axis=1))
        return rows

    _move_floats(case, collect, confine=False)
    return np.concatenate([np.empty((0, 2)), *found])


def each_moved_alone(case: Batch, count: int) -> Batch:
    """Two copies for each of the `count` numbers, in which it alone moves up or down."""
    seen = np.zeros(2 * count, dtype=np.int64)

    def move(rows: Array, cases: Array) -> Array:
        chosen = seen[cases, np.newaxis] + np.arange(rows.shape[1]) == cases[:, np.newaxis] // 2
        seen[cases] += rows.shape[1]
        largest = _largest(rows)
        step = np.where(largest, largest, 1) * _wide_step(rows)
        return np.where(chosen, rows + step * (1 - 2 * (cases[:, np.newaxis] % 2)), rows)

    return _move_floats(_repeated(case, 2 * count), move, confine=False)


def along_ray(case: Batch) -> Batch:
    """Copies with all numbers scaled alike: exact ties between them stay, rounding changes."""
    copies = _repeated(case, len(RAY))
    return _move_floats(copies, lambda rows, cases: rows * RAY[cases, np.newaxis], confine=False)


def _repeated(batch: Batch, times: int) -> Batch:
    return batch.take(np.arange(len(batch)).repeat(times))
