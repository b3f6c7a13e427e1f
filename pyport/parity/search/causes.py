"""Grade failures, and keep one for each distinct cause, so that none hides another."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress

import numpy as np

from pyport.parity.deadline import OutOfTime
from pyport.parity.errors import CannotRun
from pyport.parity.generate.batch import Batch
from pyport.parity.generate.walk import arrays_of, largest_inputs
from pyport.parity.judge.conditions import Condition, conditions_met
from pyport.parity.judge.difference import Difference, Fault
from pyport.parity.pair import Pair
from pyport.parity.report import Extent, Failure
from pyport.parity.search.baseline import Baseline
from pyport.parity.spec.outputs import Output
from pyport.parity.values import Array, leaves_of

_MOST_ALTERNATIVES = 3
_ALMOST_ZERO = 1e-13
_OVERFLOWS_FROM = 50
_WORTH_A_SECOND_CONDITION = 1.25
_ENOUGH_EXCLUDED = 12
_GOOD_FIT = 0.3
ON_A_STEP = Condition("the input lies on a tie or a step")
_ELSEWHERE = Condition("the input lies at some other edge")
_ANY_VALUE = 1e308
# These may end a look at further cases, but must not lose the failure that it is for.
_INTERRUPTIONS = OutOfTime, CannotRun


def edges_of(pair: Pair, case: Batch) -> Iterator[Condition]:
    """What keeps the first input of a batch from being ordinary. The user's own always are."""
    if case.form is not None:
        yield Condition(case.form.when)
    elif case.sizes is not None:
        yield from (condition for condition in _met(pair, case) if condition.is_edge)


def _met(pair: Pair, case: Batch) -> Iterator[Condition]:
    named = case.named(0)
    signs = (Condition(f"{name} is negative", "{0} < 0", (name,)) for name in pair.usually_positive)
    yield from (condition for condition in signs if condition.holds(named))
    yield from conditions_met(case.specs, pair.ranges, named, case.sizes or {}, pair.guess.observed)


def _edges_in_results(pair: Pair, failure: Failure) -> Iterator[Condition]:
    """Where a side has no number to give, the input may be none that it was meant for."""
    difference = failure.difference
    if failure.case.sizes is None or difference.fault == Fault.MUTATED:
        return
    if difference.fault == Fault.REFERENCE_RAISED:
        yield Condition("the original raises an error")
    if not np.isfinite(_numbers(difference.expected)).all():
        yield Condition("the original gives NaN or Inf")
    is_lost = not np.isfinite(_numbers(difference.actual)).all()
    overflows = is_lost or isinstance(difference.actual, OverflowError)
    if overflows and largest_inputs(failure.case)[0] > _OVERFLOWS_FROM:
        yield Condition("the port overflows")
    if pair.guess.args and (is_lost or difference.fault == Fault.PORT_RAISED):
        yield Condition("the port gives NaN" if is_lost else "the port raises an error")
    if pair.guess.args and difference.fault == Fault.VALUE:
        sides = _numbers(1.0 * difference.expected), _numbers(1.0 * difference.actual)
        if np.abs(np.concatenate(sides)).max() < _ALMOST_ZERO:
            yield Condition("the result is almost 0")
    if difference.at_step:
        yield ON_A_STEP


def _numbers(value: object) -> Array:
    arrays = (leaf for leaf in leaves_of(value) if isinstance(leaf, np.ndarray | np.number))
    return np.concatenate([[0.0], *(a.ravel() for a in arrays if a.dtype.kind in "fc")])


def kind_of(failure: Failure) -> tuple[Fault, str]:
    """Failures of one kind and one extent are taken to have one cause."""
    if failure.case.form is not None:
        # Where the original has no number, that is news whatever else the other forms show.
        return Fault.SHAPE, "NaN" * bool(np.isnan(_numbers(failure.difference.expected)).any())
    return failure.difference.fault, failure.difference.name


