"""Draw the matrices that code looks out for and chance never gives: identity, rotations and kin."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from pyport.parity.generate.batch import Batch
from pyport.parity.generate.ranges import fitting
from pyport.parity.generate.walk import free_names
from pyport.parity.spec.arguments import Numbers
from pyport.parity.values import Array

Rng = np.random.Generator


def _orthogonal(size: int, rng: Rng) -> Array:
    return np.linalg.qr(rng.standard_normal((size, size)))[0]


def _rotation(size: int, rng: Rng) -> Array:
    matrix = _orthogonal(size, rng)
    matrix[:, 0] *= np.sign(np.linalg.det(matrix))
    return matrix


def _rigid_motion(size: int, rng: Rng) -> Array:
    matrix = np.eye(size)
    matrix[:-1] = np.column_stack([_rotation(size - 1, rng), rng.standard_normal(size - 1)])
    return matrix


def _translation(size: int, rng: Rng) -> Array:
    matrix = np.eye(size)
    matrix[:-1, -1] = rng.standard_normal(size - 1)
    return matrix


def _skew(size: int, rng: Rng) -> Array:
    matrix = rng.standard_normal((size, size))
    return matrix - matrix.T


_KINDS: list[Callable[[int, Rng], Array]] = [
    lambda size, rng: np.eye(size),
    _rotation,
    _rotation,
    _orthogonal,
    _rigid_motion,
    _translation,
    _skew,
    lambda size, rng: rng.permutation(np.eye(size)),
    lambda size, rng: rng.permutation(np.eye(size)) * rng.choice([-1, 1], size),  # right angles
    lambda size, rng: np.diag(rng.choice([-1.0, 1.0], size)),  # half turns
    lambda size, rng: np.diag(rng.random(size) + 1),
    lambda size, rng: np.triu(rng.standard_normal((size, size))),
    lambda size, rng: np.tril(rng.standard_normal((size, size))),
]
SPECIAL_CASES = 2 * len(_KINDS)


def square_matrices(batch: Batch) -> list[str]:
    """The arguments that are square matrices of floats in this batch."""
    columns = {name: batch.columns[name] for name in free_names(batch)}
    return [
        name
        for name, column in columns.items()
        if isinstance(column, np.ndarray) and column.dtype.kind in "fc" and column.ndim == 3
        if column.shape[1] == column.shape[2] > 1
    ]


def with_special_matrices(batch: Batch, rng: Rng) -> Batch:
    """Put special matrices in the place of the square ones, wherever their specs allow."""
    columns = dict(batch.columns)
    for number, name in enumerate(square_matrices(batch)):
        spec, stack = batch.specs[name], np.asarray(columns[name])
        assert isinstance(spec, Numbers)
        kinds = np.arange(len(batch))
        # In the first round all matrices are of one kind, and after it of any.
        kinds[len(_KINDS) :] += rng.integers(len(_KINDS), size=len(batch))[len(_KINDS) :] * number
        made = [_KINDS[kind % len(_KINDS)](stack.shape[1], rng) + 0.0 for kind in kinds]
        special = np.array(made, dtype=stack.dtype)
        fits = fitting(spec, batch.sizes or {}, special)
        columns[name] = np.where(fits[:, np.newaxis, np.newaxis], special, stack)
    return replace(batch, columns=columns)
