"""Find the outputs that the reference's code shows to be positions, or free in their sign."""

import re
from collections.abc import Mapping

from pyport.mfile import nodes as n
from pyport.mfile.names import dotted_name
from pyport.parity.infer.reading import Assignment, Function, called, is_number

# For each function, the places among its outputs that hold positions.
_PLACES = {
    **dict.fromkeys(["max", "min", "sort", "sortrows", "cummax", "cummin"], (1,)),
    **dict.fromkeys(["unique", "intersect"], (1, 2)),
    **dict.fromkeys(["find", "ind2sub"], (0, 1)),
    **dict.fromkeys(["randperm", "sub2ind"], (0,)),
}
_POSITION_NAME = re.compile(r"(?i).*(?:idx|ind|index|indices|pos|position|loc|label|best|bin)s?")
_FINDS_POSITIONS = re.compile(r"\b(?:\w*arg(?:max|min|sort|where)|searchsorted|\w*nonzero)\(")
_LOOP = "the loop over"
_MAX_HOPS = 5


def position_source(
    name: str, function: Function, others: Mapping[str, Function], hops: int = _MAX_HOPS
) -> str | None:
    """Say where a variable's positions come from, if it never holds anything else."""
    sources = {
        _source(name, assignment, function, others, hops - 1)
        for assignment in _making(name, function)
        if hops and _origin(assignment.value) != name
    }
    if None in sources or name in function.signature.inputs:
        return None
    return min(filter(None, sources), default=None)


def is_position(name: str, source: str, port_code: str) -> bool:
    """A loop's counter may as well count steps, so it takes a telling name, or a telling port."""
    is_told = _POSITION_NAME.fullmatch(name) or _FINDS_POSITIONS.search(port_code)
    return bool(is_told) or not source.startswith(_LOOP)


def has_free_sign(name: str, function: Function) -> bool:
    """Is a variable nothing but the singular vectors or eigenvectors that a routine gave?"""
    made = _making(name, function)
    if len(made) != 1 or len(made[0].targets) < 2:
        return False
    place = called(made[0].value), made[0].targets.index(name)
    return place in (("svd", 0), ("svd", 2), ("eig", 0))


def _making(name: str, function: Function) -> list[Assignment]:
    """The assignments to a variable, but for those that only make room."""
    return [
        assignment
        for assignment in function.assignments
        if name in assignment.targets
        and not is_number(value := assignment.value, 0, 1)
        and value != n.Matrix(())
        and called(value) not in ("zeros", "ones")
    ]


def _origin(value: n.Expression) -> str:
    """The name in `a`, `a(...)` or its transpose. Arithmetic may make a position into anything."""
    value = value.operand if isinstance(value, n.Postfix) and "'" in value.op else value
    return called(value) or dotted_name(value)


def _source(
    name: str, assignment: Assignment, function: Function, others: Mapping[str, Function], hops: int
) -> str | None:
    origin, place = _origin(assignment.value), assignment.targets.index(name)
    if any(a.is_loop and a.targets == (origin,) for a in function.assignments):
        subscripts = (args for base, args in function.calls if base in function.variables)
        is_subscript = any(n.Name(origin) in args for args in subscripts)
        return f"{_LOOP} {origin}" if is_subscript else None
    if origin in function.variables:
        return position_source(origin, function, others, hops)
    if origin in others:
        outputs = others[origin].signature.outputs[place:]
        return position_source(outputs[0], others[origin], others, hops) if outputs else None
    return origin if place in _PLACES.get(origin, ()) else None
