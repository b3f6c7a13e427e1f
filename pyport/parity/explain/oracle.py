"""Where an explanation gets its cases: from Octave, or from the recording that was replayed."""

from dataclasses import replace

from pyport.parity.deadline import seconds_left
from pyport.parity.generate.batch import Batch
from pyport.parity.pair import Pair
from pyport.parity.report import Report
from pyport.parity.search.baseline import Baseline
from pyport.parity.search.check import check
from pyport.parity.search.explore import sample

_CHECK_SECONDS = 20.0


def batches_for(report: Report, cases: int) -> list[Batch]:
    if report.replayed:
        return report.replayed.batches(report.pair)
    return sample(report.pair, cases, report.seed or 0)


def baseline_for(report: Report, batch: Batch) -> Baseline:
    pair = report.pair
    return report.replayed.baseline(pair, batch) if report.replayed else Baseline(pair, batch)


def check_for(report: Report, pair: Pair, cases: int, seed: int) -> Report:
    """Check the pair with another port.

    No edit could dispel a doubt, and one that mends the likeliest form need not mend the others.
    """
    if report.failure and report.failure.case.form is None:
        pair = pair.replace(reference=pair.function, guess=replace(pair.guess, forms=()))
    if report.replayed:
        return replace(report.replayed.judge(pair), doubts=[])
    budget = min(seconds_left() / 2, _CHECK_SECONDS)
    return replace(check(pair, cases, seed, budget=budget, shrink=False), doubts=[])
