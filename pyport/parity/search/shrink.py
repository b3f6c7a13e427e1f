"""Make a failure as plain as it can be, and keep its kind and its extent."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from pyport.parity.deadline import OutOfTime, time_limit
from pyport.parity.errors import CannotRun, OctaveLost
from pyport.parity.generate import stencils
from pyport.parity.generate.batch import Batch
from pyport.parity.generate.simplify import complexity, simpler_variants
from pyport.parity.generate.walk import count_numbers, free_names
from pyport.parity.port.watchdog import PortTimeout
from pyport.parity.report import Extent, Failure
from pyport.parity.search.baseline import Baseline
from pyport.parity.search.causes import Causes, edges_of
from pyport.parity.search.explore import Finished
from pyport.parity.values import BATCH_ELEMENTS

# Hands ever smaller batches to a function that says whether they fail.
ShrinkShape = Callable[[Callable[[Batch], bool]], None]


def is_hang(failure: Failure) -> bool:
    sides = failure.difference.expected, failure.difference.actual
    return isinstance(sides[0], OctaveLost) or isinstance(sides[1], PortTimeout)


class Shrinker:
    """`cases` and `seconds` limit the work on the shape, and again on the numbers."""

    def __init__(self, causes: Causes, failure: Failure, cases: int, seconds: float) -> None:
        self._causes, self._cases, self._seconds = causes, cases, seconds
        self._best = replace(failure, extent=causes.extent(failure))
        self._left = cases

    def run(self, shrink_shape: ShrinkShape | None = None) -> Failure:
        # Every step on a hang would cost another timeout.
        if self._cases and self._best.case.sizes is not None and not is_hang(self._best):
            for step in (self._leave_edge, shrink_shape, self._simplify):
                self._left = self._cases
                with suppress(Finished, OutOfTime), time_limit(self._seconds):
                    if step:
                        step(self._fails)
        return self._best

    def _leave_edge(self, fails: Callable[[Batch], bool]) -> None:
        """A mistake in a narrow range may be met at a round number, and yet not be an edge."""
        failure, pair = self._best, self._causes.pair
        edges = list(edges_of(pair, failure.case))
        if edges and all(set(edge.names) & set(free_names(failure.case)) for edge in edges):
            self._best = hope = replace(failure, extent=Extent.ORDINARY)
            try:
                fails(pair.admitted(stencils.jittered(failure.case, free_names(failure.case))))
            finally:
                self._best = failure if self._best is hope else self._best

    def _simplify(self, fails: Callable[[Batch], bool]) -> None:
        before = None
        while before is not self._best and count_numbers(self._best.case) <= BATCH_ELEMENTS // 8:
            before = self._best
            for name in before.case.columns:
                case = self._best.case
                variants = self._causes.pair.admitted(simpler_variants(case, name))
                plainer = variants.take(np.flatnonzero(complexity(variants) < complexity(case)[0]))
                self._fails(plainer, may_be_round=True)

    def _fails(self, batch: Batch, may_be_round: bool = False) -> bool:
        best, causes = self._best, self._causes

        is_alike = partial(causes.is_alike, known=best, may_be_round=may_be_round)
        if self._left < 0:
            raise Finished
        self._left -= len(batch)
        with suppress(CannotRun):  # the difference that has been found stands
            baseline = Baseline(causes.pair, batch)
            judged = len(batch) and baseline.judge(like=best, only=is_alike, outputs=causes.outputs)
            for found in judged.failures.values() if judged else ():
                if is_hang(found):
                    raise Finished
                self._best = replace(found, extent=best.extent)
                return True
        return False
