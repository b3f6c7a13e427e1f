"""How far apart two numbers are, and how far rounding alone can put them."""

from typing import Any

import numpy as np

from pyport.parity.values import Array

_RELATIVE = 450  # eps: 1e-13 for a double
_OF_LARGEST = 40  # eps
_SPREADS = 10
_ALGORITHMS = 2e-12  # how far two sound libraries can be apart, as on expm
_UNDECIDED = 1e-3
_FAR = 16  # times the root of eps, which is what sqrt or acos make of rounding


def epsilon(dtype: np.dtype[Any]) -> float:
    """Zero for discrete classes, which are compared exactly."""
    return float(np.finfo(dtype).eps) if dtype.kind in "fc" else 0.0


def gaps(expected: Array, actual: Array) -> Array:
    """Zero where equal or both NaN, and infinite where they differ and one is not finite."""
    with np.errstate(all="ignore"):
        wide = np.result_type(expected, actual, np.float64)
        gap = np.abs(np.subtract(expected, actual, dtype=wide))
        if expected.dtype.kind in "iu":  # beyond 2^53 a difference of 1 is lost in a double
            gap = np.maximum(gap, expected != actual)
        odd = ~np.isfinite(gap)
        if odd.any():
            same = (expected == actual) | (np.isnan(expected) & np.isnan(actual))
            gap = np.where(odd, np.where(same, 0, np.inf), gap)
    return np.asarray(gap)


def magnitudes(values: Array) -> Array:
    """Absolute values as doubles, with 0 for those that are not finite."""
    with np.errstate(all="ignore"):
        sizes = np.abs(values.astype(np.result_type(values, np.float64), copy=False))
    return np.where(np.isfinite(sizes), sizes, 0)


def close(expected: Array, rtol: float = 0, atol: float = 0) -> Array:
    """The gaps that need no explaining, for outputs given as one row a case."""
    sizes, eps = magnitudes(expected), epsilon(expected.dtype)
    smallest = float(np.finfo(expected.dtype).tiny) if eps else 0.0
    floor = _OF_LARGEST * eps * sizes.max(axis=1, keepdims=True, initial=0) + smallest + atol
    return np.asarray((_RELATIVE * eps + rtol) * sizes + floor)


def spread(expected: Array, reruns: Array, eps: Array, scale: Array) -> Array:
    """How far each element moved over the reruns (one a row), leaving out jumps.

    At a tie or an exact half the reference jumps between a few plateaus, and counting that as
    noise would excuse the bugs that matter most. So a move is left out if it is far larger than
    rounding and lands on a whole number, on no number, or where another rerun landed.
    """
    moves = gaps(expected, reruns)
    far = moves > _FAR * np.sqrt(eps) * scale
    jumps = far & np.isinf(moves)
    if len(columns := np.flatnonzero((far & ~jumps).any(axis=0))):
        landed, width = reruns[:, columns], 1e-4 * moves[:, columns]
        width = np.minimum(width, np.sqrt(eps[columns]) * magnitudes(landed))
        company = sum(gaps(landed, row) <= width for row in landed)
        with np.errstate(all="ignore"):
            whole = (landed == np.round(landed)) & (magnitudes(landed) < 2**31)
        jumps[:, columns] |= far[:, columns] & ((company > 1) | whole)
    return np.asarray(np.where(jumps, 0, moves).max(axis=0, initial=0))


def allowance(base: Array, spreads: Array, eps: Array, largest: Array, input_scale: float) -> Array:
    """What rounding could explain, once the reference's noise is measured.

    Where no rerun moved, the nudges were absorbed, as in `1 + tiny`, and nothing was measured.
    Rounding at the scale of the inputs, or of 1, then stands in.
    """
    absorbed = np.where(spreads == 0, _OF_LARGEST * eps * max(input_scale, 1), 0)
    with np.errstate(over="ignore"):
        allowed = base + _SPREADS * spreads + absorbed + _ALGORITHMS * largest * (eps > 0)
        return np.asarray(np.minimum(allowed, np.finfo(np.float64).max))


def too_noisy(allowed: Array, largest: Array) -> Array:
    """Is the allowance so wide that staying within it shows nothing?"""
    return allowed > _UNDECIDED * largest
