"""Hypothesis's part of the search: drawing plans for batches, and shrinking the one that fails.

Plans are drawn a round ahead of being run, so that the next batch can be filled while Octave works.
To shrink, the round is drawn again from its seed, and this time the plan that failed does fail.
"""

import contextlib
import functools
import itertools
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, NamedTuple

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity
from hypothesis import strategies as st
from hypothesis.errors import HypothesisException

from pyport.parity.errors import SpecError
from pyport.parity.judge.conditions import Ranges
from pyport.parity.spec.arguments import Drawn

_PLANS_A_ROUND = 70  # bounded, to keep Hypothesis's memory flat
_FEWEST_PLANS = 10  # a round begins with the smallest plan, which a pair may not admit
_MOST_SHAPES_SWEPT = 4096
_DRAWS_A_STRATEGY = 4

# Hypothesis mixes in integers that it finds in imported source files, so a run would depend on what
# is imported. No source has a number this large, and offset by it a run depends on its seed alone.
_OFFSET = 3**33


class Plan(NamedTuple):
    """With the run's seed, this determines a batch."""

    round: int
    salt: int
    sizes: tuple[int, ...]
    drawn: tuple[list[Any], ...] = ()  # a few values of each user-supplied strategy
    turn: int | None = None  # when in its round Hypothesis drew it, if it did

    @property
    def key(self) -> Hashable:
        return self.salt, self.sizes, repr(self.drawn)


class _Round(NamedTuple):
    """All that Hypothesis's draws depend on. Its plans have choices in the place of sizes."""

    seed: str
    number: int
    dimensions: int
    strategies: Sequence[Drawn]


class _Fails(Exception):
    pass


class _Leave(BaseException):
    """Gets out of Hypothesis, with any error that it would take for a failing example."""


class Planner:
    def __init__(self, ranges: Ranges, strategies: Sequence[Drawn], seed: str) -> None:
        self._ranges = list(ranges.values())
        self._first = _Round(seed, 0, len(ranges), tuple(strategies))

    def plans(self, expected: int) -> Iterator[Plan]:
        """Plans without end. A round stops early once it has the number `expected` to be needed."""
        for number in itertools.count():
            drawn = self._round(number, max(expected, _FEWEST_PLANS))
            yield from drawn
            if number == 0 and not self._first.strategies:
                yield from self._sweep({plan.sizes for plan in drawn})

    def shrink(self, failing: Plan, fails: Callable[[Plan], bool]) -> None:
        """Have `fails` try ever smaller plans. The last that fails is the smallest."""
        tried: dict[Hashable, bool] = {}

        def attempt(chosen: Plan) -> None:
            plan = self._sized(chosen)
            if plan.turn == failing.turn:
                tried[plan.key] = True
            elif tried and plan.key not in tried:
                tried[plan.key] = fails(plan)
            if tried.get(plan.key):
                raise _Fails

        if failing.turn is not None:
            _run(self._first._replace(number=failing.round), attempt)

    def _round(self, number: int, most: int) -> list[Plan]:
        this, drawn = self._first._replace(number=number), dict[Hashable, Plan]()
        count = min(most, _PLANS_A_ROUND)
        while True:
            chosen = (_draw if this.strategies else remembered_draw)(this, count)
            for plan in map(self._sized, chosen):
                drawn.setdefault(plan.key, plan)
            if len(drawn) >= most or len(chosen) < count or count == _PLANS_A_ROUND:
                return list(drawn.values())[:most]
            count = min(2 * count, _PLANS_A_ROUND)  # some came to the same sizes

    def _sized(self, chosen: Plan) -> Plan:
        return chosen._replace(sizes=tuple(map(_size, chosen.sizes, self._ranges)))

    def _sweep(self, seen: set[tuple[int, ...]]) -> Iterator[Plan]:
        """The small shapes that chance left out, smallest first, so that none needs shrinking."""
        each = min(8, int(_MOST_SHAPES_SWEPT ** (1 / max(len(self._ranges), 1))))
        shapes = itertools.product(*(range(low, high + 1)[:each] for low, high in self._ranges))
        for sizes in sorted(set(shapes) - seen, key=lambda sizes: (sum(sizes), sizes)):
            yield Plan(0, 0, sizes)


def _draw(this: _Round, count: int) -> list[Plan]:
    chosen: list[Plan] = []

    def keep(plan: Plan) -> None:
        chosen.append(plan)
        if len(chosen) >= count:
            raise _Leave

    _run(this, keep)
    return chosen


# Drawing is a fifth of a quick check, and the pairs of one run share their seed.
remembered_draw = functools.lru_cache(maxsize=128)(_draw)


def _run(this: _Round, attempt: Callable[[Plan], None]) -> None:
    turns = itertools.count()

    @hypothesis.settings(
        max_examples=_PLANS_A_ROUND,
        deadline=None,
        phases=[Phase.generate, Phase.shrink],
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
        verbosity=Verbosity.quiet,
        print_blob=False,
        database=None,
        derandomize=False,
    )
    @hypothesis.seed(f"{this.seed}/{this.number}")
    @hypothesis.given(
        st.integers(_OFFSET, _OFFSET + 2**16 - 1),
        st.tuples(*[st.integers(_OFFSET, _OFFSET + 255)] * this.dimensions),
        st.tuples(*map(_draws, this.strategies)),
    )
    def test(salt: int, choices: tuple[int, ...], drawn: tuple[list[Any], ...]) -> None:
        try:
            attempt(Plan(this.number, salt - _OFFSET, choices, drawn, next(turns)))
        except _Fails:
            raise
        except Exception as error:
            raise _Leave(error) from None

    try:
        with contextlib.suppress(_Fails):
            test()
    except _Leave as leaving:
        for error in leaving.args:
            raise error from error.__cause__
    except HypothesisException as error:
        raise SpecError(f"Hypothesis could not draw the arguments: {error}") from error


def _size(choice: int, bounds: tuple[int, int]) -> int:
    """Turn one of 256 choices into a size, leaning to the small ones and to both ends."""
    low, high = bounds
    share = min(max((choice - _OFFSET - 24) / 220, 0), 1)
    return min(low + int((high - low + 1) * share ** (1.3 if high - low < 64 else 2.5)), high)


def _draws(drawn: Drawn) -> st.SearchStrategy[list[Any]]:
    return st.lists(drawn.strategy, min_size=1, max_size=_DRAWS_A_STRATEGY)