@dataclass
class Causes:
    pair: Pair
    ordinary: Callable[[], Iterable[Baseline]]  # some cases of that kind
    found: list[Failure] = field(default_factory=list)  # the gravest first

    def extent(self, failure: Failure, may_be_round: bool = False) -> Extent:
        """What fails on generic numbers stays ordinary on round ones, which are easier to read."""
        pair = self.pair
        in_results, difference = any(_edges_in_results(pair, failure)), failure.difference
        neither_has_one = (
            difference.fault == Fault.PORT_RAISED
            and not np.isfinite(_numbers(difference.expected)).all()
        )
        if in_results and (neither_has_one or difference.fault not in self._common):
            return Extent.EDGE
        edges = (e for e in edges_of(pair, failure.case) if not (may_be_round and e.is_round))
        return Extent.EDGE if any(edges) else Extent.ORDINARY

    @cached_property
    def _common(self) -> set[Fault]:
        """The faults that leave a side without a number on most ordinary inputs.

        Where specs are guessed, the positive inputs speak: many arguments can have no other sign.
        """
        faults: list[Fault | None] = []
        is_positive: list[bool] = []
        with suppress(*_INTERRUPTIONS):
            for baseline in self.ordinary():
                lost = {
                    i: s for i, s in baseline.suspects({}) if any(_edges_in_results(self.pair, s))
                }
                for index in range(len(baseline.batch)):
                    arrays = arrays_of(
                        baseline.batch.take([index]),
                        [*baseline.batch.columns.keys() & self.pair.guess.args],
                    )
                    faults.append(lost[index].difference.fault if index in lost else None)
                    is_positive.append(not any((array.real < 0).any() for _, array in arrays))
        counts = Counter(compress(faults, is_positive)) or Counter(faults)
        return {fault for fault, count in counts.items() if fault and 2 * count > counts.total()}

    @property
    def is_grave(self) -> bool:
        """Is a result wrong on ordinary inputs? Then what else is wrong matters little."""
        return bool(self.found) and gravity(self.found[0])[:2] == (False, False)

    @property
    def outputs(self) -> dict[str, Output]:
        """How to compare those that are known to be wrong, so that they hide no others."""
        outputs, lenient = self.pair.outputs, {}
        for failure in self.found:
            fault, name = kind_of(failure)
            if failure.extent == Extent.ORDINARY and fault != Fault.MUTATED and name in outputs:
                kind = outputs[name].kind if fault == Fault.VALUE else "ignore"
                lenient[name] = replace(outputs[name], kind=kind, atol=_ANY_VALUE, reason="wrong")
        return lenient

    def uncovered(self, batch: Batch) -> Batch:
        """The cases that lie at none of the edges found so far. The others would only cost time."""
        edges = [
            conditions
            for failure in self.found
            for conditions in failure.when
            if all(one.code for one in conditions) and any(one.is_edge for one in conditions)
        ]
        if not edges or batch.form is not None:
            return batch
        cases = enumerate(map(batch.named, range(len(batch))))
        return batch.take(
            [i for i, case in cases if not any(all(c.holds(case) for c in edge) for edge in edges)]
        )

    def is_new(self, failure: Failure) -> bool:
        if (known := self._like(failure)) is None:
            return failure.case.form is None or not self.is_grave
        if known.extent == Extent.ORDINARY:
            return False
        if self.extent(failure) == Extent.ORDINARY:
            return True
        case = failure.case.named(0)
        uncoded = {_ELSEWHERE, *_edges_in_results(self.pair, failure)}
        uncoded |= {Condition(failure.case.form.when)} if failure.case.form else set()
        return not any(
            all(one.holds(case) if one.code else one in uncoded for one in conditions)
            for conditions in known.when
        )

    def is_alike(self, failure: Failure, known: Failure, may_be_round: bool = False) -> bool:
        """Could this failure be shown in the place of one that is about to be added?"""
        if kind_of(failure) != kind_of(known):
            return False
        if known.extent == Extent.EDGE:
            return self.is_new(failure)
        return self.extent(failure, may_be_round) == Extent.ORDINARY

    def add(self, failure: Failure, survey: Iterable[Baseline] = ()) -> None:
        """Take in a new failure. At an edge, the cases of `survey` tell which condition matters."""
        known = self._like(failure)
        if failure.extent == Extent.EDGE:
            if known is None:
                failure = replace(failure, when=(self._conditions(failure, survey),))
            elif len(known.when) < _MOST_ALTERNATIVES:
                failure = replace(known, when=(*known.when, self._conditions(failure, survey)))
            else:
                failure = replace(known, when=(*known.when, (_ELSEWHERE,)))
        self.found = sorted([*(f for f in self.found if f is not known), failure], key=gravity)

    def _like(self, failure: Failure) -> Failure | None:
        return next((known for known in self.found if kind_of(known) == kind_of(failure)), None)

    def _conditions(self, failure: Failure, survey: Iterable[Baseline]) -> tuple[Condition, ...]:
        """One or two that hold for the failure, for most that are like it, and for few others."""
        if failure.case.form is not None:
            return (Condition(failure.case.form.when),)
        cases, failing = [failure.case.named(0)], [True]
        with suppress(*_INTERRUPTIONS):
            for baseline in survey:
                alike = self._suspects(failure, baseline)
                cases += map(baseline.batch.named, range(len(baseline.batch)))
                failing += (index in alike for index in range(len(baseline.batch)))
        met = {c: np.array([*map(c.holds, cases)]) for c in _met(self.pair, failure.case)}

        def fit(conditions: Sequence[Condition]) -> float:
            meets = np.all([met[condition] for condition in conditions], axis=0)
            hits = (meets & failing).sum()
            return float(hits / meets.sum() * (hits / sum(failing)) ** 2)

        best: tuple[Condition, ...] = max(((one,) for one in met), key=fit, default=())
        # A second one must spare every failure, and enough of the rest that it is no chance.
        sparing = [one for one in met if best and met[one][met[best[0]] & failing].all()]
        for other in sorted(sparing, key=lambda one: -fit((*best, one)))[:1]:
            is_enough = (met[best[0]] & ~met[other]).sum() >= _ENOUGH_EXCLUDED
            if is_enough and fit((*best, other)) > _WORTH_A_SECOND_CONDITION * fit(best):
                best = (*best, other)
        in_results = tuple(_edges_in_results(self.pair, failure))[:1]
        is_telling = best and fit(best) > _GOOD_FIT and sum(failing) > 1
        return best if is_telling or not in_results else in_results

    def _suspects(self, failure: Failure, baseline: Baseline) -> set[int]:
        """The cases that fail as this one does, to judge by a look that measures no noise."""
        least = min(_relative_gap(failure.difference) / 10, 1e-6)
        return {
            index
            for index, suspect in baseline.suspects(self.outputs)
            if kind_of(suspect) == kind_of(failure)
            and _relative_gap(suspect.difference) >= least
            and self.is_new(suspect)
        }


def _relative_gap(difference: Difference) -> float:
    if difference.fault != Fault.VALUE:
        return np.inf
    expected, actual = _numbers(1.0 * difference.expected), _numbers(1.0 * difference.actual)
    with np.errstate(all="ignore"):
        gap = np.abs(expected - actual).max() / np.abs(expected).max()
    return float(np.nan_to_num(gap, nan=np.inf))


def gravity(failure: Failure) -> tuple[bool, bool, bool, bool]:
    """Lowest for a wrong result on ordinary inputs."""
    fault = failure.difference.fault
    raised = fault in (Fault.PORT_RAISED, Fault.REFERENCE_RAISED)
    is_edge, is_other_form = failure.extent == Extent.EDGE, failure.case.form is not None
    return is_edge, fault == Fault.MUTATED, is_other_form, raised
