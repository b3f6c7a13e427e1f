"""A whole check: the pair's examples, the search, and the shrinking of what fails."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from pyport.parity.engine.explore import Exploration, Finished, default_cases, has_one_case, sample
from pyport.parity.engine.memory import remembering
from pyport.parity.engine.sides import MAX_LOST, Idle, Sides, Unrepeatable
from pyport.parity.engine.trial import Judgement, Trial
from pyport.parity.errors import OctaveError, OctaveLost, SpecError
from pyport.parity.generate.batch import Batch
from pyport.parity.generate.simplify import complexity, simpler_variants
from pyport.parity.generate.walk import count_numbers
from pyport.parity.judge.difference import Status
from pyport.parity.pair import Pair
from pyport.parity.report import Failure, Report
from pyport.parity.run.octave.breakpoints import CoverageWatch
from pyport.parity.run.octave.session import end_watch
from pyport.parity.run.watchdog import PortTimeout
from pyport.parity.values import BATCH_ELEMENTS, Results

_FIRST_SLICE = 8
_UNDEFINED = "\nIf it needs a package or another folder, give packages or paths (--pkg, --path)."


def check(
    pair: Pair,
    cases: int | None = None,
    seed: int | None = None,
    *,
    shrink: bool = True,
    progress: Callable[[int, int], None] | None = None,
) -> Report:
    """Search for an input on which the pair differs.

    With a `seed` the run repeats exactly. Without one, a failing run is kept in Hypothesis's
    example database and repeated the next time. `progress` is told the cases done and wanted.
    """
    validate_effort(pair, cases, seed)
    pair.validate(len(pair.specs))
    usual = default_cases(pair)
    wanted = 1 if has_one_case(pair) else int(cases or usual)
    version = pair.function.load()

    def search(seed: int, wanted: int) -> Report:
        run = _Search(Report(pair, version, seed, wanted), progress)
        run.run(Exploration(pair, wanted, seed, run.fails, shrink))
        return run.report

    return search(int(seed), wanted) if seed is not None else remembering(pair, wanted, search)


def validate_effort(pair: Pair, cases: int | None, seed: int | None) -> None:
    for name, value, least in (("cases", cases, 1), ("cases", pair.cases, 1), ("seed", seed, 0)):
        if value is not None and not (isinstance(value, int | np.integer) and value >= least):
            raise SpecError(f"{name} must be a whole number from {least} up, not {value!r}")


def check_inputs(pair: Pair, inputs: Sequence[Any]) -> Report:
    """Compare the pair on these inputs alone."""
    pair.validate(len(inputs))
    search = _Search(Report(pair, pair.function.load(), None, 1))
    search.run(None, [inputs])
    return search.report


class _Search:
    """Tries batches, and keeps the tally in a report."""

    def __init__(self, report: Report, progress: Callable[[int, int], None] | None = None) -> None:
        self.report, self.pair, self.progress = report, report.pair, progress
        self._failures: dict[int, Failure] = {}
        self._largest_output = 0
        self._lost = 0
        self._reference_error: BaseException | None = None
        self._reference_returned = False
        self._watch = CoverageWatch(self.pair.function.program)

    def run(self, exploration: Exploration | None, examples: Sequence[Sequence[Any]] = ()) -> None:
        report = self.report
        try:
            for inputs in examples or self.pair.examples:
                self.fails(self.pair.batch_of(inputs))
            given, report.failure = report.failure, None
            # A generated failure is the better one to show, as it can be shrunk.
            smallest = exploration.run() if exploration else None
            if exploration and smallest is not None and not _is_hang(report.failure):
                report.failure = self._failures[id(smallest)]
                limit = report.cases + exploration.shrink_budget
                while report.cases < limit and self._simplify(report.failure):
                    pass
            report.failure = report.failure or given
        except Finished:
            pass
        except Unrepeatable:
            report.unrepeatable, report.failure = True, None
        end_watch()
        # A case that hung or killed Octave took the record of its lines with it.
        report.coverage = None if self._lost else self._watch.coverage()
        if self._reference_error is not None and not self._reference_returned:
            self._refuse_broken_reference(self._reference_error)
        if report.failure is not None and not _is_hang(report.failure):
            sides = Sides(self.pair, self.pair.port, self.pair.outputs)
            rerun = sides.run_reference(report.failure.case, capture=True)
            report.failure.printed = rerun.printed[0]

    def fails(self, batch: Batch, idle: Idle = None) -> bool:
        # Small inputs can have large outputs, so slices are sized by the outputs seen so far.
        start = 0
        while start < len(batch):
            seen = self._largest_output
            step = 4 * BATCH_ELEMENTS // seen + 1 if seen else _FIRST_SLICE
            stop = min(start + step, len(batch))
            part = batch if stop - start == len(batch) else batch.take(range(start, stop))
            if failure := self._try(part, idle):
                self.report.failure = self._failures[id(batch)] = failure
                if _is_hang(failure):
                    raise Finished  # every step of shrinking would cost another timeout
                return True
            start = stop
        return False

    def _try(self, batch: Batch, idle: Idle = None) -> Failure | None:
        trial = Trial(self.pair, batch, idle)
        with self._watch.during(len(batch)):
            judgement = trial.judge()
        assert trial.results is not None
        self._tally(trial.results, judgement)
        if self._lost >= MAX_LOST and not judgement.failures:
            self.report.counts[Status.NOT_RUN] += max(self.report.requested - self.report.cases, 0)
            raise Finished
        return next(iter(judgement.failures.values()), None)

    def _tally(self, results: Results, judgement: Judgement) -> None:
        report = self.report
        judgement.add_to(report, results)
        for error in results.errors.values():
            self._reference_error = self._reference_error or error
            self._lost += isinstance(error, OctaveLost)
        self._reference_returned |= len(results.errors) < results.count
        sizes = (getattr(column[0], "size", 1) for column in results.outputs)
        self._largest_output = max(self._largest_output, sum(sizes), 1)
        if self.progress:
            self.progress(min(report.cases, report.requested), report.requested)

    def _simplify(self, failure: Failure) -> bool:
        """Replace the report's failure by a plainer one of the same kind, if an edit gives one."""
        if count_numbers(failure.case) > BATCH_ELEMENTS // 8:
            return False
        for name in failure.case.columns:
            best = self.report.failure or failure
            variants = self.pair.admitted(simpler_variants(best.case, name))
            plainer = np.flatnonzero(complexity(variants) < complexity(best.case)[0])
            found = self._try(variants.take(plainer)) if len(plainer) else None
            if found and found.difference.fault == failure.difference.fault and not _is_hang(found):
                self.report.failure = found
        return self.report.failure is not failure

    def _refuse_broken_reference(self, error: BaseException) -> None:
        """A reference that can never run is not a difference: there is nothing to compare."""
        if isinstance(error, OctaveLost) or not isinstance(error, OctaveError):
            return
        pair = self.pair
        sides = Sides(pair, pair.port, pair.outputs)
        for batch in sample(pair, 50, 0) if self.report.seed is not None else []:
            if len(sides.run_reference(batch, max_lost=1).errors) < len(batch):
                return
        pair.function.load(helpers=True)
        if error.identifier in ("Octave:undefined-function", "pyport:attended"):
            advice = _UNDEFINED if error.identifier.startswith("Octave") else ""
            message = f"{pair.function.path.name} fails on every input: {error}{advice}"
            raise OctaveError(message, error.identifier)


def _is_hang(failure: Failure | None) -> bool:
    return failure is not None and (
        isinstance(failure.difference.expected, OctaveLost)
        or isinstance(failure.difference.actual, PortTimeout)
    )
