"""Real calls of either side, as the calls that a pair with a convention makes of its reference."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pyport.parity.infer.calls.call import RealCall
from pyport.parity.pair import Pair
from pyport.parity.port.keywords import parameters_of
from pyport.parity.spec.arguments import OneOf


def under_convention(pair: Pair, calls: Sequence[RealCall]) -> Iterator[RealCall]:
    """A call that sets what the other side cannot be told is left out."""
    if pair.convention.is_plain:
        yield from calls
        return
    signature = pair.function.program.signature
    names = signature.argument_names(len(signature.inputs))
    fixed = {
        name: spec.values[0]
        for name, spec in pair.specs.items()
        if name in pair.convention.without and isinstance(spec, OneOf)
    }
    for call in calls:
        if call.parameters is None:
            if (given := _of_reference(pair, names, call, fixed)) is not None:
                yield replace(call, args=(*given.values(), *call.args[len(names) :]))
        elif (given := _of_port(pair, names, call, fixed)) is not None:
            yield replace(call, args=tuple(given.values()), parameters=tuple(given))


def _of_reference(
    pair: Pair, names: Sequence[str], call: RealCall, fixed: Mapping[str, Any]
) -> dict[str, Any] | None:
    """Another text is another computation; other values of what is fixed still show the domain."""
    given = dict(zip(names, call.args, strict=False))
    for name, value in given.items():
        is_text = isinstance(value, str)
        if name in fixed and is_text and value.lower() != str(fixed[name]).lower():
            return None
        if name in pair.convention.values and not (
            is_text and value in pair.convention.values[name]
        ):
            return None
    return {name: fixed.get(name, value) for name, value in given.items()}


def _of_port(
    pair: Pair, names: Sequence[str], call: RealCall, fixed: Mapping[str, Any]
) -> dict[str, Any] | None:
    passed = dict(zip(call.parameters or (), call.args, strict=True))
    targets, given = pair.convention.targets(pair.port, names), {}
    for name in names:
        if name in fixed:
            given[name] = fixed[name]
        elif targets.get(name) not in passed:
            break
        elif spelt := pair.convention.values.get(name):
            value = passed.pop(targets[name])
            is_word = isinstance(value, bool | str)
            if not (words := [word for word in spelt if is_word and spelt[word] == value]):
                return None
            given[name] = words[0]
        else:
            given[name] = passed.pop(targets[name])
    defaults = {p.name: p.default for p in parameters_of(pair.port)}
    return given if all(value is defaults.get(name) for name, value in passed.items()) else None
