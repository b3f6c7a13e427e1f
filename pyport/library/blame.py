"""Find the helper from which a difference comes, by having Octave answer in its port's place."""

import inspect
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import numpy as np

from pyport.parity import Pair, ParityError
from pyport.parity.deadline import OutOfTime, time_limit
from pyport.parity.generate.batch import Batch
from pyport.parity.judge.prepare import counted_from_zero, in_port_form, one_for_each
from pyport.parity.port.silence import silenced
from pyport.parity.search.baseline import Baseline
from pyport.parity.search.sides import Sides, Unrepeatable
from pyport.parity.spec.arguments import OneOf


def blame(
    pair: Pair, cases: Sequence[Batch], helpers: Mapping[str, Pair], seconds: float
) -> list[str]:
    """The fewest helpers with whose originals the pair agrees on the cases on which it differs.

    `helpers` come callees first, so that the deepest one is kept.
    """
    called: set[str] = set()

    def agrees_with(names: Sequence[str]) -> bool:
        with ExitStack() as stack:
            for name in names:
                stack.enter_context(_replaced(helpers[name].port, stand_in(name)))
            return not any(baseline.judge().failures for baseline in baselines)

    def stand_in(name: str) -> Any:
        def call(*args: Any, **keywords: Any) -> Any:
            called.add(name)
            return _as_in_octave(helpers[name], args, keywords)

        return call

    baselines, blamed = [Baseline(pair, case) for case in cases], []
    with suppress(OutOfTime, ParityError, Unrepeatable), time_limit(seconds), silenced():
        if not agrees_with([]) and agrees_with(list(helpers)):
            blamed = [name for name in helpers if name in called]
            for name in blamed[::-1]:
                if (others := [other for other in blamed if other != name]) and agrees_with(others):
                    blamed = others
    return blamed


def _as_in_octave(helper: Pair, args: Sequence[Any], keywords: Mapping[str, Any]) -> Any:
    """The original's result for a call of its port, in the form that the port would give it."""
    case = helper.batch_of(_inputs(helper, args, keywords))
    results = Sides(helper, helper.port, helper.outputs).run_reference(case)
    if results.errors:
        raise ValueError(str(results.errors[0]))
    values = [*counted_from_zero(helper.outputs, results.case(0)).values()]
    likes: Sequence[Any] = [np.zeros(np.squeeze(v).shape) if np.ndim(v) else v for v in values]
    with suppress(Exception):  # that the port raises may be the very difference
        likes = one_for_each(helper.outputs, helper.port(*args, **keywords)) or likes
    if helper.convention.stacks_first:
        values = [np.moveaxis(v, -1, 0) if np.ndim(v) == 3 else v for v in values]
    returned = tuple(map(in_port_form, values, likes))
    return returned if len(returned) > 1 else returned[0]


def _inputs(helper: Pair, args: Sequence[Any], keywords: Mapping[str, Any]) -> list[Any]:
    """Undo the convention. A call that it cannot express raises, and so blames nothing."""
    convention = helper.convention
    call = inspect.signature(helper.port).bind(*args, **keywords)
    call.apply_defaults()
    targets, inputs = convention.targets(helper.port, list(helper.specs)), []
    for name, spec in helper.specs.items():
        if isinstance(spec, OneOf) and name not in targets:
            inputs.append(spec.values[0])
            continue
        value = call.arguments[targets[name]]
        if name in convention.values:
            value = {spelt: own for own, spelt in convention.values[name].items()}[value]
        is_stack = convention.stacks_first and np.ndim(value) == 3
        inputs.append(np.moveaxis(value, 0, -1) if is_stack else value)
    return inputs


@contextmanager
def _replaced(function: object, other: object) -> Iterator[None]:
    """Wherever a module has imported the function."""
    spaces = [getattr(module, "__dict__", {}) for module in list(sys.modules.values())]
    places = [(space, key) for space in spaces for key, v in space.items() if v is function]
    for space, key in places:
        space[key] = other
    try:
        yield
    finally:
        for space, key in places:
            space[key] = function
