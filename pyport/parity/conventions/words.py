"""Say how a pair's port is called, and what only one side has."""

import inspect
from collections.abc import Iterator, Sequence

from pyport.parity.conventions.matching import by_name
from pyport.parity.pair import Pair
from pyport.parity.port.keywords import parameters_of, positional
from pyport.parity.port.methods import was_made_here
from pyport.parity.spec.arguments import OneOf


def convention_source(pair: Pair) -> str:
    """The keyword that declares the convention in a test file; empty if none is needed."""
    return "" if pair.convention.is_plain else f"convention={pair.convention!r}"


def sentences(pair: Pair) -> list[str]:
    names = list(pair.specs)
    targets = pair.convention.targets(pair.port, names)
    return [*_method(pair), *_order(pair, targets), *_values(pair, targets), *_left(pair, targets)]


def _method(pair: Pair) -> Iterator[str]:
    if inspect.ismethod(pair.port) and not isinstance(own := pair.port.__self__, type):
        name = type(own).__name__
        which = f"{name}(), made with no arguments" if was_made_here(own) else f"the given {name}"
        yield f"the port is a method of {which}"


def _order(pair: Pair, targets: dict[str, str]) -> Iterator[str]:
    slots = [p.name for p in parameters_of(pair.port)]
    in_port = sorted(targets, key=lambda name: [*slots, targets[name]].index(targets[name]))
    if pair.convention.names and in_port != list(targets):
        yield f"the port takes the arguments in another order: {', '.join(in_port)}"
    for name, target in pair.convention.names.items():
        if name in targets and name != target and name not in pair.convention.values:
            yield f"{name} is the port's {target}"
    for name, target in by_name(list(targets), positional(parameters_of(pair.port))).items():
        if targets[name] != target and name not in pair.convention.names:
            yield f"{name} goes by position to the port's {targets[name]}, not to its {target}"


def _values(pair: Pair, targets: dict[str, str]) -> Iterator[str]:
    convention = pair.convention
    for name in (name for name in targets if name in convention.values):
        spelt = convention.values[name].items()
        yield ", and ".join(f"{name}={own!r} is {targets[name]}={value!r}" for own, value in spelt)
    for name in (name for name in pair.specs if name in convention.without):
        spec = pair.specs[name]
        values = spec.values if isinstance(spec, OneOf) else ()
        always = f", always as {_shown(values[0])}" if len(values) == 1 else ""
        how = ", which names the port" if _is_choice(pair, name) else always
        yield f"only the original is given {name}{how}"
    if convention.options:
        given = ", ".join(f"{key}={value!r}" for key, value in convention.options.items())
        yield f"only the port is given {given}"
    if convention.stacks_first:
        yield "a stack of matrices lies along the first axis in the port, not the last"


def _left(pair: Pair, targets: dict[str, str]) -> Iterator[str]:
    if not pair.specs:
        return  # the inputs were given, in any number
    own = pair.function.program.signature.inputs[len(pair.specs) :]
    if own and not _is_choice(pair, next(iter(pair.specs))):  # those are for other choices
        yield f"not compared: the original's {_listed(own)}, left out of every call"
    given = {*targets.values(), *pair.convention.options, *["rng"] * pair.shares_draws}
    optional = (p for p in parameters_of(pair.port) if p.default is not p.empty)
    if theirs := [p.name for p in optional if p.name not in given and inspect.isroutine(pair.port)]:
        yield f"not compared: the port's {_listed(theirs)}, left out of every call"


def _is_choice(pair: Pair, name: str) -> bool:
    spec = pair.specs[name]
    words = [str(value) for value in spec.values] if isinstance(spec, OneOf) else []
    return (
        name in pair.convention.without
        and len(words) == 1
        and bool(by_name(words, [pair.port_name]))
    )


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _shown(value: object) -> str:
    return "[]" if getattr(value, "size", 1) == 0 else repr(value).removesuffix(".0")
