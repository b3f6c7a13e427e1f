"""The one way in which pytest and the command line run a pair."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import hypothesis

from pyport.options import Options, Row, RunningTest, running_tests
from pyport.parity.engine.check import check, check_inputs
from pyport.parity.errors import ParityError
from pyport.parity.pair import Pair
from pyport.parity.render.summary import error_summary, summary
from pyport.parity.report import Report, Verdict


@dataclass
class Outcome:
    report: Report
    explanation: None
    row: Row


def run_pair(
    pair: Pair,
    options: Options,
    inputs: Sequence[Any] = (),
    progress: Callable[[int, int], None] | None = None,
) -> Outcome:
    if inputs:
        report = check_inputs(pair, inputs)
    else:
        report = check(pair, options.cases, options.seed, progress=progress)
    explanation = None
    return Outcome(report, explanation, summary(report, options, explanation))


def assert_parity(
    pair: Pair,
    *inputs: Any,
    cases: int | None = None,
    seed: int | None = None,
    explain: bool = True,
) -> None:
    """Fail unless the pair agrees: on the inputs given, or else on those that a search finds."""
    __tracebackhide__ = True
    test = running_tests[-1] if running_tests else RunningTest()
    in_given = hypothesis.currently_in_test_context()
    options = replace(
        test.options,
        cases=test.options.cases or cases,
        seed=seed if test.options.seed is None else test.options.seed,
        # Hypothesis fails a test many times while it shrinks: too often to search for patches.
        explain=test.options.explain and explain and not in_given,
    )
    try:
        row = run_pair(pair, options, inputs).row
    except ParityError as error:
        test.rows.append(error_summary(pair.label, error))
        raise error.with_traceback(None) from error.__cause__
    if in_given and row["verdict"] == Verdict.INCONCLUSIVE:
        hypothesis.reject()  # shows nothing either way; Hypothesis objects if most are like it
    test.rows.append(row)
    if row["verdict"] != Verdict.AGREE:
        raise AssertionError(row["text"])
