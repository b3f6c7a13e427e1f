"""Fill batch after batch from a pair's specs, and have Hypothesis shrink one that fails."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import hypothesis
import numpy as np

from pyport.parity.errors import SpecError
from pyport.parity.generate.batch import Batch, Filler, count_elements
from pyport.parity.judge.conditions import ORDINARY_SIZE
from pyport.parity.pair import Pair
from pyport.parity.search.plans import Plan, Planner
from pyport.parity.spec.arguments import Drawn, OneOf, is_constant
from pyport.parity.spec.sizes import NoSuchValues
from pyport.parity.values import BATCH_ELEMENTS

_SHAPES_A_RUN = 100
_ORDINARY_SHAPES = 8
_LARGEST_BATCH = 512
_SHRINKING_BATCH = 24  # enough that a smaller shape is not cleared by luck
_BARREN_PLANS = 500
_ELEMENTS_A_RUN = 50_000_000
_CASES_AN_EXAMPLE = 50


class Finished(BaseException):
    """Ends a search at once, also from inside Hypothesis."""


def default_cases(pair: Pair) -> int:
    """5,000 under Hypothesis's default profile, and fewer where cases are large or slow to draw."""
    assert hypothesis.settings.default is not None
    cases = _CASES_AN_EXAMPLE * hypothesis.settings.default.max_examples
    affordable = max(20, _ELEMENTS_A_RUN // pair.largest_case)
    return pair.cases or min(cases // 5 if _only_strategies(pair) else cases, affordable)


def shrinking_cases(pair: Pair, cases: int) -> int:
    """Cases to spend on making a failure smaller. A slow pair asks for few, and gets few."""
    return min(max(2 * cases, 600), 10_000, _ELEMENTS_A_RUN // pair.largest_case + 20)


def ordinary_cases(cases: int) -> int:
    """How many of a run's cases are ordinary ones, and come first."""
    return math.ceil(cases / 10)


def ordinary_ranges(pair: Pair) -> dict[str, tuple[int, int]]:
    return {
        name: (min(max(low, ORDINARY_SIZE), high), high)
        for name, (low, high) in pair.ranges.items()
    }


def has_one_case(pair: Pair) -> bool:
    return all(map(is_constant, pair.specs.values())) and not pair.shares_draws


@dataclass
class Exploration:
    """So many cases of every kind, or else of `ordinary` sizes and with generic numbers."""

    pair: Pair
    cases: int
    seed: int
    ordinary: bool = False

    def __post_init__(self) -> None:
        self._ranges = ordinary_ranges(self.pair) if self.ordinary else self.pair.ranges
        self._planner = Planner(self._ranges, self.pair.strategies, str(self.seed))
        self._literals = self.pair.literals
        self._problem: NoSuchValues | None = None
        varies = self.pair.ranges or self.pair.strategies
        shapes = [[10, _SHAPES_A_RUN], [2, _ORDINARY_SHAPES]][self.ordinary][bool(varies)]
        self._count = min(math.ceil(self.cases / shapes), _LARGEST_BATCH)

    def batches(self, share: float = 1) -> Iterator[tuple[Plan, Batch]]:
        left, barren = self.cases, 0
        for plan in self._planner.plans(math.ceil(left / self._count)) if left else ():
            if batch := self._fill(plan, self._count):
                before, after = self.cases - left, self.cases - max(left - len(batch), 0)
                if count := round(share * after) - round(share * before):
                    yield plan, batch.first(count)
            left, barren = left - len(batch or ()), 0 if batch else barren + 1
            if left <= 0 or barren > (_ORDINARY_SHAPES * 4 if self.ordinary else _BARREN_PLANS):
                break
        if self._problem and left == self.cases and not self.ordinary:
            raise SpecError(f"no sizes give the specs any value: {self._problem}")

    def shrink(self, failing: Plan, fails: Callable[[Batch], bool]) -> None:
        """Have `fails` try ever smaller batches."""

        def plan_fails(plan: Plan) -> bool:
            batch = self._fill(plan, max(self._count, _SHRINKING_BATCH))
            return batch is not None and fails(batch)

        self._planner.shrink(failing, plan_fails)

    def _fill(self, plan: Plan, count: int) -> Batch | None:
        pair = self.pair
        sizes = dict(zip(self._ranges, plan.sizes, strict=True))
        drawn = dict(zip(pair.strategies, plan.drawn, strict=True))
        entropy = [self.seed, plan.round, plan.salt, *plan.sizes]
        rng = np.random.default_rng(entropy + [1] * self.ordinary)
        try:
            elements = sum(count_elements(spec, sizes) for spec in pair.specs.values())
            count = min(count, max(1, BATCH_ELEMENTS // max(elements, 1)))
            if _only_strategies(pair):
                count = max(map(len, plan.drawn))
            filler = Filler(sizes, self._literals, drawn, rng, self.ordinary)
            batch = filler.batch(pair.specs, count)
            for name in pair.usually_positive if self.ordinary else ():
                batch = batch.with_column(name, np.abs(batch.columns[name]))
            return pair.admitted(batch)
        except NoSuchValues as problem:
            self._problem = problem
            return None


def sample(pair: Pair, cases: int, seed: int, *, ordinary: bool = False) -> list[Batch]:
    return [batch for _, batch in Exploration(pair, cases, seed, ordinary).batches()]


def blind_batches(pair: Pair, cases: int, seed: int) -> list[Batch]:
    """Ordinary batches, and then so many cases of every kind."""
    return [*sample(pair, ordinary_cases(cases), seed, ordinary=True), *sample(pair, cases, seed)]


def _only_strategies(pair: Pair) -> bool:
    kinds = {type(spec) for spec in pair.specs.values()}
    return Drawn in kinds and kinds <= {Drawn, OneOf}
