"""Draw numbers of the kinds where porting bugs live.

Every batch holds all the kinds, so a bug that needs one shape and one kind is met as soon as that
shape comes up. Most cases use one kind for all their arguments, since ties need that.
"""

import functools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyport.parity.generate.patterns import apply_gaps, apply_patterns, apply_structure, repair
from pyport.parity.generate.structure import draw_rotations
from pyport.parity.spec.arguments import Numbers, python_shape
from pyport.parity.spec.sizes import NoSuchValues, Sizes
from pyport.parity.values import Array

_SHARE_OF_MIXED_KINDS = 0.3


@dataclass(frozen=True)
class Range:
    low: Any
    high: Any
    literals: tuple[float, ...]  # the numbers in the reference's source, where its branches are

    @property
    def anchor(self) -> Any:
        """The plainest value in the range."""
        return min(max(0, self.low), self.high)


# A kind turns uniform draws, one row a case, into values. `rng` is there for more randomness.
Kind = Callable[[Array, Range, np.random.Generator], Array]


def _pick(uniform: Array, values: Sequence[Any] | Array) -> Array:
    return np.asarray(values)[(uniform * len(values)).astype(np.intp)]


def _grid(per_unit: int, reach: float) -> Kind:
    """Multiples of 1 / per_unit within `reach` of the anchor, finer if the range is narrow."""

    def kind(uniform: Array, span: Range, rng: np.random.Generator) -> Array:
        low, high = max(span.low, span.anchor - reach), min(span.high, span.anchor + reach)
        scale = float(per_unit)
        while 0 < (high - low) * scale < 1 and scale < 1e290:
            scale *= 10 if per_unit % 10 == 0 else 2
        first, last = np.ceil(low * scale), np.floor(high * scale)
        return np.asarray((first + np.floor(uniform * (last - first + 1))) / scale)

    return kind


_tiny, _halves, _tenths = _grid(1, 2), _grid(2, 4), _grid(10, 3)


def _anywhere(uniform: Array, span: Range, rng: np.random.Generator) -> Array:
    return np.asarray(span.low + uniform * (span.high - span.low))


def _gaussian(uniform: Array, span: Range, rng: np.random.Generator) -> Array:
    return np.asarray(
        span.anchor + min(1, (span.high - span.low) / 4) * rng.standard_normal(uniform.shape)
    )


def _one_signed(uniform: Array, span: Range, rng: np.random.Generator) -> Array:
    return np.asarray(
        span.anchor + uniform * _pick(rng.random((len(uniform), 1)), (1, 1, 10, -1, -10))
    )


def _few_values(uniform: Array, span: Range, rng: np.random.Generator) -> Array:
    """Ties between numbers that are not round."""
    two = _gaussian(np.empty((len(uniform), 2)), span, rng)
    return np.where(uniform < 0.5, two[:, :1], np.where(uniform < 0.8, two[:, 1:], span.anchor))


def _neighbours(values: Array, rng: np.random.Generator) -> Array:
    """Step some values to the next float, but no zero into the subnormals."""
    return np.asarray(np.nextafter(values, values * _pick(rng.random(values.shape), (0, 1, 2))))


def _ends(uniform: Array, span: Range, rng: np.random.Generator) -> Array:
    ends = [span.low, span.high] * 2 + [span.anchor, (span.low + span.high) / 2]
    ends += [math.nextafter(a, b) if a else a for a, b in (ends[:2], ends[1::-1])]
    return _pick(uniform, np.array(ends, dtype=np.float64))


def _near_multiples(uniform: Array, span: Range, rng: np.random.Generator) -> Array:
    on_halves = rng.random((len(uniform), 1)) < 0.5
    grids = _halves(uniform, span, rng), _tenths(uniform, span, rng)
    return _neighbours(np.where(on_halves, *grids), rng)


@functools.lru_cache(maxsize=256)
def _landmarks(span: Range) -> Array:
    near = [0, 1, -1, math.pi, math.pi / 2, 90, 180, 360, 10, 100, 0.1, 0.01, 0.001]
    own = [x * k for x in span.literals for k in (1, 1, 1, -1, 2, 0.5)]
    inside = [[x for x in group if span.low <= x <= span.high] for group in (own, near)]
    return np.array([span.anchor, *inside[0] * 2, *inside[1]], dtype=np.float64)


def _literals(uniform: Array, span: Range, rng: np.random.Generator) -> Array:
    return _pick(uniform, _landmarks(span))


def _mixed_scales(uniform: Array, span: Range, rng: np.random.Generator) -> Array:
    top = math.log10(max(span.high - span.low, 1e-280))
    sizes = 10 ** (top - uniform * (9 + max(top - 3, 0)))
    return np.asarray(span.anchor + sizes * (rng.random(uniform.shape) - 0.5))


def _one_scale(uniform: Array, span: Range, rng: np.random.Generator) -> Array:
    """All small or all large, and for some cases close together far from zero."""
    scale, offset = rng.random((2, len(uniform), 1))
    width = (span.high - span.low) * 10 ** (-8 * scale**2)
    centre = np.where(offset < 0.25, _anywhere(4 * offset, span, rng), span.anchor)
    return np.asarray(centre + width * (uniform - 0.5))


_FLOAT_KINDS: list[Kind] = [
    _grid(1, 1),
    _tiny,
    _grid(1, 10),
    _halves,
    _grid(8, 4),
    _tenths,
    _grid(1000, 10),
    _grid(2, math.inf),
    _gaussian,
    _gaussian,
    _one_signed,
    _few_values,
    _anywhere,
    _literals,
    _ends,
    _near_multiples,
    _mixed_scales,
    _one_scale,
]
_GENERIC_KINDS: list[Kind] = [_gaussian, _gaussian, _one_signed, _anywhere]


