"""The kinds of argument spec. They describe a domain; the generate stage fills it."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from hypothesis.strategies import SearchStrategy

from pyport.parity.spec.sizes import (
    Expression,
    NoSuchValues,
    Sizes,
    evaluate,
    evaluate_shape,
    names_in,
)
from pyport.parity.values import CLASS_DTYPES

Shape: TypeAlias = tuple[Expression, ...]

# What the port receives for each type of number.
DTYPES: dict[str, np.dtype[Any]] = {
    "float": np.dtype(np.float64),
    "int": np.dtype(np.int64),
    "index": np.dtype(np.int64),
    "bool": np.dtype(np.bool_),
    "complex": np.dtype(np.complex128),
    **{name: dtype for name, dtype in CLASS_DTYPES.items() if name == "single" or "int" in name},
}
_MODERATE = {"float": 1000, "single": 1000, "complex": 1000, "int": 100}
_LARGEST = {"float": 1e300, "single": 1e38, "complex": 1e300, "int": 2**53, "index": 2**53}


@dataclass(frozen=True)
class Block:
    """A part of an array that has a structure or is constant."""

    subscripts: tuple[tuple[Expression, Expression] | None, ...]  # from 1; None is a whole axis
    trait: str = ""
    values: tuple[float, ...] = ()  # row by row, or one for all


@dataclass(frozen=True)
class Numbers:
    """A scalar or an array. Traits are words such as "nan" and "sorted"."""

    type: str
    shape: Shape = ()
    low: Expression | None = None
    high: Expression | None = None
    traits: frozenset[str] = frozenset()
    blocks: tuple[Block, ...] = ()

    @property
    def dtype(self) -> np.dtype[Any]:
        return DTYPES[self.type]

    @property
    def is_whole(self) -> bool:
        return self.dtype.kind in "biu" or "whole" in self.traits

    def bounds(self, sizes: Sizes) -> tuple[Any, Any]:
        if self.low is not None and self.high is not None:
            low, high = evaluate(self.low, sizes), evaluate(self.high, sizes)
            least, most = self._limits
            if not (least <= low <= most and least <= high <= most):
                raise NoSuchValues(f"the range of {self.type} must lie within {least}..{most}")
            return low, high
        if self.type in _MODERATE:
            return -_MODERATE[self.type], _MODERATE[self.type]
        if self.type == "bool":
            return 0, 1
        return self._limits

    @cached_property
    def _limits(self) -> tuple[float, float]:
        if self.type in _LARGEST:
            return -_LARGEST[self.type], _LARGEST[self.type]
        return int(np.iinfo(self.dtype).min), int(np.iinfo(self.dtype).max)


@dataclass(frozen=True)
class Text:
    """A string, or with `rows` a char matrix, which the port receives as a list of strings."""

    shortest: Expression = 0
    longest: Expression = 12
    alphabet: str | None = None
    rows: Expression | None = None


@dataclass(frozen=True, eq=False)
class OneOf:
    """One of the given values. Nothing ever moves or simplifies them."""

    values: tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class Struct:
    fields: Mapping[str, "Spec"]


@dataclass(frozen=True, eq=False)
class Cells:
    """A row of cells, each with its own spec."""

    items: tuple["Spec", ...]


@dataclass(frozen=True, eq=False)
class Repeated:
    """A cell array, or a struct array, whose elements all have one spec."""

    item: "Spec"
    shape: Shape
    struct_array: bool = False


@dataclass(frozen=True, eq=False)
class Drawn:
    strategy: SearchStrategy[Any]


@dataclass(frozen=True, eq=False)
class Computed:
    """A value made by a function of earlier arguments, dimensions, `rng` and `ingredients`."""

    function: Callable[..., Any]
    ingredients: Mapping[str, "Spec"] = field(default_factory=dict)
    like: "Spec | None" = None

    @cached_property
    def parameters(self) -> list[str]:
        return required_parameters(self.function)


Spec: TypeAlias = Numbers | Text | OneOf | Struct | Cells | Repeated | Drawn | Computed


def required_parameters(function: Callable[..., Any]) -> list[str]:
    """The parameters that a user's function wants filled in by name."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):  # a built-in
        return []
    named = (p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD))
    return [parameter.name for parameter in named if parameter.default is parameter.empty]


def is_constant(spec: Spec) -> bool:
    return isinstance(spec, OneOf) and len(spec.values) == 1


def is_row(shape: Shape) -> bool:
    """`[1,n]` is a row in Octave and 1-D in Python."""
    return len(shape) == 2 and shape[0] == 1


def python_shape(shape: Shape, sizes: Sizes) -> tuple[int, ...]:
    return evaluate_shape(shape[1:] if is_row(shape) else shape, sizes)


def parts(spec: Spec) -> Iterator[Spec]:
    """The spec and every spec inside it."""
    yield spec
    inner: list[Spec] = []
    match spec:
        case Struct(fields):
            inner = list(fields.values())
        case Cells(items):
            inner = list(items)
        case Repeated(item):
            inner = [item]
        case Computed(_, ingredients, like):
            inner = [*ingredients.values(), *([like] if like else [])]
    for part in inner:
        yield from parts(part)


def dimension_names(spec: Spec) -> list[str]:
    names = []
    for part in parts(spec):
        match part:
            case Numbers(_, shape, low, high):
                names += names_in(*shape, low, high)
            case Text(shortest, longest, _, rows):
                names += names_in(rows, shortest, longest)
            case Repeated(_, shape):
                names += names_in(*shape)
    return names
