"""Find inputs on both sides of each of the reference's decisions, and close to the line between.

It looks at the watched copy alone and counts its work in calls, so a seed repeats it, and a
recording can keep what it finds.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

import numpy as np

from pyport.mfile import nodes as n
from pyport.parity.errors import OctaveLost, ParityError
from pyport.parity.generate.batch import Batch
from pyport.parity.generate.vectors import Room, Space, can_move
from pyport.parity.generate.walk import arrays_of, free_names
from pyport.parity.pair import Pair
from pyport.parity.search import margins
from pyport.parity.values import Array
from pyport.parity.watch import Aspect, Dependence, WatchedCopy, Watchpoint, watchpoints

_NOTES_A_CASE = 60
_NOTES_FOR_EACH_CALL = 4  # on average; this bounds the time that loops take
_CALL_SECONDS = 2.0
_FEWEST_CALLS = 50  # what one bisection takes
_PASSES = 3
_MOST_PLACES = 8
_BRACKETS = 2

Target = tuple[Watchpoint, int]  # a decision, and which of its margins in a case


class _Spent(Exception):
    pass


@dataclass(frozen=True)
class _Sample:
    batch: Batch
    index: int
    margin: float

    @property
    def case(self) -> Batch:
        return self.batch.take([self.index])

    @property
    def shape(self) -> Hashable:
        return len(self.batch.columns), *(self.batch.sizes or {}).values()


def steered(
    pair: Pair, starts: Sequence[Batch], room: Room, calls: int, rng: np.random.Generator
) -> list[Batch]:
    """Batches that are worth trying, found from `starts` in about so many `calls`."""
    points = _thresholds(pair, starts[0]) if starts and calls >= _FEWEST_CALLS else []
    found: list[Batch] = []
    with suppress(ParityError):  # without its copy, a reference is still checked, unguided
        for _ in range(_PASSES):
            if not points:
                break
            steering = _Steering(pair, points, room, calls, rng)
            with suppress(_Spent):
                steering.run(starts, found)
            # A busy loop stops a case early. Without its probes, what follows it comes into view.
            left = [point for point in points if point not in steering.outcomes]
            points, calls = left if steering.was_cut else [], calls // 2
    return found


def _thresholds(pair: Pair, batch: Batch) -> list[Watchpoint]:
    """The decisions that depend on a number which the search can move."""
    program = pair.function.program
    points = list(filter(_is_threshold, watchpoints(program, Aspect.DECISIONS)))
    if not points or program.main is None:
        return []
    movable = [
        name
        for name in free_names(batch)
        if any(spec and can_move(spec) for spec, _ in arrays_of(batch, [name]))
    ]
    on_them = Dependence(program, program.main, pair.parameters(movable), by_value=True)
    return [
        point for point in points if point.function and on_them.holds(point.node, point.function)
    ]


def _is_threshold(point: Watchpoint) -> bool:
    """Not the extreme of a whole array, unless it is written out as in `min([x, 100])`."""
    if point.kind in ("min", "max") and isinstance(point.node, n.Index):
        return len(point.node.args) == 2 or isinstance(point.node.args[0], n.Matrix)
    return True


class _Steering:
    def __init__(
        self, pair: Pair, points: list[Watchpoint], room: Room, calls: int, rng: np.random.Generator
    ) -> None:
        self._pair, self._room, self._rng = pair, room, rng
        self._copy = WatchedCopy(pair.function.within(_CALL_SECONDS), points)
        self._calls, self._notes = calls, _NOTES_FOR_EACH_CALL * calls
        self._samples: dict[Target, list[_Sample]] = defaultdict(list)
        self.outcomes: dict[Watchpoint, set[int]] = defaultdict(set)
        self.was_cut = False

    def run(self, starts: Sequence[Batch], found: list[Batch]) -> None:
        """Add to `found` until there is nothing left to find, or to spend."""
        half = self._calls // 2, self._notes // 2
        for batch in starts:
            if self._calls > half[0] and self._notes > half[1]:
                self._observe(batch)
        done: set[Target] = set()
        while waiting := [target for target in self._samples if target not in done]:
            # What has never flipped comes first, and each decision before a second of its margins.
            target = min(waiting, key=lambda t: (t[1], len(self.outcomes[t[0]])))
            done.add(target)
            for batch in self._across(target):
                found.append(batch)
                self._observe(batch.take(range(0, len(batch), 3)))  # for decisions behind this one

    def _across(self, target: Target) -> list[Batch]:
        samples = list(self._samples[target])
        seen = np.array([sample.margin for sample in samples])
        has_flipped = len(self.outcomes[target[0]]) > 1
        if has_flipped and (seen % 1 == 0).all() and abs(seen).min() <= 1:
            return []  # it compares whole numbers, and they have met
        bisected = (
            self._bisected(target, one.case, other.case) for one, other in _brackets(samples)
        )
        found = list(islice(filter(None, bisected), _BRACKETS))
        seen = np.array([sample.margin for sample in self._samples[target]])
        has_flipped = len(self.outcomes[target[0]]) > 1
        if not (has_flipped and (target[1] == 0 or seen.min() < 0 < seen.max())):
            nearest = min(self._samples[target], key=lambda sample: abs(sample.margin) or np.inf)
            starts = samples[:1] if nearest is samples[0] else [samples[0], nearest]
            found += islice(filter(None, (self._descended(target, s.case) for s in starts)), 1)
        return found

    def _descended(self, target: Target, case: Batch) -> Batch | None:
        space = Space(case, self._room)
        ends = _is_finite(space.origin) and margins.descend(
            space, self._measure(space, target), self._rng
        )
        return self._around(target, space, *ends) if ends else None

    def _bisected(self, target: Target, one: Batch, other: Batch) -> Batch | None:
        space = Space(one, self._room)
        ends = space.origin, Space(other, self._room).origin
        fits = len(ends[0]) == len(ends[1]) and _is_finite(*ends)
        return self._around(target, space, *ends) if fits else None

    def _around(self, target: Target, space: Space, one: Array, other: Array) -> Batch | None:
        vectors = margins.around_zero(space, self._measure(space, target), one, other, self._rng)
        return self._pair.admitted(space.cases(vectors)[0]) if len(vectors) else None

    def _measure(self, space: Space, target: Target) -> margins.Measure:
        def measure(vectors: Array) -> Array:
            found = np.full(len(vectors), np.nan)
            batch, rows = space.cases(vectors)
            rows = rows[admitted := self._pair.admits(batch)]
            for row, case in zip(rows, self._observe(batch.take(admitted)), strict=True):
                found[row] = next(iter(case.get(target[0], ())[target[1] :]), np.nan)
            return found

        return measure

    def _observe(self, batch: Batch) -> list[dict[Watchpoint, Array]]:
        """Run a batch, and take note of each case's margins."""
        if self._calls < 0 or self._notes < 0:
            raise _Spent
        if not len(batch):
            return []
        seeds = batch.octave_seeds(self._pair.shares_draws or self._pair.function.program.draws)
        arguments = batch.octave_columns(), len(batch), len(self._pair.outputs)
        numbers = len(Space(batch.first(1), self._room).origin)
        cases = []
        for index, seen in enumerate(
            self._copy.observe(*arguments, seeds=seeds, max_notes=_NOTES_A_CASE)
        ):
            if isinstance(seen.error, OctaveLost):
                raise seen.error
            self.was_cut |= not seen.is_complete
            self._calls, self._notes = self._calls - 1, self._notes - len(seen.events)
            parts: dict[Watchpoint, list[Array]] = defaultdict(list)
            for decision in seen.decisions:
                parts[decision.point].append(decision.margins.real.ravel())
                self.outcomes[decision.point].update(decision.outcome.ravel().tolist())
            cases.append({point: np.concatenate(found) for point, found in parts.items()})
            for point, found in cases[-1].items():
                # More margins than inputs speak of a table of thresholds, and not of one.
                places = _MOST_PLACES if len(found) > numbers else 1
                for place, margin in enumerate(found[:places].tolist()):
                    if np.isfinite(margin):
                        self._samples[point, place].append(_Sample(batch, index, margin))
        return cases


def _brackets(samples: list[_Sample]) -> list[tuple[_Sample, _Sample]]:
    """Two cases of one shape on either side. The first to be seen are ordinary."""
    sides: dict[Hashable, dict[bool, _Sample]] = defaultdict(dict)
    for sample in samples:
        if sample.margin:
            sides[sample.shape, id(sample.batch)].setdefault(sample.margin > 0, sample)
            sides[sample.shape].setdefault(sample.margin > 0, sample)
    pairs = [(two[False], two[True]) for two in sides.values() if len(two) == 2]
    return list({(id(a), id(b)): (a, b) for a, b in pairs}.values())[: 2 * _BRACKETS]


def _is_finite(*vectors: Array) -> bool:
    return all(len(vector) and np.isfinite(vector).all() for vector in vectors)