def _floats(
    kinds: Array, size: int, span: Range, rng: np.random.Generator, generic: bool = False
) -> Array:
    menu = _GENERIC_KINDS if generic else _FLOAT_KINDS
    order = np.argsort(kinds)
    edges = np.searchsorted(kinds[order], np.linspace(0, 1, len(menu) + 1)).tolist()
    values = rng.random((len(kinds), size))
    for kind, start, stop in zip(menu, edges, edges[1:], strict=False):
        if start < stop:
            values[start:stop] = kind(values[start:stop], span, rng)
    if generic:
        outside = (values <= span.low) | (values >= span.high)
        values[outside] = _anywhere(rng.random(outside.sum()), span, rng)
    # Reflecting, where clipping would pile values up on the end of a range such as 0..1.
    if span.anchor in (span.low, span.high):
        outside = (values < span.low) | (values > span.high)
        values[outside] = 2 * span.anchor - values[outside]
    return values[np.argsort(order)]


def _integers(kinds: Array, size: int, span: Range, dtype: Any, rng: np.random.Generator) -> Array:
    def within(reach: float) -> Array:
        low, high = max(span.low, span.anchor - reach), min(span.high, span.anchor + reach)
        return rng.integers(low, high, (len(kinds), size), dtype=dtype, endpoint=True)

    marks = [span.low, span.high, span.anchor, span.high // 2] * 2 + [*map(int, span.literals)]
    near = [x + step for x in marks for step in (0, 0, 1, -1) if span.low <= x + step <= span.high]
    ends = _pick(rng.random((len(kinds), size)), np.array(near, dtype=dtype))
    shares = [kinds[:, np.newaxis] < limit for limit in (0.2, 0.4, 0.5, 0.8)]
    return np.select(shares, [within(2), within(10), within(1000), within(math.inf)], ends)


def _distinct(spec: Numbers, count: int, size: int, span: Range, rng: np.random.Generator) -> Array:
    whole = spec.dtype.kind in "iu"
    room = min(span.high - span.low + 1, 2**62) if whole else max(4096, size)
    if not whole:  # steps finer than the dtype's own would round together
        finest = np.finfo(spec.dtype).eps * max(abs(span.low), abs(span.high), 1e-30)
        room = int(min(room, max((span.high - span.low) / (4 * float(finest)), 1)))
    if size > room or (size > 1 and span.low == span.high):
        raise NoSuchValues(f"{span.low}..{span.high} does not hold {size} distinct values")
    steps = np.array([rng.choice(room, size, replace=False) for _ in range(count)])
    return steps + span.low if whole else _anywhere(steps / room, span, rng)


def draw_numbers(
    spec: Numbers,
    sizes: Sizes,
    shared_kinds: Array,
    literals: tuple[float, ...],
    rng: np.random.Generator,
    *,
    generic: bool = False,
) -> Array:
    """Return a stack with a case for each of `shared_kinds`, which lie in [0, 1).

    If `generic`, floats have all their digits, and arrays no pattern and no gaps.
    """
    count, shape = len(shared_kinds), python_shape(spec.shape, sizes)
    size = math.prod(shape)
    low, high = (-4, 4) if "definite" in spec.traits else spec.bounds(sizes)
    if spec.is_whole:
        low, high = math.ceil(low), math.floor(high)
    if size == 0 or low == high:
        return repair(spec, sizes, np.full((count, *shape), low if size else 0, spec.dtype))
    if low > high:
        raise NoSuchValues(f"the range {low}..{high} is empty")
    span = Range(low, high, literals)
    if "distinct" in spec.traits and not (generic and spec.dtype.kind == "f"):
        values = _distinct(spec, count, size, span, rng)
        return repair(spec, sizes, values.astype(spec.dtype).reshape(count, *shape))

    own = rng.random(count) / _SHARE_OF_MIXED_KINDS
    kinds = np.where(own < 1, own, shared_kinds)
    if spec.type == "bool" or "binary" in spec.traits:
        values = rng.random((count, size)) < _pick(kinds, (0.5, 0.5, 0.15, 0.85))[:, np.newaxis]
    elif spec.dtype.kind in "iu":
        values = _integers(kinds, size, span, spec.dtype, rng)
    elif spec.is_whole:
        span = Range(max(low, -(2**53)), min(high, 2**53), literals)
        values = _integers(kinds, size, span, np.int64, rng)
    elif "scaled" in spec.traits:
        unit = 10.0 ** math.floor(math.log10(max(-low, high, 1e-290) / 5))
        span = Range(low / unit, high / unit, tuple(number / unit for number in literals))
        values = unit * _floats(kinds, size, span, rng, generic)
    else:
        values = _floats(kinds, size, span, rng, generic)
    if spec.type == "complex":
        imaginary = _floats(kinds, size, span, rng, generic)
        values = values + 1j * imaginary * (generic | (rng.random((count, 1)) < 0.85))
    values = values.astype(spec.dtype, copy=False).reshape(count, *shape)
    values = apply_structure(spec, values if generic else apply_patterns(values, rng), rng)
    draw_rotations(spec, sizes, values, rng, generic=generic)
    return repair(spec, sizes, values if generic else apply_gaps(spec, values, rng))


def draw_plain_numbers(
    spec: Numbers, sizes: Sizes, count: int, rng: np.random.Generator, *, anywhere: bool
) -> Array:
    """Mostly whole numbers up to 10, and floats that are Gaussian or `anywhere` in their range."""
    floats = (_FLOAT_KINDS.index(_anywhere if anywhere else _gaussian) + 0.5) / len(_FLOAT_KINDS)
    kinds = np.full(count, floats if spec.dtype.kind in "fc" else 0.3)
    return draw_numbers(spec, sizes, kinds, (), rng)
