"""What can set an input apart. One that meets no edge condition is ordinary.

A condition is a line of Python. The line that is tested is the one that a report offers to paste.
"""

import functools
import itertools
import math
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pyport.parity.spec.arguments import Cells, Drawn, Numbers, Spec, Struct, Text, is_row
from pyport.parity.spec.sizes import Sizes
from pyport.parity.spec.structure import (
    NORMALISED,
    ORTHONORMAL,
    blocks_of,
    free_elements,
    is_structured,
)

ORDINARY_SIZE = 3

# Subscripts for the elements that chance decides, of a matrix or of a stack of them.
_FREE_ELEMENTS = {
    "skew": "[np.triu_indices(len($), 1)]",
    "zero diagonal": "[~np.eye(len($), dtype=bool)]",
    "diagonal": ".diagonal()",
    "rigid motion": "[:-1, -1]",
    **dict.fromkeys(ORTHONORMAL, "[:0]"),
}
_ALL_LOOK_ROUND = 1e7  # from here on, numbers have few digits left for a fraction
_AXIAL = "np.any(np.abs($) > 0.9999)"
_HALF_TURN = "np.any(np.abs($ - $.swapaxes(0, 1)).max(axis=(0, 1)) < 0.01)"

Case = Mapping[str, Any]  # the arguments as the port gets them, and the dimensions
Ranges = Mapping[str, tuple[int, int]]


@dataclass(frozen=True)
class Condition:
    words: str
    code: str = ""  # {0} and {1} stand for the names; empty if it is none of the inputs
    names: tuple[str, ...] = ()
    is_edge: bool = True  # else it is true of ordinary inputs too, and only narrows an edge down
    is_round: bool = False  # it says no more than that a number has few digits

    def holds(self, case: Case) -> bool:
        try:
            with np.errstate(all="ignore"):
                return bool(_compiled(self.code)(*(case[name] for name in self.names)))
        except (
            AttributeError,
            LookupError,
            TypeError,
            ValueError,
        ):  # it has another form, or is empty
            return False


@functools.lru_cache(maxsize=1024)
def _compiled(code: str) -> Callable[..., Any]:
    """The code holds nothing of the user's but numbers and the `repr` of field names."""
    text = f"lambda x, y=None: {code.format('x', 'y')}"
    return eval(text, {"np": np, "re": re})  # type: ignore[no-any-return]


@dataclass(frozen=True)
class _Part:
    """An argument, or a field or cell of one."""

    name: str
    spec: Spec
    value: Any
    label: str
    path: str = ""

    def condition(self, words: str, code: str, **flags: bool) -> Condition:
        if not np.ndim(self.value) and (test := re.fullmatch(r"np\.any\((.*)\)", code)):
            code = test[1]
        code = code.replace("$", "{0}" + self.path)
        return Condition(f"{self.label} {words}", code, (self.name,), **flags)

    def selection(self, subscript: str) -> "_Part":
        """Some of its elements."""
        path = self.path + subscript.replace("$", "{0}" + self.path)
        return replace(
            self, value=_compiled("{0}" + subscript.replace("$", "{0}"))(self.value), path=path
        )


def conditions_met(
    specs: Mapping[str, Spec | None],
    ranges: Ranges,
    case: Case,
    sizes: Sizes,
    observed: Collection[str] = (),
) -> Iterator[Condition]:
    """Those that hold for one case, the plainest first.

    The `observed` arguments have the ranges of real calls, so to leave those is an edge.
    """
    wholes = (_Part(name, spec, case[name], name) for name, spec in specs.items() if spec)
    parts = [part for whole in wholes for part in _parts(whole)]
    free = [_free_part(part, sizes) for part in parts]
    floats = [part for part in free if _is_float(part)]
    candidates = itertools.chain(
        _of_sizes(parts, ranges, sizes),
        *(_of_text(part) if isinstance(part.value, str) else () for part in parts),
        *(_beyond_range(part, sizes) for part in free if part.name in observed),
        *(_of_rotations(part, sizes) for part in parts),
        *(_of_floats(part, sizes) for part in floats),
        _of_pairs(floats),
        *(_of_numbers(part, sizes) for part in parts if isinstance(part.spec, Numbers)),
    )
    return (condition for condition in candidates if condition.holds(case))


