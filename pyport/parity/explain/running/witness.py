"""One input with Octave's result on it, against which an edited port is screened."""

import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

import numpy as np

from pyport.parity.errors import ParityError
from pyport.parity.explain.running.progress import Milestones, Recorder
from pyport.parity.explain.running.source import EditedPort, Line
from pyport.parity.judge.case import Comparison
from pyport.parity.judge.difference import Fault
from pyport.parity.search.baseline import Baseline
from pyport.parity.search.sides import Sides, port_outcome

# An edited port may take this many times the original's loop steps, and a few thousand more.
_SLOWDOWN = 30
_SPARE_STEPS = 5000
_SPARE_SECONDS = 2.0

_T = TypeVar("_T")


@dataclass(frozen=True)
class Grade:
    """How near a port came: 0 if it raised, 1 if it passed. `outcome` tells results apart."""

    score: float
    outcome: object = None
    progress: float = 0  # from 0 to 1; it grows as the first divergence moves later

    @property
    def passed(self) -> bool:
        return self.score == 1


class Witness:
    """`original` is an unedited copy of the port, which sets the limits and the grade to beat."""

    def __init__(self, baseline: Baseline, original: EditedPort, *, is_live: bool) -> None:
        self._is_live = is_live  # a recording holds no variables
        pair = self._pair = baseline.pair
        baseline.results = baseline.results or baseline.sides(pair.port).run_reference(
            baseline.batch
        )
        self._baseline, self._results = baseline, baseline.results
        self._seconds, self.max_steps = pair.function.timeout, original.meter.limit
        self._scores: dict[bytes, float] = {}
        start = time.perf_counter()
        self.to_beat = self.grade(original)
        self._seconds = min(
            self._seconds, _SPARE_SECONDS + _SLOWDOWN * (time.perf_counter() - start)
        )
        self.max_steps = _SPARE_STEPS + _SLOWDOWN * original.meter.most * (
            not original.meter.overran
        )

    def grade(self, variant: EditedPort, *, traced: bool = False) -> Grade:
        """Only a `traced` grade tells the progress."""
        if not (traced and self._milestones):
            return self._grade(variant)
        recorder = Recorder(variant.port)
        grade = self._grade(replace(variant, port=recorder.port))
        return replace(grade, progress=self._milestones.reached_by(recorder))

    def _grade(self, variant: EditedPort) -> Grade:
        pair, case = self._pair, self._baseline.batch
        sides = Sides(pair, variant.port, pair.outputs)
        variant.meter.limit = self.max_steps
        try:
            run = sides.run_port(case, timeout=self._seconds)
            found = sides.compare(case, 0, self._results, port_outcome(run, 0))
        except (ParityError, TypeError, ValueError):  # it returned something beyond comparison
            return Grade(0)
        if variant.meter.overran or not isinstance(run.errors.get(0), Exception | None):
            return Grade(0)
        grade = self._compared(sides, found)
        if run.mutated:
            return Grade(grade.score / 2, grade.outcome)
        if pair.known and not grade.passed and not self._baseline.judge(variant.port).failures:
            return Grade(1)
        return grade

    def in_doubt(self, variant: EditedPort) -> frozenset[Line] | None:
        """The lines in which the first mistake is likely to be, if that can be told."""
        recorder = Recorder(variant.port)
        self._grade(replace(variant, port=recorder.port))
        return self._milestones.in_doubt(recorder) if self._milestones else None

    @cached_property
    def _milestones(self) -> Milestones | None:
        with suppress(ParityError):
            return Milestones(self._pair, self._baseline.batch) if self._is_live else None
        return None

    def _compared(self, sides: Sides, found: Comparison) -> Grade:
        if found.is_close:
            return Grade(1)
        if unlike := found.unlike:
            if unlike.fault in (Fault.PORT_RAISED, Fault.OUTPUTS):
                return Grade(0, str(unlike.actual))
            # Outputs are lined up in order, so a fault in a later one is progress.
            names = list(sides.outputs)
            passed = names.index(unlike.name) / len(names) if unlike.name in names else 0
            base = 0.2 if unlike.fault is Fault.CLASS else 0.1
            return Grade(base + passed / 5, (unlike.fault, getattr(unlike.actual, "shape", None)))
        # A ruling costs more than a run, and many edits give the same result.
        if (outcome := found.elements.actual.tobytes()) not in self._scores:
            ruling = self._baseline.rule(sides, 0, found, quick=True)
            within = ~(ruling.unexplained | ruling.imprecise)[:-1]
            self._scores[outcome] = 1 if within.all() else 0.5 + 0.3 * float(np.mean(within))
        return Grade(self._scores[outcome], outcome)


def ranked(
    variants: Iterable[tuple[_T, EditedPort]],
    base: EditedPort,
    panel: Sequence[Witness],
    *,
    must_gain: bool,
) -> list[_T]:
    """Order edits of `base` by how much they mend; of those that act alike, keep one."""
    before = [witness.grade(base, traced=True) for witness in panel]
    gains: dict[object, tuple[float, _T]] = {}
    for name, variant in variants:
        gain, losses, outcomes = 0.0, 0, []
        for witness, old in zip(panel, before, strict=True):
            new = witness.grade(variant, traced=True)
            change = (new.score - old.score) + (new.progress - old.progress)
            # Two mistakes may cancel out on one input, so one loss is forgiven.
            gain, losses = gain + change, losses + (change < 0 and new.progress <= old.progress)
            if losses > 1 or new.score == 0 < old.score:
                break
            outcomes.append(new.outcome)
        else:
            is_idle = outcomes == [old.outcome for old in before]
            if not must_gain or (gain > 0 and not is_idle):
                gains.setdefault(id(name) if is_idle else tuple(outcomes), (gain, name))
    return [name for _, name in sorted(gains.values(), key=lambda item: -item[0])]
