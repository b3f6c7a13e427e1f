"""Give arrays structure: repeated parts, low rank, gaps, and whatever their spec demands."""

from collections.abc import Callable

import numpy as np

from pyport.parity.generate.structure import impose
from pyport.parity.spec.arguments import Numbers
from pyport.parity.spec.sizes import Sizes
from pyport.parity.spec.structure import is_structured, ranged_elements
from pyport.parity.values import Array

_SHARE_WITH_A_PATTERN = 0.3

# A pattern changes a stack of matrices in place. Vectors are seen as matrices of one column.
Pattern = Callable[[Array, np.random.Generator], None]


def _constant(stack: Array, rng: np.random.Generator) -> None:
    stack[:] = stack[:, :1, :1]


def _sorted(stack: Array, rng: np.random.Generator) -> None:
    stack.sort(axis=1)


def _constant_column(stack: Array, rng: np.random.Generator) -> None:
    column = int(rng.random() * stack.shape[2])
    stack[:, :, column] = stack[:, :1, column]


def _duplicate_column(stack: Array, rng: np.random.Generator) -> None:
    stack[:, :, -1] = stack[:, :, int(rng.random() * (stack.shape[2] - 1))]


def _rank_one(stack: Array, rng: np.random.Generator) -> None:
    factors: Array = np.ones(stack.shape[2], stack.dtype)
    if stack.dtype.kind in "fc" and rng.random() < 0.7:
        factors = rng.random(size=int(stack.shape[2]))
        factors = np.ceil(4 * factors) / 4 if rng.random() < 0.5 else factors
    stack[:] = stack[:, :, :1] * factors


def _on_rows(pattern: Pattern) -> Pattern:
    return lambda stack, rng: pattern(stack.swapaxes(1, 2), rng)


def _symmetric(stack: Array, rng: np.random.Generator | None = None) -> None:
    if stack.shape[1] == stack.shape[2]:
        stack[:] = np.where(np.tri(stack.shape[1], dtype=bool), stack.swapaxes(1, 2), stack)


_VECTOR_PATTERNS: list[Pattern] = [_constant, _sorted, _on_rows(_duplicate_column)]
_COLUMN_PATTERNS: list[Pattern] = [_constant_column, _duplicate_column, _rank_one]
_MATRIX_PATTERNS = [_constant, _symmetric, *_COLUMN_PATTERNS, *map(_on_rows, _COLUMN_PATTERNS)]


def apply_patterns(values: Array, rng: np.random.Generator) -> Array:
    count = len(values)
    if values.ndim > 1:
        stack = values.reshape(count, values.shape[1], -1)
        patterns = _VECTOR_PATTERNS if values.ndim == 2 else _MATRIX_PATTERNS
        choices = (rng.random(count) * len(patterns) / _SHARE_WITH_A_PATTERN).astype(np.intp)
        for number, pattern in enumerate(patterns):
            if len(rows := np.flatnonzero(choices == number)):
                chosen = stack[rows]
                pattern(chosen, rng)
                stack[rows] = chosen
    return values


def apply_structure(spec: Numbers, values: Array, rng: np.random.Generator) -> Array:
    if "zeros" in spec.traits:
        values[(rng.choice([0.2, 0.4, 0.7], len(values)) > rng.random(values.shape).T).T] = 0
    if "definite" in spec.traits:
        values = values @ values.swapaxes(1, 2) + np.eye(values.shape[1], dtype=values.dtype)
    elif "sparse" in spec.traits:
        values[rng.random(values.shape) < 0.6] = 0
    return values


def apply_gaps(spec: Numbers, values: Array, rng: np.random.Generator) -> Array:
    for trait, specials in (("inf", [np.inf, -np.inf]), ("nan", [np.nan])):
        if trait in spec.traits:
            density = rng.choice([0, 0, 0, 0.15, 0.15, 0.3, 0.5, 1], len(values))
            holes = (density > rng.random(values.shape).T).T
            values[holes] = rng.choice(specials, holes.sum())
    return values


def repair(spec: Numbers, sizes: Sizes, values: Array) -> Array:
    """Bring a stack back inside its spec, in place where possible."""
    traits = spec.traits
    low, high = spec.bounds(sizes)
    has_structure = is_structured(spec) and values.size > 0
    is_ranged = ranged_elements(spec, values.shape[1:], sizes) if has_structure else True
    if values.dtype.kind in "fc" and "definite" not in traits:
        for part in (values.real, values.imag) if values.dtype.kind == "c" else (values,):
            np.clip(part, *_inside(low, high, part), out=part, where=np.isfinite(part) & is_ranged)
            if "whole" in traits:
                part.round(out=part)
            part += 0.0  # no negative zeros
    elif values.dtype.kind in "iu" and low <= high:
        values = values.clip(low, high).astype(spec.dtype, copy=False)
    if "nonzero" in traits:
        values[values == 0] = min(high, 1) if high > 0 else max(low, -1)
    if "sorted" in traits:
        values.sort(axis=1)
    if traits & {"symmetric", "definite"}:
        _symmetric(values)
    if "ones" in traits:
        values[:, :, :1] = 1
    if has_structure:
        impose(spec, sizes, values)
    return values


def _inside(low: float, high: float, like: Array) -> tuple[float, float]:
    """The ends of a range as numbers of `like`'s precision that do not lie outside it."""
    if like.dtype == np.float64:
        return low, high
    first, last = np.float32(low), np.float32(high)
    return (
        float(first if float(first) >= low else np.nextafter(first, last)),
        float(last if float(last) <= high else np.nextafter(last, first)),
    )