def _parts(part: _Part) -> Iterator[_Part]:
    spec = part.spec
    if isinstance(spec, Struct | Cells):
        for key, inner in (
            spec.fields.items() if isinstance(spec, Struct) else enumerate(spec.items)
        ):
            label = f"{part.label}.{key}" if isinstance(key, str) else f"{part.label}{{{key + 1}}}"
            path = part.path + f"[{key!r}]".replace("{", "{{").replace("}", "}}")
            yield from _parts(_Part(part.name, inner, part.value[key], label, path))
    elif isinstance(spec, Numbers) and "ones" in spec.traits:
        yield part.selection("[:, 1:]")
    elif isinstance(spec, Numbers | Text | Drawn):
        yield part


def _free_part(part: _Part, sizes: Sizes) -> _Part:
    """Without the elements that its structure sets: the zeros of a pose make no edge."""
    spec = part.spec
    if not isinstance(spec, Numbers) or not isinstance(part.value, np.ndarray):
        return part
    if spec.blocks:
        part = part.selection(f".flat[{np.flatnonzero(free_elements(spec, sizes)).tolist()}]")
    is_mirrored = spec.traits >= {"symmetric", "zero diagonal"}
    for trait in spec.traits & _FREE_ELEMENTS.keys():
        part = part.selection(_FREE_ELEMENTS["skew" if is_mirrored else trait] + ".ravel()")
    return part.selection("[$ != 0]") if "zeros" in spec.traits else part


def _beyond_range(part: _Part, sizes: Sizes) -> Iterator[Condition]:
    if isinstance(part.spec, Numbers) and part.spec.type != "index":
        low, high = part.spec.bounds(sizes)
        if not part.spec.traits & {*NORMALISED, "definite"} and not part.spec.blocks:
            yield part.condition(f"goes above {high:g}", f"np.any($ > {high})")
            yield part.condition(f"goes below {low:g}", f"np.any($ < {low})")


def _of_rotations(part: _Part, sizes: Sizes) -> Iterator[Condition]:
    if isinstance(part.spec, Numbers) and is_structured(part.spec):
        for place, block in blocks_of(part.spec, part.value.shape, sizes):
            if block.trait in ORTHONORMAL:
                ends = ", ".join(f"{at.start or ''}:{at.stop}" for at in place)
                turn = part.selection(f"[{ends}]" * bool(place))
                yield turn.condition("turns about a coordinate axis, or nearly", _AXIAL)
                if block.trait == "rotation":
                    yield turn.condition("is a half turn or none, or nearly", _HALF_TURN)


def _is_float(part: _Part) -> bool:
    if "whole" in getattr(part.spec, "traits", ()):
        return False
    is_numeric = isinstance(part.value, np.ndarray | np.generic | float | complex)
    return is_numeric and np.asarray(part.value).dtype.kind in "fc"


def _of_sizes(parts: list[_Part], ranges: Ranges, sizes: Sizes) -> Iterator[Condition]:
    for name, size in sizes.items():
        if size < min(ranges.get(name, (0, 0))[1], ORDINARY_SIZE):
            yield Condition(_size_words(parts, name, size), f"{{0}} == {size}", (name,))
            if size < 2:
                yield Condition(f"{name} is below 3", "{0} < 3", (name,))


def _size_words(parts: list[_Part], name: str, size: int) -> str:
    for part in parts:
        shape = part.spec.shape if isinstance(part.spec, Numbers) else ()
        if name in shape[:2]:
            is_vector = len(shape) == 1 or is_row(shape)
            unit = "element" if is_vector else ("row", "column")[shape.index(name)]
            return f"{part.label} {['is empty', f'has one {unit}', f'has two {unit}s'][size]}"
    return f"{name} is {size}"


def _of_text(part: _Part) -> Iterator[Condition]:
    yield part.condition("is empty", "not $")
    yield part.condition("is not ASCII", "not $.isascii()")
    yield part.condition("holds a tab or a line break", "not $.isprintable()")
    if re.search(r"\w", getattr(part.spec, "alphabet", None) or "a"):
        yield part.condition("begins or ends with a delimiter", r"re.search(r'^\W|\W\Z', $)")
        yield part.condition("holds two delimiters in a row", r"re.search(r'\W\W', $)")


