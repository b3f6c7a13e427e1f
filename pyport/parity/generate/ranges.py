"""The range that a number may be moved in, which is wider than its spec where nobody set one."""

from dataclasses import replace

import numpy as np

from pyport.parity.generate.patterns import repair
from pyport.parity.spec.arguments import Numbers
from pyport.parity.spec.sizes import Sizes, names_in
from pyport.parity.spec.structure import element_bounds
from pyport.parity.values import Array

FARTHEST = 1e15  # whole numbers are still exact there
_OPEN_TYPES = ("float", "single", "int")


def widened(spec: Numbers, reach: float, *, is_guess: bool = False) -> Numbers:
    """The spec with its range out to `reach`, unless the range was declared.

    A range that was guessed keeps its sign, and one of 0 and 1 or up to a size stays as it is.
    """
    if spec.type not in _OPEN_TYPES or "definite" in spec.traits or names_in(spec.low, spec.high):
        return spec
    low, high = spec.bounds({})
    if spec.low is not None and not (is_guess and (not spec.is_whole or high - low > 1)):
        return spec
    reach = int(reach) if spec.is_whole else reach
    return replace(spec, low=min(low, -reach) if low < 0 else low, high=max(high, reach))


def holding(spec: Numbers, sizes: Sizes, stack: Array) -> Numbers:
    """The spec, or a wider one if the search has gone beyond it to find these numbers."""
    if spec.type not in _OPEN_TYPES or not stack.size:
        return spec
    low, high = element_bounds(spec, stack.shape[1:], sizes)
    is_inside = not (np.isfinite(stack) & ((stack < low) | (stack > high))).any()
    return spec if is_inside else widened(spec, 2 * FARTHEST, is_guess=True)


def fitting(spec: Numbers, sizes: Sizes, stack: Array) -> Array:
    """For each case of a stack, whether it is inside the spec."""
    rows = stack.reshape(len(stack), -1)
    repaired = repair(spec, sizes, stack.copy()).reshape(rows.shape)
    fits = np.asarray(((rows == repaired) | (rows != rows)).all(axis=1))
    if "distinct" in spec.traits:
        fits &= np.diff(np.sort(rows)).all(axis=1)
    if "definite" in spec.traits and rows.size:
        fits &= np.linalg.eigvalsh(stack)[:, 0] > 0.5  # those that are drawn have 1 or more
    return fits
