"""The inputs that a blind search of the specs does not give. None of them depends on the port."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from pyport.parity.generate.batch import Batch, Filler, count_elements
from pyport.parity.generate.matching import matching_texts, patterns_in
from pyport.parity.generate.matrices import SPECIAL_CASES, square_matrices, with_special_matrices
from pyport.parity.generate.ranges import FARTHEST, fitting
from pyport.parity.generate.vectors import Room, Space
from pyport.parity.generate.walk import count_numbers, free_names
from pyport.parity.pair import Pair
from pyport.parity.search.domain import Domain, is_within
from pyport.parity.search.explore import ordinary_ranges, sample
from pyport.parity.search.shrink import ShrinkShape
from pyport.parity.search.steer import steered
from pyport.parity.spec.arguments import Numbers, Text, is_constant, required_parameters
from pyport.parity.spec.guess import OtherForm
from pyport.parity.spec.sizes import NoSuchValues, Sizes, evaluate
from pyport.parity.values import Column

KEPT_CASES = 12
_AMPLE_CASES = 500
_CASES_A_FORM, _CASES_A_GLANCE = 100, 2
_STARTS_A_BATCH = 4
_MOST_NUMBERS_MOVED = 2000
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


class FurtherCases:
    """Varies `blind` batches of a pair, of which the ordinary ones come first."""

    def __init__(self, pair: Pair, blind: Sequence[Batch], cases: int, seed: int) -> None:
        self._pair, self._blind, self._cases, self._seed = pair, blind, cases, seed
        self._rng = np.random.default_rng([seed, cases])
        self._program = pair.function.program

    @cached_property
    def _domain(self) -> Domain:
        return Domain(self._pair, self._blind[0].first(8))

    def batches(self) -> Iterator[Batch]:
        if not self._blind:
            return
        # What real calls have ruled out gets a glance first, as a slow pair may get no further.
        for form in (form for form in self._pair.guess.forms if form.has_edges):
            yield from filter(len, self._of_form(form, _CASES_A_GLANCE, ordinary=True))
        starts = [batch.first(_STARTS_A_BATCH) for batch in self._blind]
        for source in (
            self._twins,
            self._fewer_arguments,
            self._special,
            self._matching,
            self._wider,
        ):
            for batch in filter(len, source()):
                starts.append(batch.take(range(0, len(batch), 4)))
                yield batch
        yield from filter(len, self._other_forms())
        starts = [batch for batch in starts if count_numbers(batch) <= _MOST_NUMBERS_MOVED]
        for batch in steered(self._pair, starts, self._domain.room, self._cases // 2, self._rng):
            yield from filter(len, [batch if is_within(batch) else self._domain.meant(batch)])
        yield from self._larger()

    def _share(self, cases: int) -> int:
        """So many, or fewer for a pair that asks for few cases."""
        return min(max(cases * self._cases // _AMPLE_CASES, 2), cases)

    def _twins(self) -> Iterator[Batch]:
        """Give `lat2` and `lon2` the values of `lat1` and `lon1`, and the other way round."""
        base = self._blind[0].first(self._share(8))
        stems: dict[str, list[str]] = {}
        for name in free_names(base):
            stems.setdefault(name.rstrip("0123456789"), []).append(name)
        twins = [names for names in stems.values() if len(names) > 1]
        for source in (0, -1) if twins else ():
            batch = base
            for names in twins:
                for name in names:
                    batch = _with_values(
                        batch, name, base.columns[names[source]], self._domain.room
                    )
            yield self._domain.meant(self._pair.admitted(batch), finite=False)

    def _fewer_arguments(self) -> Iterator[Batch]:
        """An argument stays if it is declared a constant, or if the pair's functions ask for it."""
        pair, names = self._pair, list(self._pair.specs)
        asking = [one.when for one in pair.known] + [out.map for out in pair.outputs.values()]
        asked = {name for function in asking if function for name in required_parameters(function)}
        if self._program.has_optional_inputs:
            for count in range(len(names) - 1, -1, -1):
                if names[count] in asked or is_constant(pair.specs[names[count]]):
                    return
                if self._domain.meant(self._blind[0].first(8).with_arguments(count)):
                    for batch in self._blind:
                        yield self._domain.meant(
                            batch.first(self._share(12)).with_arguments(count), False
                        )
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
        usual, wide = Space(base, lambda _, spec: spec), Space(base, self._domain.room)
        beyond = [x for x in numbers if ((usual.bounds[1] < 2 * x) & (x <= wide.bounds[1])).any()]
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
            yield self._domain.meant(self._pair.admitted(batch))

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
        if name is None:
            return None

        def bisect(fails: Callable[[Batch], bool]) -> None:
            low, high = ranges[name][1], sizes[name]
            while low + 1 < high:
                middle = (low + high) // 2
                smaller = self._at_sizes(sizes | {name: middle})
                low, high = (low, middle) if smaller and fails(smaller) else (middle, high)

        return bisect

    def _at_sizes(self, sizes: Sizes) -> Batch | None:
        """A few generic cases of any size up to a limit, if the reference is meant for them."""
        try:
            elements = sum(count_elements(spec, sizes) for spec in self._pair.specs.values())
        except NoSuchValues:
            return None
        batch = self._generic(sizes, 2) if elements <= _MOST_ELEMENTS else None
        return batch and self._domain.meant(self._pair.admitted(batch))

    def _other_forms(self) -> Iterator[Batch]:
        for form in self._pair.guess.forms:
            cases = self._share(_CASES_A_FORM)
            yield from self._of_form(form, cases, ordinary=True)
            yield from self._of_form(form, 2 * cases, ordinary=False) if form.has_edges else ()

    def _of_form(self, form: OtherForm, cases: int, *, ordinary: bool) -> Iterator[Batch]:
        pair = self._pair.replace(reference=self._pair.function, args=form.args, dims=form.dims)
        for batch in sample(pair, cases, self._seed, ordinary=ordinary):
            yield self._domain.meant(replace(batch, form=form), False)


def _with_values(batch: Batch, name: str, values: Column, room: Room) -> Batch:
    """Put another argument's values in the place of this one's, wherever there is room."""
    spec, own = batch.specs[name], batch.columns[name]
    if isinstance(own, list) or isinstance(values, list) or not isinstance(spec, Numbers):
        return batch
    if (own.shape, own.dtype) != (values.shape, values.dtype):
        return batch
    if values.dtype.kind == "f":  # a tie between short binary fractions is exact on both sides
        values = np.round(8 * values) / 8
    fits = fitting(room(name, spec), batch.sizes or {}, values)
    return batch.with_column(name, np.where(fits, values.T, own.T).T)
