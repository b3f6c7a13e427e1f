"""See the numbers of a case as one vector, so that a search can move from case to case."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pyport.parity.generate.batch import Batch
from pyport.parity.generate.patterns import repair
from pyport.parity.generate.ranges import fitting
from pyport.parity.generate.walk import arrays_of, free_names, map_numbers
from pyport.parity.spec.arguments import Numbers
from pyport.parity.spec.structure import element_bounds
from pyport.parity.values import Array

# Gives the spec inside which the numbers of an argument may move.
Room = Callable[[str, Numbers], Numbers]


@dataclass(frozen=True)
class Space:
    """The cases that differ from one case in its real numbers alone."""

    case: Batch
    room: Room

    @cached_property
    def _table(self) -> Array:
        rows = [np.empty((4, 0))]
        for spec, values in self._arrays():
            bounds = element_bounds(spec, values.shape[1:], self.case.sizes or {})
            # Twice the size of an element of a rotation or a unit vector is room enough for it.
            ends = np.where(np.isinf(bounds), [values[0] - 2.0, values[0] + 2.0], bounds)
            facts = values.ravel(), ends[0].ravel(), ends[1].ravel(), spec.is_whole
            rows.append(np.array(np.broadcast_arrays(*facts), dtype=np.float64))
        return np.hstack(rows)

    @property
    def origin(self) -> Array:
        """The numbers of the case itself."""
        return np.asarray(self._table[0])

    @property
    def bounds(self) -> tuple[Array, Array]:
        return self._table[1], self._table[2]

    @property
    def is_whole(self) -> Array:
        return np.asarray(self._table[3] > 0)

    def nearest(self, vectors: Array) -> Array:
        """Within bounds, and whole where they must be."""
        return np.asarray(np.clip(np.where(self.is_whole, vectors.round(), vectors), *self.bounds))

    def cases(self, vectors: Array) -> tuple[Batch, Array]:
        """A case for each row that is inside the specs, and the numbers of those rows."""
        sizes, vectors = self.case.sizes or {}, self.nearest(vectors)
        batch = self.case.take([0] * len(vectors))
        seen, fits = np.zeros((len(vectors), 1), np.intp), np.ones(len(vectors), bool)
        for name in free_names(batch):

            def put(stack: Array, cases: Array, spec: Numbers | None, name: str = name) -> Array:
                if spec is None or not can_move(spec):
                    return stack
                spec, count = self.room(name, spec), stack[0].size
                rows = np.take_along_axis(vectors[cases], seen[cases] + np.arange(count), axis=1)
                seen[cases] += count
                moved = repair(spec, sizes, rows.astype(stack.dtype).reshape(stack.shape))
                fits[cases] &= fitting(spec, sizes, moved)
                return moved

            batch = map_numbers(batch, put, [name])
        return batch.take(np.flatnonzero(fits)), np.flatnonzero(fits)

    def _arrays(self) -> Iterator[tuple[Numbers, Array]]:
        for name in free_names(self.case):
            found = arrays_of(self.case, [name])
            yield from ((self.room(name, s), x) for s, x in found if s and can_move(s))


def can_move(spec: Numbers) -> bool:
    """Indices and sizes have no values between, and 64-bit integers some that a double lacks."""
    is_fixed = spec.low is not None and spec.low == spec.high
    return not is_fixed and spec.type not in ("bool", "index", "complex", "int64", "uint64")
