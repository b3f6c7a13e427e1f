"""A reference whose first argument names what to compute, against a port with one function each."""

from collections.abc import Mapping
from os import PathLike
from typing import Any

from pyport.mfile.names import own_nodes
from pyport.parity.conventions.usage import compared, quoted
from pyport.parity.errors import SpecError
from pyport.parity.octave.function import OctaveFunction
from pyport.parity.octave.program import Program
from pyport.parity.pair import Pair
from pyport.parity.port.convention import Convention
from pyport.parity.port.keywords import parameters_of, plain_name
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
    """A pair for each of the reference's `choices` that a module, class or object has.

    `args` has specs by the names of the ports' parameters, or else of the reference's. Any
    `options` go to every pair.
    """
    function = Pair(reference, print, **options).function
    public = [name for name in dir(owner) if not name.startswith("_")]
    own, *others = function.program.signature.inputs or [""]
    convention = Convention(without=[own])
    pairs, used = [], set[str]()
    for word in choices(function.program):
        alike = (
            [word] if word in public else [x for x in public if plain_name(x) == plain_name(word)]
        )
        if len(alike) != 1 or not callable(port := member(owner, alike[0])):
            continue
        specs = _specs(port, others, args or {})
        used |= specs.keys()
        name = f"{function.path.stem}.{alike[0]}"
        given = {own: f"const({quoted(word)})", **specs}
        pairs.append(Pair(function, port, given, convention=convention, name=name, **options))
    if pairs and (unused := [name for name in args or {} if name not in used]):
        raise SpecError(
            f"{unused[0]} has a spec, but none of the ports takes it with specs for all"
        )
    return pairs


def _specs(port: Any, names: list[str], args: Mapping[str, Any]) -> dict[str, Any]:
    """Under the port's names if all are given; otherwise under the reference's, to be completed."""
    taken = [p.name for p in parameters_of(port) if p.default is p.empty or p.name in args]
    if set(taken) <= args.keys():
        return {name: args[name] for name in taken}
    both = zip(names, taken, strict=False)
    return {name: args[key] for name, own in both for key in (name, own) if key in args}
