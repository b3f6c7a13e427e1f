"""The vocabulary that every stage shares: columns of cases, special values and limits."""

import copy
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

MAX_ELEMENTS = 100_000_000
MAX_NESTING = 32
# A batch holds about this many numbers at most, unless one case alone is larger.
BATCH_ELEMENTS = 250_000

Array: TypeAlias = NDArray[Any]

# Where a side is run along a line that leaves a case at 0, to measure its noise. Even spacing could
# fall in step with the rounding, and hide it.
LINE_POINTS = np.array([251, 293, 367, 419, 487, 523, 599, 641, 719, 761, 829, 883, 953, 997]) / 997

# One value for each case. Numbers of one shape and dtype are stacked along a leading axis, which
# is what lets a whole batch be sent and compared at once; anything else is a list.
Column: TypeAlias = Array | list[Any]

CLASS_DTYPES: dict[str, np.dtype[Any]] = {
    "double": np.dtype(np.float64),
    "single": np.dtype(np.float32),
    **{
        name: np.dtype(name)
        for name in ("int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64")
    },
    "logical": np.dtype(np.bool_),
    "char": np.dtype("S1"),
}


@dataclass(frozen=True)
class Handle:
    """A function argument: Octave gets the handle that `source` spells, Python gets `function`."""

    source: str
    function: Callable[..., Any]


@dataclass(frozen=True)
class Refused:
    """Stands where Octave returned something that cannot cross."""

    what: str

    def complaint(self, function: str) -> str:
        return f"{function} returned {self.what}, which cannot cross to Python"


class EmptyRow(str):
    """Octave's 1×0 text. It equals "", which is 0×0, but keeps its shape when sent back."""


@dataclass
class Results:
    """What one side made of a batch. A failed case holds a filler in each output column."""

    count: int
    outputs: list[Column]
    errors: dict[int, BaseException] = field(default_factory=dict)
    printed: list[str] = field(default_factory=list)
    refused: list[Refused] = field(default_factory=list)
    notes: list[Any] = field(default_factory=list)  # of a watched copy; None where a case is lost

    def case(self, index: int) -> tuple[Any, ...]:
        return tuple(column[index] for column in self.outputs)

    def take(self, indices: Sequence[int] | Array) -> "Results":
        errors = {new: self.errors[old] for new, old in enumerate(indices) if old in self.errors}
        return Results(len(indices), [take(column, indices) for column in self.outputs], errors)


def take(column: Column, indices: Sequence[int] | Array) -> Column:
    """Return the chosen cases of a column."""
    if isinstance(column, list):
        return [column[index] for index in indices]
    return column[np.asarray(indices, dtype=np.intp)]


def is_sparse(value: object) -> bool:
    """Recognise a SciPy sparse matrix without paying for SciPy's import."""
    return hasattr(value, "nnz") and hasattr(value, "tocoo")


def object_array(items: Sequence[Any] | Array) -> Array:
    """Return the items as a 1-D object array, whatever their shapes."""
    return np.fromiter(items, dtype=object, count=len(items))


def map_parts(value: Any, change: Callable[[Any, Any], Any]) -> Any:
    """Rebuild a container with `change(key, part)` for each part. None if it is no container.

    This is the one place that knows how values nest: in lists, tuples, dicts, cell arrays and
    struct arrays.
    """
    kind = type(value)
    if kind is tuple or kind is list:
        return kind([change(index, part) for index, part in enumerate(value)])
    if isinstance(value, tuple) and hasattr(kind, "_make"):
        return kind._make(map_parts(list(value), change))
    if isinstance(value, dict):
        rebuilt = copy.copy(value)
        rebuilt.update({key: change(key, part) for key, part in value.items()})
        return rebuilt
    if isinstance(value, np.ndarray) and value.dtype.names:
        records = value.copy()
        for name in value.dtype.names:
            records[name] = change(name, value[name])
        return records
    if isinstance(value, np.ndarray) and value.dtype == object:
        return object_array(map_parts(list(value.flat), change)).reshape(value.shape)
    return None


def parts_of(value: Any) -> dict[Any, Any] | None:
    """A container's parts by key or position. None if it is no container."""
    parts: dict[Any, Any] = {}
    return None if map_parts(value, parts.setdefault) is None else parts


def leaves_of(value: Any) -> Iterator[Any]:
    """Everything inside a value that is no container, however deep it lies."""
    if (parts := parts_of(value)) is None:
        yield value
    else:
        for part in parts.values():
            yield from leaves_of(part)


def floats_in(value: Any) -> list[Array]:
    """The arrays of real or complex floats inside a value."""
    return [v for v in leaves_of(value) if isinstance(v, np.ndarray) and v.dtype.kind in "fc"]


def map_leaves(value: Any, change: Callable[[Any], Any], depth: int = 0) -> Any:
    """Rebuild a value with each leaf changed. A container that lies too deep counts as a leaf."""
    if depth <= MAX_NESTING:
        rebuilt = map_parts(value, lambda _, part: map_leaves(part, change, depth + 1))
        if rebuilt is not None:
            return rebuilt
    return change(value)


def decode_text(data: bytes) -> str:
    """Octave's text is bytes; those that are not UTF-8 survive as surrogates."""
    return data.decode("utf-8", "surrogateescape")


def encode_text(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")
