"""One search: the pair's examples, ordinary inputs, the edges, and what steering finds."""

import functools
import itertools
import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pyport.parity.deadline import OutOfTime, seconds_left, time_limit
from pyport.parity.errors import CannotRun, OctaveError, OctaveLost
from pyport.parity.generate.batch import Batch
from pyport.parity.generate.simplify import simpler_variants
from pyport.parity.generate.stencils import jittered
from pyport.parity.generate.walk import free_names
from pyport.parity.judge.difference import Status
from pyport.parity.octave.obstacles import cannot_run, is_guard
from pyport.parity.pair import Pair
from pyport.parity.report import Extent, Failure, Report
from pyport.parity.search import evidence
from pyport.parity.search.baseline import Baseline
from pyport.parity.search.budget import Budget
from pyport.parity.search.causes import ON_A_STEP, Causes, gravity, kind_of
from pyport.parity.search.explore import (
    Exploration,
    Finished,
    ordinary_cases,
    sample,
    shrinking_cases,
)
from pyport.parity.search.further import KEPT_CASES, FurtherCases, is_worth_varying
from pyport.parity.search.shrink import Shrinker, ShrinkShape, is_hang
from pyport.parity.search.sides import MAX_LOST, Idle, Sides, Unrepeatable, takes_count
from pyport.parity.values import BATCH_ELEMENTS, Results
from pyport.parity.watch import CoverageWatch

# A slice is at most this many times the cases so far, so that a slow pair is noticed in time.
_GROWTH = 3
# Batches wait to be watched until the search ends, unless they hold this many numbers.
_MAX_UNWATCHED = 40 * BATCH_ELEMENTS
_SURVEYED = 600  # cases that tell which condition makes an edge
_NEVER_RETURNS = "It fails on every input that was tried. Do the specs fit it?"


