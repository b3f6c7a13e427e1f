"""Small inputs that several examples share."""

from typing import Any

import numpy as np

from pyport.parity.pitfalls.entry import Input


def array(spec: str, values: Any, dtype: Any = float) -> Input:
    return Input(spec, np.array(values, dtype=dtype))


def row(*values: float, where: str = "") -> Input:
    """Return a row of floats; `where` narrows or widens the spec, as `in 0..1` or `with nan`."""
    return array(f"float[1,n] {where}".strip(), values)


def column(*values: float, length: str = "n") -> Input:
    return array(f"float[{length}]", values)


ROW = row(10, 20, 30, 40, 50)
MATRIX = array("float[m,n]", [[1, 2, 3], [4, 5, 6]])
SQUARE = array("float[n,n]", [[1, 2], [3, 4]])
COMPLEX = array("complex[n]", [1 + 2j, 3 - 1j], complex)
GAPPY = row(3, np.nan, 7, 1, where="with nan")

LONG = {"n": (5, 8)}
TWO_OR_MORE = {"n": (2, 8)}
TWO_BY_TWO_OR_MORE = {"m": (2, 6), "n": (2, 6)}
