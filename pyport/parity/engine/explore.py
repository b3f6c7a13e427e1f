"""Let Hypothesis search the space of batches, and shrink the one that fails.

One Hypothesis example is a plan: the dimensions, a salt for NumPy's generator, and a few values of
each user-supplied strategy. The plan determines its batch, so a seed repeats a run.
"""

import contextlib
import itertools
import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

import hypothesis
import numpy as np
from hypothesis import HealthCheck, Phase, Verbosity
from hypothesis import strategies as st
from hypothesis.errors import HypothesisException

from pyport.parity.errors import SpecError
from pyport.parity.generate.batch import Batch, Filler, count_elements
from pyport.parity.pair import Pair
from pyport.parity.spec.arguments import Drawn, OneOf, parts
from pyport.parity.spec.sizes import NoSuchValues
from pyport.parity.values import BATCH_ELEMENTS

_SHAPES_A_RUN = 100
_PLANS_A_ROUND = 70
_MOST_SHAPES_SWEPT = 4096
_LARGEST_BATCH = 512
_DRAWS_A_STRATEGY = 4
_SHRINKING_BATCH = 24
_BARREN_PLANS = 500
_ELEMENTS_A_RUN = 50_000_000
_CASES_AN_EXAMPLE = 50

# Hypothesis mixes in integers that it finds in imported source files, so a run would depend on what
# is imported. No source has a number this large, and offset by it a run depends on its seed alone.
_OFFSET = 3**33


class Finished(BaseException):
    """Ends the exploration at once, through Hypothesis."""


class _Fails(Exception):
    pass


