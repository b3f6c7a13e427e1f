"""A reference whose first argument names what to compute, against a port with one function each."""

from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from typing import Any

from pyport.mfile.names import own_nodes
from pyport.parity.conventions.matching import by_name
from pyport.parity.conventions.usage import compared, quoted
from pyport.parity.errors import SpecError
from pyport.parity.octave.function import OctaveFunction
from pyport.parity.octave.program import Program
from pyport.parity.pair import Pair
from pyport.parity.port.keywords import parameters_of
from pyport.parity.port.methods import member


def choices(program: Program) -> list[str]:
    """The names with which the reference compares its first argument."""
    main, inputs = program.main, program.signature.inputs
    nodes = own_nodes(main) if main and inputs else ()
    words = (word for node in nodes for word in compared(node, inputs[0]))
    return [word for word in dict.fromkeys(words) if word.isidentifier()]


def dispatched(
    reference: str | PathLike[str] | OctaveFunction,
    owner: Any,
    args: Mapping[str, Any] | None = None,
    **options: Any,
) -> list[Pair]:
    """A pair for each of the reference's choices that a module, class or object has a port of.

    `args` has specs by the names of the ports' parameters, or else of the reference's. Any
    `options` go to every pair.
    """
    dims, args, pairs = options.pop("dims", None) or {}, args or {}, []
    function = Pair(reference, print, **options).function
    public = [name for name in dir(owner) if not name.startswith("_")]
    for word, name in by_name(choices(function.program), public).items():
        if callable(port := member(owner, name)):
            label = f"{function.path.stem}.{name}"
            pair = _chosen(Pair(function, port, name=label, **options), word, args)
            pairs.append(pair.replace(dims={k: v for k, v in dims.items() if k in pair.ranges}))
    if not pairs and args:  # a test that is parametrised with no pair would pass
        raise SpecError(f"{function.path.name} chooses by no name that {owner!r} has")
    known = {p.name for pair in pairs for p in parameters_of(pair.port)}
    known.update(function.program.signature.inputs, *(pair.ranges for pair in pairs))
    if unused := {*args, *dims} - known:
        raise SpecError(f"{min(unused)} has a spec, but none of the ports takes it")
    return pairs


def as_choice(pair: Pair) -> Pair | None:
    """The pair with its first argument fixed, if the port is named after one of its choices."""
    program, taken = pair.function.program, [p.name for p in parameters_of(pair.port)]
    found = by_name(choices(program), [pair.port_name])
    if len(found) != 1 or by_name([program.path.stem], [pair.port_name]):
        return None
    first = program.signature.inputs[0]
    if by_name([first], taken) or len(pair.specs) > len(taken) + (first in pair.specs):
        return None  # the port makes the choice itself
    return _chosen(pair, next(iter(found)), pair.args or {})


def _chosen(pair: Pair, word: str, args: Mapping[str, Any]) -> Pair:
    first, *others = pair.function.program.signature.inputs
    taken = [p.name for p in parameters_of(pair.port) if p.default is p.empty or p.name in args]
    if set(taken) <= args.keys():
        specs = {name: args[name] for name in taken}
    else:  # inference completes them under the reference's names
        both = zip(others, taken, strict=False)
        specs = {name: args[key] for name, own in both for key in (name, own) if key in args}
    return pair.replace(
        args={first: args.get(first, f"const({quoted(word)})"), **specs},
        convention=replace(pair.convention, without=[first]),
    )
