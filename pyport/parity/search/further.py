"""The inputs that a blind search of the specs does not give. None of them depends on the port."""

import copy
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from pyport.mfile import nodes as n
from pyport.mfile import walk
from pyport.mfile.names import dotted_name
from pyport.parity.errors import OctaveLost
from pyport.parity.generate.batch import Batch, Filler, count_elements
from pyport.parity.generate.matching import matching_texts, patterns_in
from pyport.parity.generate.matrices import SPECIAL_CASES, square_matrices, with_special_matrices
from pyport.parity.generate.ranges import FARTHEST, widened
from pyport.parity.generate.vectors import Space
from pyport.parity.generate.walk import count_numbers, free_names
from pyport.parity.pair import Pair
from pyport.parity.search.explore import Exploration, ordinary_ranges
from pyport.parity.search.shrink import ShrinkShape
from pyport.parity.search.steer import steered
from pyport.parity.spec.arguments import Numbers, Text, is_constant, required_parameters
from pyport.parity.spec.sizes import NoSuchValues, Sizes, evaluate
from pyport.parity.values import Results, leaves_of
from pyport.parity.watch import Dependence

KEPT_CASES = 12
_AMPLE_CASES = 500
_CASES_A_FORM = 100
_STARTS_A_BATCH = 4
_MOST_NUMBERS_MOVED = 2000
_CALL_SECONDS = 2.0
_SIZED = "zeros ones eye rand randn cell nan NaN true false repmat linspace"
_MAKES_ROOM = frozenset(_SIZED.split())
_LARGEST_COUNT = 1000
_LARGER_SIZES = (16, 64, 256, 1024, 4096)
_MOST_ELEMENTS = 20_000
_GROWING_SECONDS = 0.1  # the next size may take 64 times as long


def worth_varying(blind: Sequence[Batch]) -> list[Batch]:
    return [
        batch.first(KEPT_CASES) for number, batch in enumerate(blind) if is_worth_varying(number)
    ]


def is_worth_varying(number: int) -> bool:
    """Of a run's batches: the first few, which are ordinary, and some of the rest."""
    return number < 6 or number % 8 == 1


def is_declared(pair: Pair, batch: Batch) -> bool:
    """Would these cases be within the pair's specs if those were no guesses?"""
    sizes, ranges = batch.sizes or {}, pair.ranges
    is_small = batch.form is None and all(sizes[name] <= ranges[name][1] for name in ranges)
    has_text = any(isinstance(spec, Text) and spec.alphabet for spec in batch.specs.values())
    return is_small and not has_text and _is_within(batch, FARTHEST)


def _is_within(batch: Batch, reach: float = 0) -> bool:
    """Are the numbers in their ranges, of which those that are open go as far as `reach`?"""
    cases = (batch.take([index]) for index in range(len(batch)))
    spaces = (Space(case, lambda _, spec: widened(spec, reach)) for case in cases)
    return not any((abs(space.nearest(space.origin) - space.origin) > 0).any() for space in spaces)