def default_cases(pair: Pair) -> int:
    """5,000 under Hypothesis's default profile, and fewer where cases are large or slow to draw."""
    assert hypothesis.settings.default is not None
    cases = _CASES_AN_EXAMPLE * hypothesis.settings.default.max_examples
    affordable = max(20, _ELEMENTS_A_RUN // pair.largest_case)
    return pair.cases or min(cases // 5 if _only_strategies(pair) else cases, affordable)


def has_one_case(pair: Pair) -> bool:
    fixed = (isinstance(spec, OneOf) and len(spec.values) == 1 for spec in pair.specs.values())
    return all(fixed) and not pair.shares_draws


@dataclass
class Exploration:
    """Hands batches to `fails` until `cases` are done, or until one fails and is shrunk."""

    pair: Pair
    cases: int
    seed: int
    fails: Callable[[Batch], bool]
    shrink: bool = True

    @property
    def shrink_budget(self) -> int:
        """Cases to spend on making a failure smaller. A slow pair asks for few, and gets few."""
        affordable = _ELEMENTS_A_RUN // self.pair.largest_case + 20
        return min(max(2 * self.cases, 600), 10_000, affordable) if self.shrink else 0

    def run(self) -> Batch | None:
        """Return the failing batch that Hypothesis settled on, if any."""
        self._strategies = _strategies(self.pair)
        self._literals = self.pair.literals
        self._done = self._barren = self._spent_shrinking = 0
        self._smallest: Batch | None = None
        self._problem: NoSuchValues | None = None
        self._seen: set[tuple[int, ...]] = set()
        with contextlib.suppress(Finished, _Fails):
            # Rounds of a bounded length keep Hypothesis's memory flat.
            for number in range(self.cases + _BARREN_PLANS):
                self._round(number)
                if number == 0 and not self._strategies:
                    self._sweep()
        if self._problem and not self._done:
            raise SpecError(f"no sizes give the specs any value: {self._problem}")
        return self._smallest

    def _round(self, number: int) -> None:
        tried: dict[Hashable, Batch | None] = {}

        def attempt(plan: tuple[int, tuple[int, ...], tuple[list[Any], ...]]) -> None:
            salt, choices, drawn = plan
            sizes = tuple(map(_size, choices, self.pair.ranges.values()))
            key = salt, sizes, repr(drawn)
            if key not in tried:
                try:
                    tried[key] = self._try(
                        [self.seed, number, salt - _OFFSET, *sizes], sizes, drawn
                    )
                except Exception as error:
                    raise _Abort(error) from None
            if tried[key] is not None:
                self._smallest = tried[key]
                raise _Fails

        plans = st.tuples(
            st.integers(_OFFSET, _OFFSET + 2**16 - 1),
            st.tuples(*[st.integers(_OFFSET, _OFFSET + 255)] * len(self.pair.ranges)),
            st.tuples(*(_draws(drawn) for drawn in self._strategies)),
        )
        settings = hypothesis.settings(
            max_examples=_PLANS_A_ROUND,
            database=None,
            derandomize=False,
            deadline=None,
            phases=[Phase.generate, *[Phase.shrink] * self.shrink],
            suppress_health_check=list(HealthCheck),
            report_multiple_bugs=False,
            verbosity=Verbosity.quiet,
            print_blob=False,
        )
        try:
            settings(hypothesis.seed(f"{self.seed}/{number}")(hypothesis.given(plans)(attempt)))()
        except _Abort as abort:
            raise abort.args[0] from abort.args[0].__cause__
        except HypothesisException as error:
            raise SpecError(f"Hypothesis could not draw the arguments: {error}") from error

    def _sweep(self) -> None:
        """Try the small shapes that chance left out, smallest first, so none needs shrinking."""
        ranges = self.pair.ranges.values()
        each = min(8, int(_MOST_SHAPES_SWEPT ** (1 / max(len(ranges), 1))))
        shapes = itertools.product(*(range(low, high + 1)[:each] for low, high in ranges))
        for sizes in sorted(set(shapes) - self._seen, key=lambda sizes: (sum(sizes), sizes)):
            if self._try([self.seed, 0, 0, *sizes], sizes, ()):
                raise _Fails

    def _try(self, entropy: list[int], sizes: tuple[int, ...], drawn: Any) -> Batch | None:
        shrinking = self._smallest is not None
        self._seen.add(sizes)
        if self._spent_shrinking > self.shrink_budget:
            return None
        batch = self._fill(entropy, dict(zip(self.pair.ranges, sizes, strict=True)), drawn)
        if batch is not None and not shrinking and len(batch) > self.cases - self._done:
            batch = batch.take(range(self.cases - self._done))
        self._done += len(batch or ())
        self._spent_shrinking += len(batch or ()) * shrinking
        self._barren = 0 if batch else self._barren + 1
        if batch and self.fails(batch):
            self._smallest = batch
            return batch
        if not shrinking and (self._done >= self.cases or self._barren > _BARREN_PLANS):
            raise Finished
        return None

    def _fill(self, entropy: list[int], sizes: dict[str, int], drawn: Any) -> Batch | None:
        pair = self.pair
        values = dict(zip(self._strategies, drawn, strict=True))
        try:
            elements = sum(count_elements(spec, sizes) for spec in pair.specs.values())
            count = math.ceil(self.cases / (_SHAPES_A_RUN if pair.ranges or values else 10))
            if self._smallest is not None:  # enough that a smaller shape is not cleared by luck
                count = max(count, _SHRINKING_BATCH)
            count = min(count, _LARGEST_BATCH, max(1, BATCH_ELEMENTS // max(elements, 1)))
            if _only_strategies(pair):
                count = max(map(len, drawn))
            filler = Filler(sizes, self._literals, values, np.random.default_rng(entropy))
            return pair.admitted(filler.batch(pair.specs, count))
        except NoSuchValues as problem:
            self._problem = problem
            return None


class _Abort(BaseException):
    """Carries an error past Hypothesis, which would take it for a failing example."""


def sample(pair: Pair, cases: int, seed: int) -> list[Batch]:
    """The batches that a passing search would try."""
    batches: list[Batch] = []

    def keep(batch: Batch) -> bool:
        batches.append(batch)
        return False

    Exploration(pair, cases, seed, keep).run()
    return batches


def _size(choice: int, bounds: tuple[int, int]) -> int:
    """Turn one of 256 choices into a size, leaning to the small ones and to both ends."""
    low, high = bounds
    share = min(max((choice - _OFFSET - 24) / 220, 0), 1)
    return min(low + int((high - low + 1) * share ** (1.3 if high - low < 64 else 2.5)), high)


def _draws(drawn: Drawn) -> st.SearchStrategy[list[Any]]:
    return st.lists(drawn.strategy, min_size=1, max_size=_DRAWS_A_STRATEGY)


def _strategies(pair: Pair) -> list[Drawn]:
    return [part for spec in pair.specs.values() for part in parts(spec) if isinstance(part, Drawn)]


def _only_strategies(pair: Pair) -> bool:
    specs = pair.specs.values()
    return bool(_strategies(pair)) and all(isinstance(spec, Drawn | OneOf) for spec in specs)
