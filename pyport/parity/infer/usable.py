"""Put real calls in the reference's terms, keep those that it runs, and sort them into kinds."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pyport.parity.errors import OctaveLost, ParityError
from pyport.parity.infer.calls import RealCall
from pyport.parity.infer.clues import Clue
from pyport.parity.infer.evidence import Evidence
from pyport.parity.infer.properties import structure_of
from pyport.parity.infer.values import can_describe, canonical, for_reference, is_plain, kind_of
from pyport.parity.octave.function import OctaveFunction
from pyport.parity.port.keywords import plain_name

_MOST_DIRECT, _MOST_INDIRECT = 48, 24
CALL_SECONDS = 2.0


def usable_calls(
    function: OctaveFunction, evidence: Evidence, calls: Sequence[RealCall], count: int
) -> tuple[list[RealCall], list[str]]:
    """Those with `count` arguments at most, each once. Also name the origins of the slow ones."""
    function = function.within(CALL_SECONDS)
    signature = function.program.signature
    nargout = len(signature.outputs) or int(signature.varargout)
    names = signature.argument_names(count)
    kept: dict[object, RealCall] = {}
    slow: list[RealCall] = []
    for call in _some(calls):
        readings = [call.args] if call.parameters is None else _readings(call, names, evidence)
        known = {kind_of(list(one.args)) for one in (*kept.values(), *slow)}
        for args in sorted(readings, key=lambda args: kind_of(list(args)) not in known):
            args = tuple(map(_squeezed, args))
            key, kind = canonical(list(args)), kind_of(list(args))
            if len(args) > count or not all(map(can_describe, args)):
                continue
            if key in kept or any(kind == kind_of(list(one.args)) for one in slow):
                break
            try:
                errors = function.run([[arg] for arg in args], 1, nargout).errors
            except ParityError:  # an argument cannot cross
                continue
            if isinstance(errors.get(0), OctaveLost):
                slow.append(replace(call, args=args, is_slow=True))
            elif not errors:
                kept[key] = replace(call, args=args)
                break
    return [*kept.values(), *slow], list(dict.fromkeys(call.origin for call in slow))


def _some(calls: Sequence[RealCall]) -> list[RealCall]:
    """Evenly chosen, but with every kind. Octave's come first, as they need no translation."""
    chosen: list[RealCall] = []
    for in_python, is_direct in itertools.product((False, True), (True, False)):
        group = [
            c for c in calls if (c.parameters is not None, c.is_direct) == (in_python, is_direct)
        ]
        most = _MOST_DIRECT if is_direct else _MOST_INDIRECT // (1 + 2 * in_python)
        kinds = {} if in_python else {kind_of(list(call.args)): call for call in group[::-1]}
        spread = group[:: len(group) // most + 1]
        chosen += dict.fromkeys([*list(kinds.values())[::-1][:most], *spread])
    return chosen


def _readings(
    call: RealCall, names: Sequence[str], evidence: Evidence
) -> Iterator[tuple[Any, ...]]:
    """What the reference may take for a call of the port: columns or rows, pages first or last."""
    given: Mapping[str, Any] = dict(
        zip(map(plain_name, call.parameters or ()), call.args, strict=True)
    )
    own = [plain_name(name) for name in names]
    values = (
        [given[n] for n in own[: len(given)]] if {*own[: len(given)]} == {*given} else call.args
    )
    shifts = [
        bool(clues & {Clue.INDEX, Clue.LABEL}) and Clue.FROM_ONE not in clues
        for clues in map(evidence.clues, names, itertools.count())
    ]
    for as_row, pages_first in itertools.product((False, True), (True, False)):
        try:
            args = [
                for_reference(value, as_row=as_row, pages_first=pages_first) for value in values
            ]
        except (TypeError, ValueError):  # an object, or a ragged list
            return
        shifted = itertools.zip_longest(args, shifts[: len(args)])
        yield tuple(arg + 1 if shift and _is_whole(arg) else arg for arg, shift in shifted)


def _is_whole(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.dtype == float and not (value % 1).any()


def _squeezed(value: Any) -> Any:
    """`cat(4, A, B)` is a stack of pages just as `cat(3, A, B)` is."""
    if isinstance(value, np.ndarray) and value.ndim > 3:
        return value.reshape(*value.shape[:2], *(k for k in value.shape[2:] if k != 1))
    return value


def by_kind(calls: Sequence[RealCall]) -> list[list[RealCall]]:
    """Calls with the same classes and ranks, the most usual first.

    A call that leaves out arguments speaks for the longer ones that begin as it does.
    """
    kinds: dict[tuple[object, ...], list[RealCall]] = {}
    for call in calls:
        kinds.setdefault(tuple(map(kind_of, call.args)), []).append(call)

    def weight(kind: tuple[object, ...]) -> tuple[int, ...]:
        alike = [call for other in kinds if kind[: len(other)] == other for call in kinds[other]]
        is_full = all(getattr(arg, "size", 1) for arg in kinds[kind][0].args)
        return is_full, sum(call.is_direct for call in alike), len(alike), len(kind)

    ordered = sorted(kinds, key=weight, reverse=True)
    return [part for kind in ordered for part in _by_geometry(kinds[kind])]


def _by_geometry(alike: list[RealCall]) -> list[list[RealCall]]:
    """A function that takes rotations and poses too is called in two ways, not at two sizes."""
    for place, first in enumerate(alike[0].args):
        if is_plain(first) and first.dtype.kind == "f" and 1 not in first.shape:
            parts: dict[object, list[RealCall]] = {}
            for call in alike:
                parts.setdefault(call.args[place].shape, []).append(call)
            ordered = sorted(parts.values(), key=len, reverse=True)
            values = [call.args[place] for call in ordered[0]]
            if len(parts) > 1 and structure_of(values).fixed_axes == (0, 1):
                return ordered
    return [alike]
