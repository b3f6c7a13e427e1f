"""Is a difference on a knife edge a different rule, or only rounding that fell the other way?"""

from dataclasses import dataclass

import numpy as np

from pyport.parity.values import Array

_EXACT_BITS = 16
_AMPLIFIED = 1e3
_ROOT_OF_ROUNDING = 1e-7
_SLIGHT = 1e-4  # of the output's largest element


@dataclass
class Neighbours:
    """What happened, at the place of the difference, on inputs near the failing one."""

    shift: Array  # how far the reference moved, in units of the difference
    apart: Array  # how far apart the two sides are, in the same units

    @property
    def split(self) -> Array:
        return self.apart >= 0.25

    @property
    def flipped(self) -> Array:
        return self.shift >= 0.25


def is_slight(gap: float, largest: float) -> bool:
    """Small enough for a sound algorithm on an ill-conditioned input to have caused it."""
    return gap <= _SLIGHT * largest


def is_root_of_rounding(expected: complex, actual: complex) -> bool:
    """As near to an exact zero as sqrt or acos gets from an input that is off by rounding."""
    return 0 in (expected, actual) and abs(expected - actual) <= _ROOT_OF_ROUNDING


def is_scattered(near: Neighbours) -> bool:
    """The difference itself changes with the last bits of the input, as no wrong formula's does."""
    return bool((abs(near.apart[near.apart < _AMPLIFIED] - 1) >= 0.1).any())


def is_ill_conditioned(normwise: Neighbours) -> bool:
    """Rounding at the scale of each array's largest element moves the reference about as far."""
    return bool(((normwise.shift >= 0.1) & (normwise.shift < _AMPLIFIED)).any())


def excusable(normwise_moves: Array, largest: Array) -> Array:
    """For each element, the largest gap that would be both slight and ill-conditioned."""
    slight = _SLIGHT * largest
    moves = np.where(normwise_moves < _AMPLIFIED * slight, normwise_moves, 0)
    return np.asarray(np.minimum(moves.max(axis=0, initial=0), slight / 10) * 10)


def is_robust(near: Neighbours) -> bool:
    """The reference stands still while the port is off far too often for bad luck."""
    return not near.flipped.any() and bool(near.split.mean() >= 1 / 8)


def is_amplified_rounding(alone: Neighbours) -> bool:
    """A slight move of one input dwarfs the difference, so the difference is of rounding's size."""
    return bool((alone.shift[np.isfinite(alone.shift)] > _AMPLIFIED).any())


def involved(alone: Neighbours, numbers: Array) -> Array:
    """Which inputs tip either side over when they alone are moved up or down?

    So do those that differ from one of them in the last bits only: a twin can hide their part.
    """
    tipping = np.asarray((alone.flipped | ~alone.split).reshape(-1, 2).any(axis=1))
    others = numbers[tipping, np.newaxis]
    twins = np.isclose(numbers, others, rtol=1e-14, atol=0) & (numbers != others)
    return np.asarray(tipping | twins.any(axis=0))


def is_erratic(off: Neighbours) -> bool:
    """Well away from the input, the sides still agree and differ by turns: there is no one step."""
    return bool(off.split.any() and not off.split.all())


def has_no_order(numbers: Array, arrays: Array) -> bool:
    """Too few numbers take part for there to be another order to combine them in."""
    nonzero, from_one_array = np.count_nonzero(numbers), len(set(arrays)) < len(arrays)
    return bool(nonzero < 2 or (nonzero == 2 and not from_one_array))


def are_exact(numbers: Array) -> bool:
    """Short binary fractions: their sums and products have no rounding, in any order."""
    fractions = np.ldexp(np.frexp(numbers[np.isfinite(numbers)])[0], _EXACT_BITS)
    return bool((fractions == np.round(fractions)).all())


def is_exact_tie(near: Neighbours, ray: Neighbours) -> bool:
    """Exact inputs can still meet inexact steps, such as a division by 3.

    Scaled all alike, they then agree and differ at random. A tie between the inputs differs all
    along the ray. A tie with a constant differs nowhere on it, and is a clean step close by.
    """
    if ray.split.any():
        return bool(ray.split.all())
    landed = np.round(np.log(near.shift[near.flipped]), 6)
    return len(np.unique(landed)) <= len(landed) / 2 and len(landed) > 0
