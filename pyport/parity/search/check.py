"""Check a pair, on inputs that a search finds or on those that are given."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from hypothesis import currently_in_test_context

from pyport.parity.deadline import time_limit
from pyport.parity.errors import SpecError
from pyport.parity.pair import Pair
from pyport.parity.report import Report
from pyport.parity.search.budget import Budget, TooSlow, seconds_for
from pyport.parity.search.explore import (
    default_cases,
    has_one_case,
)
from pyport.parity.search.memory import remembering
from pyport.parity.search.run import Search


def check(
    pair: Pair,
    cases: int | None = None,
    seed: int | None = None,
    *,
    budget: float | None = None,
    shrink: bool = True,
    progress: Callable[[int, int], None] | None = None,
) -> Report:
    """Search for an input on which the pair differs.

    With a `seed` the run repeats exactly. Without one, a failing run is kept in Hypothesis's
    example database and repeated the next time. `budget` is in seconds: 60, unless a number of
    cases is asked for. `progress` is told the cases done and wanted. Unless it is to `shrink`,
    the search ends at the first difference.
    """
    validate_effort(pair, cases, seed)
    if budget is not None and not (isinstance(budget, int | float) and budget > 0):
        raise SpecError(f"budget must be a positive number of seconds, not {budget!r}")
    pair.validate(len(pair.specs))
    usual = default_cases(pair)
    wanted = 1 if has_one_case(pair) else int(cases or usual)
    version = pair.function.load()
    # A single case is bounded by the timeout of its call.
    seconds = seconds_for(pair, cases, budget) if wanted > 1 else math.inf

    def search(seed: int, wanted: int) -> Report:
        clock = Budget(seconds)
        with time_limit(seconds + clock.shrinking):
            while True:
                run = Search(Report(pair, version, seed, wanted), clock, progress, shrink)
                try:
                    run.run(pair.examples)
                    break
                except TooSlow as slow:
                    wanted = slow.affordable
        return run.finish()

    return search(int(seed), wanted) if seed is not None else remembering(pair, wanted, search)


def validate_effort(pair: Pair, cases: int | None, seed: int | None) -> None:
    for name, value, least in (("cases", cases, 1), ("cases", pair.cases, 1), ("seed", seed, 0)):
        if value is not None and not (isinstance(value, int | np.integer) and value >= least):
            raise SpecError(f"{name} must be a whole number from {least} up, not {value!r}")


def check_inputs(pair: Pair, inputs: Sequence[Any]) -> Report:
    """Compare the pair on these inputs alone."""
    pair.validate(len(inputs))
    search = Search(Report(pair, pair.function.load(), None, 1), Budget(math.inf))
    search.run([inputs])
    # Under @given, going to the copy and back would cost each input many times its check.
    return search.finish(watch=not currently_in_test_context())
