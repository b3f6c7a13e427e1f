"""Fit a search into its time.

A search that merely stopped would have tried only the first few shapes. So one that proves too slow
starts again with as many cases as fit, which also makes it a run that `cases` can repeat.
"""

import math
import time

import hypothesis

from pyport.options import DEFAULT_BUDGET
from pyport.parity.pair import Pair

_USUAL_EXAMPLES = 100  # of Hypothesis's default profile
_SHRINKING_SECONDS = 20.0
_LEAST_SPARE = 2.0
# As shares of the budget: when the pace is first trusted, until when it pays to start again, and
# how much of what is left the new run is to fill.
_TRUSTED_AFTER, _RESTART_BEFORE, _FILLED = 0.025, 0.25, 0.9


class TooSlow(Exception):
    def __init__(self, affordable: int) -> None:
        self.affordable = affordable


def seconds_for(pair: Pair, cases: int | None, budget: float | None) -> float:
    """Whoever asks for a number of cases gets them all, unless they give a budget too."""
    assert hypothesis.settings.default is not None
    is_asked = cases or pair.cases or hypothesis.settings.default.max_examples > _USUAL_EXAMPLES
    return budget or (math.inf if is_asked else DEFAULT_BUDGET)


class Budget:
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        # Also the time allowed for finishing the cases that are under way at the end.
        self.shrinking = min(seconds / 3, _SHRINKING_SECONDS)
        self.was_cut = False
        self._start = time.monotonic()
        self._first: tuple[float, int] | None = None

    @property
    def used(self) -> float:
        return time.monotonic() - self._start

    @property
    def spare(self) -> float:
        """The time for running the cases so far again. Only a hang needs three times as long."""
        least = min(self.seconds / 2, _SHRINKING_SECONDS)
        return min(max(self.seconds - self.used, least), 3 * self.used + _LEAST_SPARE)

    def allows(self, done: int, wanted: int, step: int) -> int:
        """How many of the next `step` cases there is time for. Raises TooSlow to start again."""
        now = time.monotonic()
        used = now - self._start
        # The first call loads libraries and compiles, so the pace is taken from after it.
        if self._first is None or done <= self._first[1]:
            self._first = (now, done) if done else None
            fitting = math.inf if used < self.seconds else 0.0
        elif now - self._first[0] < _TRUSTED_AFTER * self.seconds:
            fitting = math.inf
        else:
            fitting = (self.seconds - used) * (done - self._first[1]) / (now - self._first[0])
        if fitting < wanted - done and not self.was_cut and used < _RESTART_BEFORE * self.seconds:
            self.was_cut, self._first = True, None
            raise TooSlow(max(int(_FILLED * fitting), 1))
        self.was_cut |= fitting < step
        return int(max(min(step, fitting), 0))