class Search:
    """Tries batches, and keeps the tally in a report."""

    def __init__(
        self,
        report: Report,
        budget: Budget,
        progress: Callable[[int, int], None] | None = None,
        shrink: bool = True,
    ) -> None:
        self.report, self.budget, self.progress, self._shrinks = report, budget, progress, shrink
        self._causes = Causes(report.pair, self._ordinary)
        self._given: dict[Hashable, Failure] = {}  # of the user's own inputs, by kind
        self._kept: list[Batch] = []
        self._numbers = itertools.count()
        self._ordinary_agreed = 0
        self._largest_output = 0
        self._lost = 0
        self._is_late = False
        self._reference_error: BaseException | None = None
        self._reference_returned = False
        self._variation = evidence.Variation()
        self._watch = CoverageWatch(self.pair.function, shares_draws=self.pair.shares_draws)
        self._unwatched = 0

    @property
    def pair(self) -> Pair:
        return self.report.pair

    def run(self, examples: Sequence[Sequence[Any]]) -> None:
        report = self.report
        report.doubts = evidence.unset_globals(self.pair)
        try:
            for inputs in () if report.doubts else examples:
                if failure := self._try_example(inputs):
                    self._given.setdefault(kind_of(failure), failure)
                    if is_hang(failure):
                        return
            if report.seed is not None and not report.doubts:
                self._search(report.seed)
        except Finished:
            pass
        except OutOfTime:
            report.unfinished = self.budget.was_cut = not (self._causes.found or self._given)
            self._lost += 1
        except Unrepeatable:
            report.unrepeatable, self._causes.found, self._given = True, [], {}
        except CannotRun:
            if not (self._causes.found or self._given):  # else what has been found stands
                raise

    def _try_example(self, inputs: Sequence[Any]) -> Failure | None:
        """A real call that is too slow to judge rules out "agree", but leaves time to search."""
        case = self.pair.batch_of(inputs)
        if not self.pair.guess.args:
            return self._try(case, self.report)
        with suppress(OutOfTime), time_limit(self.budget.seconds / 3):
            return self._try(case, self.report)
        seconds_left()  # the time of the whole check may be what has run out
        self.report.unfinished = self.budget.was_cut = True
        return None

    def _ordinary(self) -> Iterator[Baseline]:
        cases = min(_SURVEYED // 3, self.report.requested)
        for batch in sample(self.pair, cases, self.report.seed or 0, ordinary=True):
            yield Baseline(self.pair, batch)

    def _search(self, seed: int) -> None:
        report, wanted = self.report, self.report.requested
        done = self._explore(Exploration(self.pair, ordinary_cases(wanted), seed, ordinary=True))
        self._ordinary_agreed = report.informative
        if doubts := evidence.memory(self.pair, self._kept):
            # A port that remembers too differs from a reference that is made to forget.
            report.doubts, self._causes.found, self._given = doubts, [], {}
            return
        # A port that is wrong on ordinary inputs gets only a quick look at the edges.
        cases = ordinary_cases(wanted) if self._causes.is_grave else wanted
        self._explore(Exploration(self.pair, cases * (done < wanted), seed), 1 - done / wanted)
        if wanted > 1 and not self._causes.is_grave and not self._lost:
            spare = max(self.budget.seconds - self.budget.used, self.budget.shrinking / 2)
            with suppress(OutOfTime), time_limit(spare):
                self._go_further(FurtherCases(self.pair, self._kept, wanted, seed))

    def _explore(self, exploration: Exploration, share: float = 1) -> int:
        """Try a share of each batch, and count the cases. The next is filled while Octave works."""
        batches, done, was_grave = exploration.batches(share), 0, self._causes.is_grave
        current = next(batches, None)
        while current is not None and self._causes.is_grave == was_grave and not self._is_late:
            plan, batch = current
            upcoming = functools.cache(lambda: next(batches, None))
            self._kept += [batch.first(KEPT_CASES)] if is_worth_varying(next(self._numbers)) else []
            shrink_shape = functools.partial(exploration.shrink, plan)
            for part in self._slices(batch):
                self._grade(part, self.report, shrink_shape, upcoming)
            current, done = upcoming(), done + len(batch)
        return done

    def _go_further(self, further: FurtherCases) -> None:
        report = self.report
        for batch in further.batches():
            if not takes_count(self.pair, batch, self._kept, report.unported):
                continue
            report.further.append(batch)
            # They are tallied apart, so that the cases asked for are the cases reported.
            self._grade(batch, Report(self.pair, "", None, 0), further.shrinking(batch))
            if self._causes.is_grave:
                return

    def _slices(self, batch: Batch) -> Iterator[Batch]:
        report, start = self.report, 0
        while start < len(batch):
            # Small inputs can have large outputs, so slices are sized by the outputs seen so far.
            step = 4 * BATCH_ELEMENTS // max(self._largest_output, 1) + 1
            step = min(step, len(batch) - start, max(_GROWTH * report.cases, 1))
            if not self._causes.found:
                step = self.budget.allows(report.cases, report.requested, step)
            elif self.budget.used > self.budget.seconds / (4 if self._causes.is_grave else 1):
                step = 0
            if not step:
                self._is_late = True  # the further cases still get their turn
                return
            yield batch if step == len(batch) else batch.take(range(start, start + step))
            start += step

    def _grade(
        self, batch: Batch, tally: Report, shrink_shape: ShrinkShape | None, idle: Idle = None
    ) -> None:
        """Try a batch, and take in each new cause that it shows."""
        causes, batch = self._causes, self._causes.uncovered(batch)
        failure = self._try(batch, tally, idle) if len(batch) else None
        while failure is not None:
            cases = shrinking_cases(self.pair, self.report.requested) * self._shrinks
            failure = Shrinker(causes, failure, cases, self.budget.shrinking / 3).run(shrink_shape)
            is_last = is_hang(failure) or not self._shrinks
            causes.add(failure, () if is_last else self._survey(failure))
            if is_last:
                raise Finished
            # What else is wrong on the same input is best shown with it.
            while failure.extent == Extent.ORDINARY and (other := self._next_cause(failure.case)):
                if causes.extent(other, may_be_round=True) == Extent.EDGE:
                    break
                causes.add(other)
            failure = self._next_cause(batch)

    def _next_cause(self, batch: Batch) -> Failure | None:
        causes, baseline = self._causes, Baseline(self.pair, batch)
        judgement = baseline.judge(so_far=self.report, only=causes.is_new, outputs=causes.outputs)
        return next(iter(judgement.failures.values()), None)

    def _survey(self, failure: Failure) -> Iterator[Baseline]:
        """Cases of every kind, and the failure's own neighbours, for as long as time allows."""
        pair, end = self.pair, self.budget.used + self.budget.shrinking / 6
        near = [simpler_variants(failure.case, name).first(40) for name in failure.case.columns]
        near += [jittered(failure.case, [name]) for name in free_names(failure.case)]
        count = len(failure.case.columns)
        cases = min(_SURVEYED, self.report.requested)
        blind = [
            batch.with_arguments(count) for batch in sample(pair, cases, self.report.seed or 0)
        ]
        for batch in filter(len, [*map(pair.admitted, near), *blind]):
            if self.budget.used < end:
                yield Baseline(pair, batch)

    def _failures(self) -> list[Failure]:
        """One for each cause, the gravest first."""
        found = self._causes.found
        if not (self._ordinary_agreed or self._causes.is_grave):  # nothing sets an edge apart
            found = [replace(failure, extent=Extent.ORDINARY, when=()) for failure in found]
        # The user's own inputs are ordinary, but one that was generated has been shrunk.
        shown = {kind_of(failure) for failure in found if failure.extent == Extent.ORDINARY}
        given = [failure for kind, failure in self._given.items() if kind not in shown]
        if self.pair.guess.args and self._ordinary_agreed:  # a real call may lie on a tie
            kinds = set(map(kind_of, found))
            on_ties = [f for f in given if f.difference.at_step and kind_of(f) not in kinds]
            given = [failure for failure in given if not failure.difference.at_step]
            given += [replace(f, extent=Extent.EDGE, when=((ON_A_STEP,),)) for f in on_ties]
        return sorted([*found, *given], key=gravity)

    def finish(self, *, watch: bool = True) -> Report:
        report, found = self.report, self._failures()
        report.failure, report.lesser = next(iter(found), None), found[1:]
        report.budget = self.budget.seconds if self.budget.was_cut else None
        if watch and not self._lost:  # a case that was lost would hang again
            # A check that found a difference stopped early, so what it did not run means nothing.
            self._watch.catch_up(self.budget.spare, batches=1 if report.failure else math.inf)
            report.coverage = self._watch.coverage()
        if report.failure is None and report.requested > 1 and not report.doubts:
            report.doubts = self._variation.doubts(self.pair)
            report.doubts += evidence.unreached(self.pair, report.coverage)
        if report.failure is None or is_hang(report.failure):
            return report
        if self._reference_error is not None and not self._reference_returned:
            self._refuse_broken_reference(self._reference_error)
        with suppress(OutOfTime), time_limit(self.budget.shrinking):
            sides = Sides(self.pair, self.pair.port, self.pair.outputs)
            results = sides.run_reference(report.failure.case, capture=True)
            report.failure.printed = results.printed[0]
        return report

    def _try(self, batch: Batch, tally: Report, idle: Idle = None) -> Failure | None:
        """Judge a batch, and return its plainest failure of a new kind."""
        report, causes = self.report, self._causes
        baseline = Baseline(self.pair, batch, idle)
        only = causes.is_new if causes.found else bool
        judgement = baseline.judge(so_far=report, only=only, outputs=causes.outputs)
        assert baseline.results is not None
        judgement.add_to(tally, baseline.results)
        report.pair = causes.pair = judgement.pair
        self._tally(baseline.results)
        self._watch_later(batch, baseline.results)
        # One case that hangs on both sides has cost two timeouts already.
        is_given_up = self._lost >= MAX_LOST or (
            self._lost and Status.NOT_RUN in judgement.statuses
        )
        if is_given_up and not judgement.failures:
            report.counts[Status.NOT_RUN] += max(report.requested - report.cases, 1)
            raise Finished
        return next(iter(judgement.failures.values()), None)

    def _tally(self, results: Results) -> None:
        report = self.report
        self._variation.add(results)
        for error in results.errors.values():
            self._reference_error = self._reference_error or error
            self._lost += isinstance(error, OctaveLost)
        self._reference_returned |= len(results.errors) < results.count
        sizes = (getattr(column[0], "size", 1) for column in results.outputs)
        self._largest_output = max(self._largest_output, sum(sizes), 1)
        if self.progress:
            self.progress(min(report.cases, report.requested), report.requested)

    def _watch_later(self, batch: Batch, results: Results) -> None:
        self._watch.add(batch, results, first=any(batch is one for one in self.report.further))
        self._unwatched += len(batch) * (self.pair.largest_case + self._largest_output)
        if self._unwatched > _MAX_UNWATCHED:
            self._unwatched = 0
            self._watch.catch_up(0 if self._lost or self._causes.found else self.budget.spare / 3)

    def _refuse_broken_reference(self, error: BaseException) -> None:
        """A reference that can never run is not a difference: there is nothing to compare."""
        pair = self.pair
        if isinstance(error, OctaveLost) or not isinstance(error, OctaveError):
            return
        if self.report.seed is None or is_guard(error, pair.function.program):
            return
        sides = Sides(pair, pair.port, pair.outputs)
        with suppress(OutOfTime), time_limit(self.budget.shrinking):
            for batch in sample(pair, 50, 0):
                if len(sides.run_reference(batch, max_lost=1).errors) < len(batch):
                    return
            pair.function.load(helpers=True)
            raise cannot_run(error, pair.function.program, _NEVER_RETURNS)