def _of_floats(part: _Part, sizes: Sizes) -> Iterator[Condition]:
    spec, size = part.spec, np.size(part.value)
    holds = "holds" if np.ndim(part.value) else "is"
    yield part.condition(f"{holds} NaN", "np.any(np.isnan($))")
    yield part.condition(f"{holds} Inf", "np.any(np.isinf($))")
    low, high = spec.bounds(sizes) if isinstance(spec, Numbers) else (-1, 1)
    if low == high or not size:
        return
    if size > 1:
        yield part.condition("is all zeros", "not np.any($)")
    yield part.condition(f"{holds} 0", "np.any($ == 0)")
    if not isinstance(spec, Numbers):
        return  # what a strategy draws, ties and all, is what its author wants
    if size > 1:
        yield from _of_arrays(part, spec, low, high)
    near = "np.any(np.isclose($, {}, 1e-13, 0))"
    if max(low, -high) < _ALL_LOOK_ROUND:
        yield part.condition(f"{holds} an exact half", near.format("np.floor($) + 0.5"))
        yield part.condition(f"{holds} a whole number", near.format("np.round($)"), is_round=True)
        round_ = near.format("np.round($, 3)")
        yield part.condition(f"{holds} a round number", round_, is_round=True)
    ends = f"np.any(np.isin($, [{low}, {high}]))"
    yield part.condition(f"{holds} an end of its range", ends)
    usual = max(-low, high) if "scaled" in spec.traits else min(max(-low, high), 1)
    tiny = _power_of_ten(1e-5 * usual / size)
    yield part.condition(f"{holds} a tiny number", f"np.any(np.abs($) < {tiny})")


def _of_arrays(part: _Part, spec: Numbers, low: float, high: float) -> Iterator[Condition]:
    value = part.value
    if value.ndim == 2 and min(value.shape) > 1:
        yield part.condition("has a constant column", "np.any(np.ptp($, axis=0) == 0)")
        yield part.condition("has two equal rows", "len(np.unique($, axis=0)) < len($)")
        yield part.condition("is singular, or nearly", "np.linalg.cond($) > 1e6")
        yield part.condition("is orthogonal", "np.allclose($ @ $.T, np.eye(len($)))")
    if not spec.traits & {"symmetric", "definite"}:
        yield part.condition("is constant", "np.ptp($) == 0")
        yield part.condition("holds equal values", "np.unique($).size < $.size")
    if not spec.traits & {"symmetric", "definite"} and spec.type == "float":
        gap = _power_of_ten(1e-4 * min(high - low, 1) / value.size**2)
        gaps = "np.diff(np.sort($, axis=None))"
        yield part.condition("holds nearly equal values", f"np.any({gaps} < {gap})")
    if high - low > 0.1 * max(-low, high):
        yield part.condition("varies little for its size", "np.ptp($) < 0.01 * np.abs($).min()")


def _of_pairs(floats: list[_Part]) -> Iterator[Condition]:
    for one, other in itertools.combinations(floats, 2):
        if one.name != other.name and np.shape(one.value) == np.shape(other.value):
            sides, names = f"{{0}}{one.path}, {{1}}{other.path}", (one.name, other.name)
            yield Condition(f"{one.label} equals {other.label}", f"np.array_equal({sides})", names)


def _of_numbers(part: _Part, sizes: Sizes) -> Iterator[Condition]:
    assert isinstance(part.spec, Numbers)
    low, high = part.spec.bounds(sizes)
    values = np.asarray(part.value)
    if values.dtype.kind not in "iuf" or low == high:
        return
    holds = "holds" if values.ndim else "is"
    if part.spec.type == "int" and not values.ndim and high - low > 1:
        yield part.condition("is 0", "$ == 0")
    # Most numbers in an array are there by chance, so only a scalar is named by its value.
    for value in values[np.isfinite(values)].tolist() if not values.ndim else ():
        yield part.condition(f"is {value:.15g}", f"$ == {value!r}", is_edge=False)
    yield part.condition(f"{holds} a negative number", "np.any($ < 0)", is_edge=False)
    for limit in (10, 100, 700):  # exp overflows past the last
        words = f"{holds} a number beyond ±{limit}"
        yield part.condition(words, f"np.any(np.abs($) > {limit})", is_edge=False)


def _power_of_ten(number: float) -> str:
    return f"1e{math.floor(math.log10(max(number, 1e-300)))}"
