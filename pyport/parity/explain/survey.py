"""Gathers failing and passing cases, and finds what holds over the failing ones."""

import time
from collections.abc import Set
from dataclasses import dataclass, field, replace

import numpy as np

from pyport.parity.deadline import seconds_left
from pyport.parity.explain.causes import possible_causes
from pyport.parity.explain.conditions import Inputs, conditions_of
from pyport.parity.explain.oracle import baseline_for, batches_for
from pyport.parity.explain.relations import Mismatch, Relation, relation_of
from pyport.parity.generate.batch import Batch
from pyport.parity.judge.align import matches
from pyport.parity.judge.difference import Fault, Status
from pyport.parity.pair import Pair
from pyport.parity.report import Failure, Report
from pyport.parity.search.explore import default_cases
from pyport.parity.search.sides import Sides, port_outcome

MAX_CASES = 1500
MAX_FAILURES = 120
# Few cases of each of many shapes say more than many of one.
_CASES_A_SHAPE = 12
_PASSED = (Status.AGREED, Status.WITHIN_NOISE, Status.ALL_NAN)


@dataclass
class Survey:
    failures: list[Failure]
    causes: Set[str]  # the lessons that a relation may point to
    passing: list[Inputs] = field(default_factory=list)

    def relations(self) -> list[Relation]:
        found = []
        for name in self.failures[0].expected:
            wrong = [f for f in self.failures if not _is_right(f, name)]
            mismatches = [mismatch for f in wrong if (mismatch := _mismatch(f, name))]
            if wrong and len(mismatches) == len(wrong):
                found.append(relation_of(name, mismatches))
        failing = [failure.case.inputs(0) for failure in self.failures]
        return [
            relation if relation.pitfall in self.causes else replace(relation, pitfall=None)
            for relation in (*filter(None, found), *conditions_of(failing, self.passing))
        ]


def survey(report: Report, *, can_generate: bool) -> Survey:
    assert report.failure is not None
    pair, found = report.pair, Survey([report.failure], possible_causes(report))
    cases = min(MAX_CASES, default_cases(pair))
    batches = batches_for(report, cases) if can_generate else []
    parts = [
        batch.take(range(start, min(start + _CASES_A_SHAPE, len(batch))))
        for start in range(0, max(map(len, batches), default=0), _CASES_A_SHAPE)
        for batch in batches
        if start < len(batch)
    ]
    enough_at = time.monotonic() + seconds_left() / 2  # a slow pair keeps what it has by then
    for number, part in enumerate(parts):
        # Once failures prove common, one case of each further shape is enough.
        is_enough = len(found.failures) >= MAX_FAILURES
        if is_enough and number >= len(batches):
            break
        batch = part.take([0]) if is_enough else part
        if is_refusal(report.failure) and not (report.replayed or pair.known):
            batch = _note_refusals(pair, batch, found.failures)
            if not batch:
                continue
        judgement = baseline_for(report, batch).judge(every=True)
        found.failures += judgement.failures.values()
        passed = np.flatnonzero(np.isin(judgement.statuses, _PASSED))
        found.passing += map(batch.inputs, passed.tolist())
        if Status.NOT_RUN in judgement.statuses or time.monotonic() > enough_at:
            break
    return found


def is_refusal(failure: Failure | None) -> bool:
    return failure is not None and failure.difference.fault == Fault.REFERENCE_RAISED


def _note_refusals(pair: Pair, batch: Batch, failures: list[Failure]) -> Batch:
    """Return the other cases. A ruling would look for a tie, at hundreds of slow errors a case."""
    sides, others = Sides(pair, pair.port, pair.outputs), list(range(len(batch)))
    results, run = sides.run_both(batch)
    for index in results.errors.keys() - run.errors.keys():
        if unlike := sides.compare(batch, index, results, port_outcome(run, index)).unlike:
            failures.append(Failure(batch.take([index]), unlike, {}, {}))
            others.remove(index)
    return batch.take(others)


def _is_right(failure: Failure, name: str) -> bool:
    return name in failure.expected and matches(failure.expected[name], failure.actual[name])


def _mismatch(failure: Failure, name: str) -> Mismatch | None:
    """Return the two results, if both are arrays of numbers."""
    try:
        octave, python = np.asarray(failure.expected[name]), np.asarray(failure.actual[name])
    except (KeyError, ValueError):
        return None
    if not {octave.dtype.kind, python.dtype.kind} <= set("biufc"):
        return None
    return Mismatch(octave, python, failure.case.sizes or {})
