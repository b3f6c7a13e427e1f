"""Judge a batch, case by case where a look at the whole does not settle it."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

import numpy as np

from pyport.parity.errors import NotRun, OctaveLost, OctaveTimeout, ParityError
from pyport.parity.generate.batch import Batch
from pyport.parity.generate.simplify import complexity
from pyport.parity.generate.stencils import LINES
from pyport.parity.judge.case import Comparison
from pyport.parity.judge.difference import Difference, Fault, Status
from pyport.parity.judge.screen import errors, screen
from pyport.parity.judge.verdict import (
    Measurement,
    Need,
    Ruling,
    decide,
    is_too_often,
    need,
    wants_every_digit,
)
from pyport.parity.pair import Pair
from pyport.parity.port.run import PortRun
from pyport.parity.port.watchdog import PortTimeout
from pyport.parity.report import Failure, Report
from pyport.parity.search.measure import (
    Reruns,
    Stored,
    measure_port,
    measure_reference,
    run_together,
)
from pyport.parity.search.sides import Idle, Sides, port_outcome, refuse_obstacle
from pyport.parity.spec.outputs import Output
from pyport.parity.values import Array, Results, take


class MoreOutputs(ParityError):
    """The port returns outputs that the stored results lack. `pair` compares them all."""

    def __init__(self, pair: Pair) -> None:
        self.pair = pair


@dataclass
class Judgement:
    """What became of each case. `failures` come simplest first."""

    pair: Pair  # with the outputs that were compared
    statuses: Array
    run: PortRun
    failures: dict[int, Failure] = field(default_factory=dict)
    imprecise: dict[int, Failure] = field(default_factory=dict)  # failures if too many
    known: Counter[str] = field(default_factory=Counter)
    worst_error: float = 0.0
    worst_share: float = 0.0

    def note_errors(self, error: Any, share: Any) -> None:
        self.worst_error = max(self.worst_error, float(np.max(error, initial=0)))
        self.worst_share = max(self.worst_share, float(np.max(share, initial=0)))

    def add_to(self, report: Report, results: Results) -> None:
        counts = np.bincount(self.statuses).tolist()
        report.counts.update({Status(status): n for status, n in enumerate(counts) if n})
        report.pair = self.pair
        report.known += self.known
        report.imprecise += len(self.imprecise)
        report.worst_error = max(report.worst_error, self.worst_error)
        report.worst_share = max(report.worst_share, self.worst_share)
        for index, error in results.errors.items():
            is_first = report.rejection is None or isinstance(error, OctaveLost)
            if is_first and not isinstance(self.run.errors.get(index), NotRun | None):
                report.rejection = error, port_outcome(self.run, index)


class Baseline:
    """A batch and the reference's results on it, against which any number of ports can be held.

    Given the `results` and what was `stored` of each case, it never runs the reference.
    """

    def __init__(
        self,
        pair: Pair,
        batch: Batch,
        idle: Idle = None,
        results: Results | None = None,
        stored: Sequence[Stored] = (),
    ) -> None:
        self.pair, self.batch, self.results = pair, batch, results
        self._idle, self._stored = idle, stored
        self._reruns: dict[int, Reruns] = {}

    def judge(
        self,
        port: Callable[..., Any] | None = None,
        *,
        every: bool = False,
        so_far: Report | None = None,
        like: Failure | None = None,
        only: Callable[[Failure], bool] = bool,
        outputs: Mapping[str, Output] | None = None,
    ) -> Judgement:
        """Judge the pair's port, or another. Unless `every`, stop at the first difference.

        `so_far` is the report of the run that this batch is a part of, and `like` the failure that
        is being made smaller. A case is passed over unless `only` holds for its failure, which is
        asked before its noise is measured, and after. `outputs` stand in for the pair's own.
        """
        sides, judgement, suspects = self._look(port or self.pair.port, outputs)
        for index, case in self._simplest_first(suspects, only):
            self._examine(sides, judgement, index, case, only)
            if judgement.imprecise and _is_imprecise_too_often(judgement, so_far, like):
                judgement.failures |= {i: f for i, f in judgement.imprecise.items() if only(f)}
            if judgement.failures and not every:
                break
        if every or not judgement.failures:  # a wrong result comes before a changed argument
            changed = (found for found in self._changes(judgement.run) if only(found[1]))
            for index, failure in islice(changed, None if every else 1):
                judgement.failures.setdefault(index, failure)
        judgement.statuses[list(judgement.failures)] = Status.DIFFERED
        return judgement

    def suspects(self, outputs: Mapping[str, Output]) -> Iterator[tuple[int, Failure]]:
        """The cases that would fail if there were no such thing as noise."""
        _, judgement, suspects = self._look(self.pair.port, outputs)
        yield from ((index, self._failure(index, case)) for index, case in suspects.items())
        yield from self._changes(judgement.run)

    def _look(
        self, port: Callable[..., Any], outputs: Mapping[str, Output] | None
    ) -> tuple[Sides, Judgement, dict[int, Comparison]]:
        sides, run = self._run(port)
        sides = replace(sides, outputs={**sides.outputs, **(outputs or {})})
        if self.batch.form is not None:  # the port need not take every input of another form
            run.errors.update(dict.fromkeys(run.errors, NotRun("not run")))
        self._refuse_obstacles(run)
        statuses = np.full(len(self.batch), Status.UNJUDGED, dtype=np.intp)
        judgement = Judgement(self.pair, statuses, run)
        return sides, judgement, self._screen(sides, judgement)

    def sides(self, port: Callable[..., Any]) -> Sides:
        return Sides(self.pair, port, self.pair.outputs)

    def rule(self, sides: Sides, index: int, case: Comparison, *, quick: bool = False) -> Ruling:
        """Measure what it takes to rule on one case. A `quick` ruling runs no port."""
        elements = case.elements
        port = Measurement.blank(len(elements.gap))
        if self._stored and self._stored[index].tables:
            reference = self._stored[index].measurement(case)
        else:
            reruns = self._reruns_of(index)
            reference = measure_reference(sides, case, reruns, lambda m: need(elements, m, port))
        if not quick and need(elements, reference, port) > Need.NOTHING:
            one = self.batch.take([index])
            port = measure_port(sides, case, one, lambda m: need(elements, reference, m))
        return decide(elements, reference, port)

    def _run(self, port: Callable[..., Any]) -> tuple[Sides, PortRun]:
        sides = self.sides(port)
        if self.results is None:
            self.results, run = sides.run_both(self.batch, self._idle)
        else:
            run = sides.run_port(self.batch)
        fitted = self.pair.fitted_to(next((v for v in run.returned if v is not None), None))
        if fitted is not self.pair:
            if self._stored:
                raise MoreOutputs(fitted)
            self.pair, self._reruns = fitted, {}
            sides = self.sides(port)
            self.results = sides.run_reference(self.batch)
        return sides, run

    def _refuse_obstacles(self, run: PortRun) -> None:
        """Where a side cannot be run there is nothing to compare, be it only in one branch."""
        assert self.results is not None
        errors = self.results.errors
        for index in sorted(errors.keys() | run.errors.keys()):
            if any(known.output is None for known in self.pair.known_at(self.batch, index)):
                continue
            inputs = len(self.batch.columns)
            refuse_obstacle(self.pair, inputs, errors.get(index), run.errors.get(index))

    def _screen(self, sides: Sides, judgement: Judgement) -> dict[int, Comparison]:
        """Settle the plain cases, and return the rest."""
        results, run, statuses = self.results, judgement.run, judgement.statuses
        assert results is not None
        troubled = results.errors.keys() | run.errors.keys()
        plain = np.setdiff1d(np.arange(len(statuses)), list(troubled)) if troubled else None
        columns, returned = results.outputs, run.returned
        if plain is not None:
            columns, returned = [take(c, plain) for c in columns], [returned[i] for i in plain]
        if returned:
            found = screen(sides.outputs, columns, returned)
            cleared = found.close if plain is None else plain[found.close]
            statuses[cleared] = np.where(found.all_nan[found.close], Status.ALL_NAN, Status.AGREED)
            judgement.note_errors(found.error[found.close], found.share[found.close])

        suspects = {}
        for index in np.flatnonzero(statuses == Status.UNJUDGED).tolist():
            raised = results.errors.get(index), run.errors.get(index)
            both_hang = isinstance(raised[0], OctaveTimeout) and isinstance(raised[1], PortTimeout)
            if both_hang or any(isinstance(error, NotRun) for error in raised):
                statuses[index] = Status.NOT_RUN
                continue
            case = sides.compare(self.batch, index, results, port_outcome(run, index))
            if isinstance(raised[1], PortTimeout) or not case.is_close:
                suspects[index] = case
            elif case.rejected:
                statuses[index] = Status.REJECTED
            else:
                _agree(judgement, index, case)
        return suspects

    def _by_complexity(self, indices: list[int]) -> list[int]:
        scores = complexity(self.batch.take(indices)) if len(indices) > 1 else [0] * len(indices)
        return [indices[k] for k in np.argsort(scores, kind="stable")]

    def _simplest_first(
        self, suspects: dict[int, Comparison], only: Callable[[Failure], bool]
    ) -> Iterator[tuple[int, Comparison]]:
        """In a failing batch the first nearly always settles it, so groups start small."""
        order = self._by_complexity(list(suspects))
        wanted = (i for i in order if only is bool or only(self._failure(i, suspects[i])))
        size = 1
        while group := list(islice(wanted, size)):
            if len(group) > 1 and not self._stored:
                noisy = {i: self._reruns_of(i) for i in group if _is_off_by_little(suspects[i])}
                run_together(LINES[0], self.batch, noisy, self._rerun)
            yield from ((index, suspects[index]) for index in group)
            size *= 8

    def _examine(
        self,
        sides: Sides,
        judgement: Judgement,
        index: int,
        case: Comparison,
        only: Callable[[Failure], bool],
    ) -> None:
        """Settle a case that is not within tolerance."""
        if known := self.pair.known_at(self.batch, index):
            judgement.known.update({one.reason for one in known})
            if any(one.output is None for one in known):
                judgement.statuses[index] = Status.KNOWN
                return
            ignored = {one.output: Output("ignore") for one in known}
            sides = replace(sides, outputs={n: ignored.get(n, o) for n, o in sides.outputs.items()})
            assert self.results is not None
            case = sides.compare(self.batch, index, self.results, case.returned)

        ruling = None
        # The neighbours of a case that hangs would cost a timeout each.
        if not (isinstance(case.returned, PortTimeout) or isinstance(case.outcome, OctaveLost)):
            ruling = None if case.is_close else self.rule(sides, index, case)
            if ruling is None or ruling.status in (Status.AGREED, Status.WITHIN_NOISE):
                _agree(judgement, index, case, ruling)
                return
        if ruling is None or ruling.status == Status.DIFFERED:
            if only(failure := self._failure(index, case, ruling)):
                judgement.failures[index] = failure
        else:
            judgement.statuses[index] = Status.UNDECIDED
            if ruling.imprecise.any():
                judgement.imprecise[index] = self._failure(index, case, ruling)

    def _failure(self, index: int, case: Comparison, ruling: Ruling | None = None) -> Failure:
        """Without a ruling, the difference is in the first element that is not within tolerance."""
        if isinstance(case.returned, PortTimeout):
            difference = Difference(Fault.PORT_RAISED, "", case.outcome, case.returned)
        elif ruling is not None:
            difference = _first_difference(case, ruling)
        else:
            is_off = case.elements.gap > case.elements.tolerance
            difference = case.difference(int(np.argmax(is_off)), 0)
        return Failure(self.batch.take([index]), difference, case.reference, case.port)

    def _changes(self, run: PortRun) -> Iterator[tuple[int, Failure]]:
        """The cases in which the port changed an argument."""
        for index in self._by_complexity(list(run.mutated)):
            if all(known.output for known in self.pair.known_at(self.batch, index)):
                name, after = run.mutated[index]
                difference = Difference(Fault.MUTATED, name, self.batch.inputs(index)[name], after)
                yield index, Failure(self.batch.take([index]), difference, {}, {})

    def _reruns_of(self, index: int) -> Reruns:
        if self._stored:
            return Reruns(self.batch.take([index]), None, self._stored[index].reruns)
        if index not in self._reruns:
            self._reruns[index] = Reruns(self.batch.take([index]), self._rerun)
        return self._reruns[index]

    def _rerun(self, copies: Batch) -> Results:
        return self.sides(self.pair.port).run_reference(copies, max_lost=1)


def _is_off_by_little(case: Comparison) -> bool:
    unmeasured = Measurement.blank(len(case.elements.gap))
    return need(case.elements, unmeasured, unmeasured) == Need.NOISE


def _agree(
    judgement: Judgement, index: int, case: Comparison, ruling: Ruling | None = None
) -> None:
    plain = Status.ALL_NAN if case.all_nan else Status.AGREED
    judgement.statuses[index] = ruling.status if ruling else plain
    if not case.is_identical:
        elements = case.elements
        allowed = ruling.allowance if ruling else elements.tolerance
        judgement.note_errors(*errors(elements.gap, allowed, elements.largest))


def _first_difference(case: Comparison, ruling: Ruling) -> Difference:
    imprecise = not ruling.unexplained.any()
    place = int(np.argmax(ruling.imprecise if imprecise else ruling.unexplained))
    found = case.difference(
        place, (case.elements.tolerance if imprecise else ruling.allowance)[place]
    )
    return replace(found, at_step=bool(ruling.at_step[place]), imprecise=imprecise)


def _is_imprecise_too_often(
    judgement: Judgement, so_far: Report | None, like: Failure | None
) -> bool:
    count, done = len(judgement.imprecise), len(judgement.statuses)
    if wants_every_digit(judgement.pair.function.program.called):
        return True
    if like is not None:  # it keeps its kind
        return like.difference.imprecise
    if so_far is None:
        return is_too_often(count, done, done)
    return is_too_often(so_far.imprecise + count, so_far.cases + done, so_far.requested)
