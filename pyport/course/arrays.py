"""Array types and shape checks that the ports share."""

import math
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Matrix: TypeAlias = NDArray[np.float64]
Vector: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]


def as_matrix(
    name: str, value: ArrayLike, rows: int | None = None, columns: int | None = None
) -> Matrix:
    """Return `value` as a 2-D float array, or refuse it if it has another shape."""
    matrix = np.asarray(value, dtype=np.float64)
    if matrix.ndim != 2:
        raise ValueError(f"{name} must be a 2-D matrix, but its shape is {matrix.shape}")
    if rows is not None and matrix.shape[0] != rows:
        raise ValueError(f"{name} must have {rows} rows, but its shape is {matrix.shape}")
    if columns is not None and matrix.shape[1] != columns:
        raise ValueError(f"{name} must have {columns} columns, but its shape is {matrix.shape}")
    return matrix


def as_vector(name: str, value: ArrayLike, length: int | None = None) -> Vector:
    """Return a 1-D array or an (m, 1) column as 1-D, so that nothing broadcasts by accident."""
    vector = np.asarray(value, dtype=np.float64)
    if not vector.ndim or vector.shape[1:] not in ((), (1,)) or length not in (None, len(vector)):
        wanted = "a vector" if length is None else f"a vector of length {length}"
        raise ValueError(f"{name} must be {wanted}, but its shape is {vector.shape}")
    return vector.reshape(-1)


def as_indices(name: str, value: ArrayLike, count: int, length: int | None = None) -> Indices:
    """Return a vector of labels or positions, each a whole number from 0 to `count - 1`."""
    numbers = as_vector(name, value, length)
    valid = (numbers >= 0) & (numbers < count) & (numbers == np.floor(numbers))
    if not valid.all():
        raise ValueError(
            f"{name} must hold whole numbers from 0 to {count - 1}, "
            f"but it holds {numbers[~valid][0]:g}"
        )
    return numbers.astype(np.intp)


def with_bias(X: Matrix) -> Matrix:
    """Put a column of ones in front of `X`."""
    return np.column_stack([np.ones(len(X)), X])


def without_bias(weights: Matrix) -> Matrix:
    """Return a copy with the bias, which no cost penalises, set to 0 in each row."""
    penalised = weights.copy()
    penalised[..., 0] = 0
    return penalised


def unroll(*matrices: Matrix) -> Vector:
    """Join matrices into one vector column by column, like Octave's `[A(:); B(:)]`."""
    return np.concatenate([matrix.ravel(order="F") for matrix in matrices])


def roll_up(
    name: str, value: ArrayLike, first: tuple[int, int], second: tuple[int, int]
) -> tuple[Matrix, Matrix]:
    """Undo `unroll` for two matrices of the given shapes."""
    split = math.prod(first)
    vector = as_vector(name, value, split + math.prod(second))
    return vector[:split].reshape(first, order="F"), vector[split:].reshape(second, order="F")
