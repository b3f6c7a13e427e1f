"""Stencils: copies of a case with its numbers moved, to see what a side does close to that case.

The copies depend on the case alone, so a replay makes those that were recorded. A recording may
hold results under a stencil's name, so a stencil that changes needs a new version of the format.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from pyport.parity.generate.batch import Batch
from pyport.parity.generate.numbers import draw_plain_numbers
from pyport.parity.generate.patterns import repair
from pyport.parity.generate.ranges import holding
from pyport.parity.generate.walk import map_numbers
from pyport.parity.spec.arguments import Numbers
from pyport.parity.values import LINE_POINTS, Array

_STEPS = np.array([-4, -3, -2, -1, 1, 2, 3, 4])  # eps
_NUDGES, _REPEATS, _WIDE_NUDGES, _WHOLE_NUDGES, _TYPICAL_CASES = 17, 3, 12, 12, 9
_MOST_MOVED_ALONE = 200
_OFF_A_STEP = 0.4  # as a power of eps: 5e-7 for a double
# Multiplying by these keeps short binary fractions, and their squares and cubes, exact.
_RAY = 1 + np.array([*range(-8, 0), *range(1, 9)]) / 4096


@dataclass(frozen=True)
class Stencil:
    name: str
    copies: Callable[[Batch], Batch]  # NUDGED and the lines also take many cases at once


@dataclass(frozen=True)
class _Floats:
    """One array of floats, as one real row for each copy of a case."""

    rows: Array
    copy: Array  # a column: which copy of its case each row is
    position: Array  # of each number among all the floats of its case
    bounds: tuple[float, float]

    @property
    def eps(self) -> float:
        return float(np.finfo(self.rows.dtype).eps)

    @property
    def largest(self) -> Array:
        sizes = np.abs(self.rows)
        return np.asarray(sizes.max(axis=1, keepdims=True, where=np.isfinite(sizes), initial=0))

    def uniform(self, salt: Array | int, together: Array | bool = False) -> Array:
        """A hash of each number into [0, 1). Equal magnitudes get the same one if `together`."""
        bits = np.abs(self.rows, dtype=np.float64).view(np.uint64)
        bits += ((self.position + 1) * np.where(together, 0, 7919)).view(np.uint64)
        bits ^= np.atleast_1d(salt).astype(np.uint64) * np.uint64(0xD1B54A32D192ED03)
        for _ in range(2):
            bits ^= bits >> np.uint64(31)
            bits *= np.uint64(0x9E3779B97F4A7C15)
        bits >>= np.uint64(11)
        return np.asarray(bits.view(np.int64) / 2**53)

    def steps(self, salt: Array, together: Array | bool = False) -> Array:
        """From 1 to 4 eps for each number, up or down."""
        return np.asarray((self.eps * _STEPS)[(8 * self.uniform(salt, together)).astype(np.intp)])


def _moved(
    batch: Batch,
    count: int,
    move: Callable[[_Floats], Array],
    *,
    confine: bool = True,
    names: list[str] | None = None,
) -> Batch:
    """Make `count` copies of each case, and move their floats. `confine` keeps to the specs."""
    seen = np.zeros((len(batch) * count, 1), dtype=np.int64)

    def visit(stack: Array, cases: Array, spec: Numbers | None) -> Array:
        if stack.dtype.kind not in "fc" or not stack.size or (spec and "whole" in spec.traits):
            return stack
        rows = np.ascontiguousarray(stack).reshape(len(stack), -1).view(stack.real.dtype)
        sizes = batch.sizes if confine else None
        spec = spec if spec is None or sizes is None else holding(spec, sizes, stack)
        bounds = (-np.inf, np.inf) if spec is None or sizes is None else spec.bounds(sizes)
        position = seen[cases] + np.arange(rows.shape[1])
        seen[cases] += rows.shape[1]
        moved = move(_Floats(rows, cases[:, np.newaxis] % count, position, bounds))
        moved = np.where(np.isfinite(rows), moved, rows).astype(rows.dtype)
        moved = moved.view(stack.dtype).reshape(stack.shape)
        return moved if spec is None or sizes is None else repair(spec, sizes, moved)

    with np.errstate(all="ignore"):
        return map_numbers(batch.take(np.arange(len(batch)).repeat(count)), visit, names)


def floats_of(case: Batch) -> tuple[Array, Array]:
    """Every float of a one-case batch, and for each the number of the array that it is in."""
    found: list[Array] = []

    def collect(floats: _Floats) -> Array:
        found.append(floats.rows[0])
        return floats.rows

    _moved(case, 1, collect, confine=False)
    arrays = np.arange(len(found)).repeat([len(numbers) for numbers in found])
    return np.concatenate([np.empty(0), *found]), arrays


def _nudged(batch: Batch) -> Batch:
    """Each case as it is, and then with its last bits changed. Zeros stay zero.

    In every other copy equal values move together, which keeps ties and constant columns.
    """

    def move(x: _Floats) -> Array:
        return np.asarray(x.rows * (1 + (x.copy > 0) * x.steps(x.copy, x.copy % 2 == 0)))

    has_floats = any(len(floats_of(batch.take([index]))[0]) for index in range(len(batch)))
    return _moved(batch, _NUDGES if has_floats else _REPEATS, move)


def nudged_once(batch: Batch) -> Batch:
    """Each case with its last bits changed."""
    return _moved(batch, 1, lambda x: x.rows * (1 + x.steps(x.copy + 1)))


def jittered(case: Batch, names: list[str]) -> Batch:
    """Copies close to a case, but off whatever tie, zero or round number it lies on."""
    reaches = np.geomspace(0.3, 1e-4, 24)

    def move(x: _Floats) -> Array:
        size = np.where(x.rows, x.rows, np.where(x.largest, x.largest, 1))
        return np.asarray(x.rows + size * reaches[x.copy] * (2 * x.uniform(200 + x.copy) - 1))

    return _moved(case, len(reaches), move, names=names)


def _nudged_widely(case: Batch) -> Batch:
    """Moves of up to 1,000 eps, and of a few eps of the largest number in the same array.

    They reach a tie from as far as another order of operations, or another solver, might.
    """

    def move(x: _Floats) -> Array:
        reach = np.where(x.copy % 2, x.largest, x.rows * 2.0 ** (3 + x.copy // 2))
        return np.asarray(x.rows + reach * x.steps(x.copy + _NUDGES))

    return _moved(case, _WIDE_NUDGES, move)


def _line(name: str, power: float, heading: Callable[[_Floats], Array]) -> Stencil:
    """The case as it is, and then points along a line that heads into the declared range.

    The line has length eps ** `power`. It starts a little way off, to leave out a jump at the case.
    """
    points = np.array([0, *LINE_POINTS])

    def move(x: _Floats) -> Array:
        span = x.eps**power * heading(x)
        is_inside = (x.bounds[0] <= x.rows + span) & (x.rows + span <= x.bounds[1])
        return np.asarray(x.rows + np.where(is_inside, span, -span) * points[x.copy])

    return Stencil(name, lambda case: _moved(case, len(points), move))


def _direction(x: _Floats, salt: int, together: bool = False) -> Array:
    """From 1/2 to 1 for each number, up or down."""
    uniform = x.uniform(100 + salt, together)
    return np.where(uniform < 0.5, uniform - 1, uniform)


def _each_alone(case: Batch) -> Batch:
    """Two copies for each float, in which it alone moves up or down. None if there are many."""

    def move(x: _Floats) -> Array:
        step = np.where(x.largest, x.largest, 1) * x.eps**_OFF_A_STEP * (1 - 2 * (x.copy % 2))
        return np.where(x.position == x.copy // 2, x.rows + step, x.rows)

    count = len(floats_of(case)[0])
    return _moved(case, 2 * count, move, confine=False) if count <= _MOST_MOVED_ALONE else case


def _scaled(case: Batch) -> Batch:
    """All floats scaled alike: exact ties between them stay, and rounding changes."""
    return _moved(case, len(_RAY), lambda x: x.rows * _RAY[x.copy], confine=False)


def _typical(case: Batch, anywhere: bool = False) -> Batch:
    """Other cases of the same shape, with plain numbers. Options and counts stay if they can."""
    rng, has_floats = np.random.default_rng(0), len(floats_of(case)[0]) > 0

    def redraw(stack: Array, cases: Array, spec: Numbers | None) -> Array:
        is_float = stack.dtype.kind in "fc"
        if spec is None or case.sizes is None:
            return (stack * 2 * rng.random(stack.shape)).astype(stack.dtype) if is_float else stack
        if has_floats and not is_float and stack.ndim == 1:
            return stack
        is_wide = anywhere and spec.low is not None
        drawn = draw_plain_numbers(spec, case.sizes, len(stack), rng, anywhere=is_wide)
        return drawn.reshape(stack.shape)

    with np.errstate(all="ignore"):
        return map_numbers(case.take([0] * _TYPICAL_CASES), redraw)


NUDGED = Stencil("nudged", _nudged)
NUDGED_WIDELY = Stencil("nudged widely", _nudged_widely)
TYPICAL = Stencil("typical", _typical)
ANYWHERE = Stencil("anywhere", lambda case: _typical(case, anywhere=True))  # in declared ranges
EACH_ALONE = Stencil("each alone", _each_alone)
SCALED = Stencil("scaled", _scaled)
OFF_THE_STEP = _line("off the step", _OFF_A_STEP, lambda x: x.rows * _direction(x, 0))
_NORMWISE = _line("1e-8 of largest", 0.51, lambda x: x.largest * _direction(x, 1))
# A line shows rounding that it is long enough to pass and too short to hide behind its curve, so
# there are several lengths. The names give them for a double.
LINES = (
    _line("1e-10", 0.64, lambda x: x.rows * _direction(x, 2)),
    _line("1e-4", 0.255, lambda x: x.rows * _direction(x, 3, together=True)),
    _NORMWISE,  # linear algebra is accurate only at the scale of the largest element
    _line("1e-7", 0.45, lambda x: x.rows * _direction(x, 4, together=True)),
    _line("3e-2", 0.097, lambda x: -x.rows / (1 + x.position[:, :1] * 0.618 % 1)),
    _line("1e-4 absolute", 0.255, lambda x: _direction(x, 5)),
)


def whole_number_stencils(case: Batch) -> Iterator[tuple[Stencil, Stencil]]:
    """Nudges and a line for each whole argument that Octave holds as floats and so can move.

    They go one argument at a time, because some are sizes or labels, which cannot.
    """
    for name, spec in case.specs.items():
        if isinstance(spec, Numbers) and (spec.type == "int" or "whole" in spec.traits):
            if "sparse" in spec.traits:
                continue
            is_size = spec.low is not None and spec.low == spec.high
            if not is_size and np.size(case.columns[name]):
                yield _whole_number_stencils(name)


def _whole_number_stencils(name: str) -> tuple[Stencil, Stencil]:
    def as_floats(case: Batch) -> Batch:
        spec = case.specs[name]
        assert isinstance(spec, Numbers)
        specs = {**case.specs, name: replace(spec, traits=spec.traits - {"whole"})}
        dtype = np.float32 if spec.type == "single" else float
        return replace(case, specs=specs).with_column(name, np.asarray(case.columns[name], dtype))

    def move(x: _Floats) -> Array:
        # Copies come in pairs that go the same way, one twice as far: a jump lands both together.
        steps = x.steps(x.copy // 2 + 1, x.copy % 4 >= 2)
        return np.asarray(x.rows * (1 + steps * (1 + x.copy % 2)))

    def nudged(case: Batch) -> Batch:
        return _moved(as_floats(case), _WHOLE_NUDGES, move, confine=False, names=[name])

    line = Stencil(f"line of {name}", lambda case: _NORMWISE.copies(as_floats(case)))
    return Stencil(f"nudged {name}", nudged), line
