"""Drive a decision's margin to zero: by descent from one input, and by bisection between two."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from pyport.parity.generate.vectors import Space
from pyport.parity.values import Array

# Gives the margin for each row of inputs, or NaN where the decision is not reached.
Measure = Callable[[Array], Array]

_DESCENTS, _BISECTIONS = 12, 14
_MOST_SLOPES, _MOST_CUTS = 16, 8
_STRIDES = np.array([2, 16, 1.001, 0.5, 0.25])[:, np.newaxis]  # in Newton steps
_RUNGS, _NEIGHBOURS = 9, 12
# Any closer, and rounding may decide the side, on which a sound port need not agree.
_CLOSEST = 1e-9


def descend(space: Space, measure: Measure, rng: np.random.Generator) -> tuple[Array, Array] | None:
    """Two inputs whose margins have other signs, by Newton steps from the case of `space`."""
    here = space.origin
    for _ in range(_DESCENTS):
        margin, steps = _newton_steps(space, measure, here, rng)
        if not len(steps):
            return None
        tried = space.nearest(here + steps)
        found = measure(tried)
        for is_across in (found == 0, found * margin < 0):
            if is_across.any():
                return here, tried[is_across.argmax()]
        distances = np.nan_to_num(abs(found), nan=np.inf)
        if not distances.min() < 0.8 * abs(margin):
            return None
        here = tried[distances.argmin()]
    return None


def _newton_steps(
    space: Space, measure: Measure, here: Array, rng: np.random.Generator
) -> tuple[float, Array]:
    """The margin, and moves that would end it if it were linear.

    They go the shortest way, and along single numbers, which can hit a whole number exactly.
    """
    low, high = space.bounds
    scale = abs(here) + (np.median(abs(here)) or 1)
    nudge = np.where(space.is_whole, 1, 1e-6 * scale)
    nudge = np.where(here + nudge <= high, nudge, -nudge)
    moved = rng.permutation(len(here))[:_MOST_SLOPES]
    copies = np.tile(here, (len(moved) + 1, 1))
    copies[1 + np.arange(len(moved)), moved] += nudge[moved]
    margin, *others = measure(copies)
    slopes = np.zeros(len(here))
    with np.errstate(all="ignore"):
        slopes[moved] = np.nan_to_num((np.array(others) - margin) / nudge[moved])
        slopes[np.where(slopes * margin > 0, here <= low, here >= high)] = 0
        shortest = -margin * scale**2 * slopes / np.sum((scale * slopes) ** 2)
        alone = [np.where(np.arange(len(here)) == k, -margin / slopes, 0) for k in moved[:3]]
    steps = np.array([*(_STRIDES * shortest), *alone])
    return margin, steps[np.isfinite(steps).all(axis=1) & steps.any(axis=1)]


def around_zero(
    space: Space, measure: Measure, one: Array, other: Array, rng: np.random.Generator
) -> Array:
    """Inputs at every scale of distance from where the margin is 0, and on it if that is round."""
    ends = _narrowed(measure, one, other)
    if ends is None:
        return np.empty((0, len(one)))
    (start, before), (stop, after) = ends
    way = stop - start
    root = start + way * _root(lambda t: measure(start + np.outer(t, way)), before, after)
    length, moving = abs(way).max(), way != 0
    closest = _CLOSEST * np.clip(abs(root[moving]).max() / length, 1e-4, 1)
    rungs = np.geomspace(0.5, closest, _RUNGS) * (1 + rng.random(_RUNGS))
    rungs = np.append(rungs, [1 / length] * bool(space.is_whole[moving].any()))
    ladder = root + np.outer([*rungs, *-rungs], way)
    plain = [np.where(moving, np.round(root * parts) / parts, root) for parts in (1, 8)]
    # What is decided by one number may be wrong only for some values of the others.
    factors = np.exp(rng.standard_normal((_NEIGHBOURS, len(root))))
    chosen = rng.random(factors.shape) < 0.5
    neighbours = rng.choice(ladder, _NEIGHBOURS) * np.where(chosen & ~moving, factors, 1)
    return np.unique(space.nearest(np.vstack([ladder, plain, [one, other], neighbours])), axis=0)


def _narrowed(
    measure: Measure, one: Array, other: Array
) -> tuple[tuple[Array, float], tuple[Array, float]] | None:
    """Change few numbers at a time from one input to the other's, to find those that decide."""
    differing = np.flatnonzero(one != other)
    steps = [one]
    for group in np.array_split(differing, max(min(len(differing), _MOST_CUTS), 1)):
        steps.append(steps[-1].copy())
        steps[-1][group] = other[group]
    found = measure(np.array(steps))
    reached = [
        (step, margin) for step, margin in zip(steps, found, strict=True) if margin == margin
    ]
    return next(((a, b) for a, b in pairwise(reached) if np.sign(a[1]) != np.sign(b[1])), None)


def _root(margin_at: Callable[[Array], Array], before: float, after: float) -> float:
    """Where from 0 to 1 the margin changes sign. Each round tries the secant and the middle."""
    (low, high), enough = (0.0, 1.0), 1e-3 * _CLOSEST * min(abs(before), abs(after))
    for _ in range(_BISECTIONS):
        if min(abs(before), abs(after)) <= enough:
            break
        secant = low + (high - low) * np.nan_to_num(before / (before - after), nan=0.5)
        tried = np.sort([secant, (low + high) / 2])
        if np.isnan(found := margin_at(tried)).all():
            break
        for place, margin in zip(tried, found, strict=True):
            if place < high and margin * before > 0:
                low, before = place, margin
            elif place < high and not np.isnan(margin):
                high, after = place, margin
    return low if abs(before) < abs(after) else high
