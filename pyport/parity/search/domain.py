"""How far a search may go beyond a pair's specs, where nobody has declared a limit."""

from functools import cached_property

import numpy as np

from pyport.mfile import nodes as n
from pyport.mfile import walk
from pyport.mfile.names import dotted_name
from pyport.parity.errors import OctaveLost
from pyport.parity.generate.batch import Batch
from pyport.parity.generate.ranges import FARTHEST, widened
from pyport.parity.generate.vectors import Space
from pyport.parity.pair import Pair
from pyport.parity.spec.arguments import Numbers, Text
from pyport.parity.values import Results, floats_in
from pyport.parity.watch import Dependence

_CALL_SECONDS = 2.0
_SIZED = "zeros ones eye rand randn cell nan NaN true false repmat linspace"
_MAKES_ROOM = frozenset(_SIZED.split())
_LARGEST_COUNT = 1000


class Domain:
    def __init__(self, pair: Pair, ordinary: Batch) -> None:
        self._pair, self._program, self._ordinary = pair, pair.function.program, ordinary

    def room(self, name: str, spec: Numbers) -> Numbers:
        """The spec inside which the numbers of an argument may move."""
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

    def meant(self, batch: Batch, finite: bool = True) -> Batch:
        """The cases that are within the reference's domain, to judge by what it makes of them."""
        if not len(batch):
            return batch
        results = self._run(batch)
        if any(isinstance(error, OctaveLost) for error in results.errors.values()):
            return batch.take([])
        kept = []
        for index in range(len(batch)):
            arrays = floats_in(results.case(index))
            is_real = self._is_complex or not any(array.imag.any() for array in arrays)
            is_finite = not finite or all(np.isfinite(array).all() for array in arrays)
            kept += [index] * (index not in results.errors and is_real and is_finite)
        return batch.take(kept)

    @cached_property
    def _is_complex(self) -> bool:
        """Are its results complex on ordinary inputs?"""
        results = self._run(self._ordinary)
        return any(
            a.imag.any() for index in range(results.count) for a in floats_in(results.case(index))
        )

    def _run(self, batch: Batch) -> Results:
        function = self._pair.function.within(_CALL_SECONDS)
        seeds = batch.octave_seeds(self._pair.shares_draws)
        arguments = batch.octave_columns(), len(batch), len(self._pair.outputs)
        return function.run(*arguments, seeds=seeds, max_lost=1)


def is_declared(pair: Pair, batch: Batch) -> bool:
    """Would these cases be within the pair's specs if those were no guesses?"""
    sizes, ranges = batch.sizes or {}, pair.ranges
    is_small = batch.form is None and all(sizes[name] <= ranges[name][1] for name in ranges)
    has_text = any(isinstance(spec, Text) and spec.alphabet for spec in batch.specs.values())
    return is_small and not has_text and is_within(batch, FARTHEST)


def is_within(batch: Batch, reach: float = 0) -> bool:
    """Are the numbers in their ranges, of which those that are open go as far as `reach`?"""
    cases = (batch.take([index]) for index in range(len(batch)))
    spaces = (Space(case, lambda _, spec: widened(spec, reach)) for case in cases)
    return not any((abs(space.nearest(space.origin) - space.origin) > 0).any() for space in spaces)
