"""Is a difference on a knife edge a different rule, or only rounding that fell the other way?"""

from dataclasses import dataclass

import numpy as np

from pyport.parity.values import Array

_EXACT_BITS = 16
_AMPLIFIED = 1e3


@dataclass
class Neighbours:
    """What happened, at the place of the difference, on inputs near the failing one."""

    shift: Array  # how far the reference moved, in units of the difference
    split: Array  # whether the two sides still differ

    @property
    def flipped(self) -> Array:
        return self.shift >= 0.25


def is_robust(near: Neighbours) -> bool:
    """The reference stands still while the port is off far too often for bad luck."""
    return not near.flipped.any() and bool(near.split.mean() >= 1 / 8)


def is_amplified_rounding(alone: Neighbours) -> bool:
    """A slight move of one input dwarfs the difference, so the difference is of rounding's size."""
    return bool((alone.shift[np.isfinite(alone.shift)] > _AMPLIFIED).any())


def involved(alone: Neighbours) -> Array:
    """Which inputs tip either side over when they alone are moved up or down?"""
    return (alone.flipped | ~alone.split).reshape(-1, 2).any(axis=1)  # type: ignore[no-any-return]


def has_no_order(numbers: Array, arrays: Array) -> bool:
    """Too few numbers take part for there to be another order to combine them in."""
    nonzero, from_one_array = np.count_nonzero(numbers), len(set(arrays)) < len(arrays)
    return nonzero < 2 or (nonzero == 2 and not from_one_array)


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
