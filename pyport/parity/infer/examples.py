"""Real calls as the examples of a pair."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np

from pyport.parity.errors import SpecError
from pyport.parity.generate.batch import Batch
from pyport.parity.generate.ranges import fitting
from pyport.parity.infer.calls import RealCall
from pyport.parity.infer.values import for_python, is_numbers, kind_of
from pyport.parity.octave.function import OctaveFunction
from pyport.parity.spec.arguments import Numbers, OneOf, Spec, dimension_names, is_row
from pyport.parity.spec.forms import as_column
from pyport.parity.values import Array

Example = tuple[Any, ...]

_MOST_INDIRECT = 8


def examples_of(
    function: OctaveFunction,
    calls: Sequence[RealCall],
    specs: Mapping[str, Spec],
    declared: Collection[str],
) -> list[Example]:
    """Each call as the port gets it, unless a declared spec rules it out."""
    indirect = [call for call in calls if not call.is_direct]
    found = []
    for call in [c for c in calls if c.is_direct] + indirect[
        :: len(indirect) // _MOST_INDIRECT + 1
    ]:
        given = dict(zip(specs, _for_the_port(specs, call.args), strict=False))
        is_allowed = all(_allows(specs[name], given[name]) for name in given.keys() & declared)
        is_whole = len(given) == len(call.args) and not call.is_slow
        if is_allowed and is_whole and _survives(function, call, specs, given):
            found.append(tuple(given.values()))
    return found


def _allows(spec: Spec, value: Any) -> bool:
    if isinstance(spec, OneOf):
        return any(np.array_equal(value, one) for one in spec.values)
    if not isinstance(spec, Numbers):
        return True
    lengths = spec.shape[is_row(spec.shape) :]
    pairs = list(zip(lengths, np.shape(value), strict=False))
    sizes = {name: size for name, size in pairs if isinstance(name, str)}
    is_shaped = len(lengths) == np.ndim(value) and all(a == b for a, b in pairs if type(a) is int)
    try:
        stack: Array = np.asarray(as_column("", spec, value))
        is_known = set(dimension_names(spec)) <= sizes.keys()
        return is_shaped and (not is_known or bool(fitting(spec, sizes, stack)[0]))
    except (SpecError, ValueError):
        return False


def _survives(
    function: OctaveFunction, call: RealCall, specs: Mapping[str, Spec], given: Mapping[str, Any]
) -> bool:
    """To the port a row and a column are the same, so Octave may get the call back turned."""
    case = Batch.of_inputs({name: specs[name] for name in given}, given.values(), loosely=True)
    back = [
        value[:, np.newaxis] if is_numbers(value) and value.ndim == 1 else value
        for value in case.octave_inputs(0).values()
    ]
    is_same = all(
        not is_numbers(one) or one.ndim == 0 or kind_of(one) == kind_of(other)
        for one, other in zip(back, call.args, strict=True)
    )
    return is_same or not function.run(case.octave_columns(), 1, 1).errors


def _for_the_port(specs: Mapping[str, Spec], args: Sequence[Any]) -> list[Any]:
    """Beside a matrix that stands in a vector's place, a column must stay one to broadcast."""
    values = list(map(for_python, specs.values(), args))
    is_wider = any(
        isinstance(spec, Numbers) and len(spec.shape) < 2 <= np.ndim(value)
        for spec, value in zip(specs.values(), values, strict=False)
    )
    return [
        value.reshape(-1, 1) if is_wider and _is_column(arg) and np.ndim(value) == 1 else value
        for arg, value in zip(args, values, strict=False)
    ]


def _is_column(value: Any) -> bool:
    return is_numbers(value) and value.shape[1:] == (1,)