class FurtherCases:
    """Varies `blind` batches of a pair, of which the ordinary ones come first."""

    def __init__(self, pair: Pair, blind: Sequence[Batch], cases: int, seed: int) -> None:
        self._pair, self._blind, self._cases, self._seed = pair, blind, cases, seed
        self._rng = np.random.default_rng([seed, cases])
        self._program = pair.function.program

    def batches(self) -> Iterator[Batch]:
        if not self._blind:
            return
        starts = [batch.first(_STARTS_A_BATCH) for batch in self._blind]
        for source in (self._fewer_arguments, self._special, self._matching, self._wider):
            for batch in filter(len, source()):
                starts.append(batch.take(range(0, len(batch), 4)))
                yield batch
        starts = [batch for batch in starts if count_numbers(batch) <= _MOST_NUMBERS_MOVED]
        for batch in steered(self._pair, starts, self._room, self._cases // 2, self._rng):
            yield from filter(len, [batch if _is_within(batch) else self._meant(batch)])
        yield from self._larger()
        yield from filter(len, self._other_forms())

    def _share(self, cases: int) -> int:
        """So many, or fewer for a pair that asks for few cases."""
        return min(max(cases * self._cases // _AMPLE_CASES, 2), cases)

    def _fewer_arguments(self) -> Iterator[Batch]:
        """An argument stays if it is declared a constant, or if the pair's functions ask for it."""
        pair, names = self._pair, list(self._pair.specs)
        asking = [one.when for one in pair.known] + [out.map for out in pair.outputs.values()]
        asked = {name for function in asking if function for name in required_parameters(function)}
        if self._program.has_optional_inputs:
            for count in range(len(names) - 1, -1, -1):
                if names[count] in asked or is_constant(pair.specs[names[count]]):
                    return
                if self._meant(self._blind[0].first(8).with_arguments(count)):
                    for batch in self._blind:
                        yield self._meant(batch.first(self._share(12)).with_arguments(count), False)
                        if not count:
                            break

    def _special(self) -> Iterator[Batch]:
        specs, ranges = self._pair.specs, self._pair.ranges
        if not any(isinstance(spec, Numbers) and len(spec.shape) == 2 for spec in specs.values()):
            return
        choices = [{k: min(max(size, a), b) for k, (a, b) in ranges.items()} for size in (2, 3, 4)]
        for sizes in {str(sizes): sizes for sizes in choices}.values():
            batch = self._generic(sizes, self._share(SPECIAL_CASES))
            if batch and square_matrices(batch) and count_numbers(batch) <= _MOST_NUMBERS_MOVED:
                yield self._pair.admitted(with_special_matrices(batch, self._rng))

    def _generic(self, sizes: Sizes, count: int) -> Batch | None:
        """None where a function or a strategy makes the arguments, which may not expect these."""
        pair = self._pair
        if len(free_names(self._blind[0])) < len(pair.specs) or pair.strategies:
            return None
        try:
            return Filler(sizes, pair.literals, {}, self._rng, True).batch(pair.specs, count)
        except NoSuchValues:
            return None

    def _matching(self) -> Iterator[Batch]:
        base = self._blind[0]
        specs = {name: base.specs[name] for name in free_names(base)}
        lines = {name: s for name, s in specs.items() if isinstance(s, Text) and s.rows is None}
        patterns = patterns_in(self._program.strings, self._program.called) if lines else []
        texts = matching_texts(patterns, self._seed)
        for name, spec in lines.items():
            fitting = [text for text in texts if self._may_be(name, spec, text, base.sizes or {})]
            fitting = fitting[: self._share(len(fitting))]
            batch = base.take(np.arange(len(fitting)) % len(base)).with_column(name, fitting)
            yield self._pair.admitted(batch)

    def _may_be(self, name: str, spec: Text, text: str, sizes: Sizes) -> bool:
        is_open = (spec.shortest, spec.longest) == (Text.shortest, Text.longest)
        is_spelled = spec.alphabet is None or set(text) <= set(spec.alphabet)
        shortest, longest = evaluate(spec.shortest, sizes), evaluate(spec.longest, sizes)
        is_declared = is_spelled and (is_open or shortest <= len(text) <= longest)
        return is_declared or name in self._pair.guess.args

    def _wider(self) -> Iterator[Batch]:
        """Each of the file's numbers that lies beyond a range, and numbers of its size."""
        numbers = [x for x in self._pair.literals.numbers if 1 < x <= FARTHEST / 10]
        base = self._blind[0].first(1)
        if not numbers or count_numbers(base) > _MOST_NUMBERS_MOVED:
            return
        usual, wide = Space(base, lambda _, spec: spec), Space(base, self._room)
        beyond = [x for x in numbers if ((usual.bounds[1] < x) & (x <= wide.bounds[1])).any()]
        for number in beyond[:: len(beyond) // 8 + 1]:
            shape = self._share(32), len(wide.origin)
            factors = self._rng.choice([1, 1, 2, 0.5, -1], shape)
            drawn = self._rng.choice([-2, 1, 2, 10], shape) * self._rng.random(shape)
            # The generic ones come first, since steering starts from them.
            factors = np.where(np.arange(shape[0])[:, np.newaxis] < 0.75 * shape[0], drawn, factors)
            far = number * factors
            is_far = (wide.bounds[0] <= far) & (far <= wide.bounds[1])
            is_far &= self._rng.random(shape) < self._rng.choice([0.3, 0.6, 1], (shape[0], 1))
            batch = wide.cases(np.where(is_far, far, wide.origin)[is_far.any(axis=1)])[0]
            yield self._meant(self._pair.admitted(batch))

    def _room(self, name: str, spec: Numbers) -> Numbers:
        reach = _LARGEST_COUNT if name in self._counts else FARTHEST
        return widened(spec, reach, is_guess=name in self._pair.guess.args)

    @cached_property
    def _counts(self) -> set[str]:
        """The arguments whose values may set the size of an array, or the length of a loop."""
        program, pair = self._program, self._pair
        uses = [
            (node, function)
            for source in program.sources.values()
            for function in source.functions
            for node in walk(function)
            if isinstance(node, n.Range) or dotted_name(getattr(node, "base", node)) in _MAKES_ROOM
        ]

        def is_count(name: str, main: n.Function) -> bool:
            on_it = Dependence(program, main, pair.parameters([name]), by_value=True)
            return any(on_it.holds(node, function) for node, function in uses)

        return {name for name in pair.specs if not program.main or is_count(name, program.main)}

    def _larger(self) -> Iterator[Batch]:
        """Each guessed dimension grows until a case takes too long, on the two sides together."""
        pair = self._pair
        usual = {name: low for name, (low, _) in ordinary_ranges(pair).items()}
        own = (int(x) + more for x in pair.literals.numbers if x % 1 == 0 for more in (0, 1))
        lengths = sorted({*_LARGER_SIZES, *[x for x in own if 8 < x < _LARGER_SIZES[-1]][:8]})
        for name in pair.guess.dims:
            for length in (x for x in lengths if x > pair.ranges[name][1]):
                start, batch = time.monotonic(), self._at_sizes({**usual, name: length})
                if not batch:
                    break
                yield batch
                if time.monotonic() - start > _GROWING_SECONDS:
                    break

    def shrinking(self, batch: Batch) -> ShrinkShape | None:
        """For a batch that is larger than the specs give: a bisection for the least that fails."""
        sizes, ranges = dict(batch.sizes or {}), self._pair.ranges
        name = next((k for k in ranges if not batch.form and sizes[k] > ranges[k][1]), None)

        def bisect(fails: Callable[[Batch], bool]) -> None:
            low, high = ranges[name or ""][1], sizes[name or ""]
            while low + 1 < high:
                smaller = self._at_sizes(sizes | {name or "": (middle := (low + high) // 2)})
                low, high = (low, middle) if smaller and fails(smaller) else (middle, high)

        return bisect if name else None

    def _at_sizes(self, sizes: Sizes) -> Batch | None:
        """A few generic cases of any size up to a limit, if the reference is meant for them."""
        try:
            elements = sum(count_elements(spec, sizes) for spec in self._pair.specs.values())
        except NoSuchValues:
            return None
        batch = self._generic(sizes, 2) if elements <= _MOST_ELEMENTS else None
        return batch and self._meant(self._pair.admitted(batch))

    def _other_forms(self) -> Iterator[Batch]:
        for form in self._pair.guess.forms:
            pair = self._pair.replace(reference=self._pair.function, args=form.args, dims=form.dims)
            exploration = Exploration(pair, self._share(_CASES_A_FORM), self._seed, ordinary=True)
            for _, batch in exploration.batches():
                yield self._meant(replace(batch, form=form), False)

    def _meant(self, batch: Batch, finite: bool = True) -> Batch:
        """The cases that are within the reference's domain, to judge by what it makes of them."""
        if not len(batch):
            return batch
        results = self._run(batch)
        if any(isinstance(error, OctaveLost) for error in results.errors.values()):
            return batch.take([])
        kept = []
        for index in range(len(batch)):
            arrays = _floats(results, index)
            is_real = self._is_complex or not any(array.imag.any() for array in arrays)
            is_finite = not finite or all(np.isfinite(array).all() for array in arrays)
            kept += [index] * (index not in results.errors and is_real and is_finite)
        return batch.take(kept)

    @cached_property
    def _is_complex(self) -> bool:
        """Are its results complex on ordinary inputs?"""
        results = self._run(self._blind[0].first(8))
        return any(a.imag.any() for index in range(results.count) for a in _floats(results, index))

    def _run(self, batch: Batch) -> Results:
        function = copy.copy(self._pair.function)
        function.timeout = min(function.timeout, _CALL_SECONDS)
        seeds = batch.octave_seeds(self._pair.shares_draws)
        arguments = batch.octave_columns(), len(batch), len(self._pair.outputs)
        return function.run(*arguments, seeds=seeds, max_lost=1)


def _floats(results: Results, index: int) -> list[np.ndarray]:
    leaves = leaves_of(results.case(index))
    return [leaf for leaf in leaves if isinstance(leaf, np.ndarray) and leaf.dtype.kind in "fc"]
