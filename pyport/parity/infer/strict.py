"""A copy of a reference that raises where it would take an array only by accident.

Octave runs `a / b`, `x^2` and `if x > 0` on arrays too, and then computes something else.
"""

from collections.abc import Iterator

from pyport.mfile import Edit
from pyport.mfile import nodes as n
from pyport.parity.octave.function import OctaveFunction


def strict_copy(function: OctaveFunction, *, divides_matrices: bool) -> OctaveFunction | None:
    """None if it has no such place. Helpers are left alone, as their callers may differ."""
    program = function.program
    places = [
        place
        for node in program.sources[program.path].nodes
        for place in _scalar_places(node, divides_matrices)
        if not isinstance(place, n.Number)
    ]
    edits = [Edit(place.start, place.start, "pyport_scalar(") for place in places]
    edits += [Edit(place.end, place.end, ")") for place in places]
    return function.edited({program.path: edits}) if edits else None


def _scalar_places(node: n.Node, divides_matrices: bool) -> Iterator[n.Node]:
    match node:
        case n.Binary("/", _, divisor) if not divides_matrices:
            yield divisor
        case n.Binary("^", base, exponent) if not divides_matrices:
            yield from (base, exponent)
        case n.If(clauses):
            tests = (clause.test for clause in clauses)
            yield from (t for t in tests if isinstance(t, n.Binary) and t.op[0] in "<>")
