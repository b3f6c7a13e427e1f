"""Array types and shape checks that the ports share."""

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
    given = np.asarray(value, dtype=np.float64)
    vector = given[:, 0] if given.ndim == 2 and given.shape[1] == 1 else given
    if vector.ndim != 1 or (length is not None and len(vector) != length):
        wanted = "a vector" if length is None else f"a vector of length {length}"
        raise ValueError(f"{name} must be {wanted}, but its shape is {given.shape}")
    return vector
