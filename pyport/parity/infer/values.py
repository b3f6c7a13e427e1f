"""Describe a value that came from Octave, and put it in the form that a port gets."""

import functools
import re
import warnings
from typing import Any

import numpy as np

from pyport.parity.spec.arguments import Cells, Numbers, OneOf, Repeated, Spec, Struct, Text, is_row
from pyport.parity.values import Array, Refused, decode_text, is_sparse, object_array, parts_of

_TYPES = {"float64": "float", "float32": "single", "complex128": "complex", "complex64": "complex"}
_MAX_CELLS = 12


def is_plain(value: Any) -> bool:
    """Is it a full matrix of numbers, with at least one?"""
    is_array = isinstance(value, np.ndarray) and value.dtype.kind in "biufc"
    return is_array and value.ndim == 2 and value.size > 0


def is_numbers(value: Any) -> bool:
    """Is it a full array of numbers of any rank, with at least one?"""
    return isinstance(value, np.ndarray) and value.dtype.kind in "biufc" and value.size > 0


def kind_of(value: Any) -> object:
    """Equal for values that one spec can describe: those of one class, rank and orientation."""
    if isinstance(value, str):
        return "text"
    if isinstance(value, dict):
        return "struct", *((name, kind_of(inner)) for name, inner in value.items())
    if isinstance(value, list):  # the arguments of a call
        return tuple(map(kind_of, value))
    if is_numbers(value):
        is_one = [length == 1 for length in value.shape] if value.ndim == 2 else [value.ndim]
        return value.dtype.name, *is_one
    if not can_describe(value):
        return "unknown"
    if isinstance(value, np.ndarray) and value.dtype.hasobject and value.size:
        kinds = [kind_of(item) for item in items_of(value)]
        is_row = value.shape == (1, value.size)
        if len(set(kinds)) == 1 and (value.size > 1 or value.dtype.names is None):
            return "list", kinds[0], is_row, value.dtype.names
        if is_row and value.dtype.names is None and value.size <= _MAX_CELLS:
            return "cells", *kinds
    return describe(value, "n")


def canonical(value: Any) -> object:
    """Equal for equal values."""
    if (parts := parts_of(value)) is not None:
        return tuple((key, canonical(part)) for key, part in parts.items())
    if is_sparse(value):
        return value.shape, *map(canonical, (value.data, *value.nonzero()))
    is_array = isinstance(value, np.ndarray)
    return (value.dtype, value.shape, value.tobytes()) if is_array else repr(value)


def for_reference(value: Any, *, as_row: bool, pages_first: bool) -> Any:
    """What a port was given, as OctaveFunction would return it. Raises if it has no such form."""
    same = functools.partial(for_reference, as_row=as_row, pages_first=pages_first)
    if isinstance(value, str) or is_sparse(value):
        return value
    if isinstance(value, dict):
        return {str(name): same(inner) for name, inner in value.items()}
    if isinstance(value, list | tuple) and any(isinstance(x, str | dict) for x in value):
        return object_array([same(item) for item in value])[np.newaxis]
    array = np.asarray([] if value is None else value)
    if array.dtype.kind not in "biufc":
        raise TypeError(f"{type(value).__name__} has no form in Octave")
    array = array.astype(float) if array.dtype == np.int64 else array
    if array.ndim < 2:
        return array.reshape((1, -1) if as_row else (-1, 1)) if array.size else np.zeros((0, 0))
    return np.moveaxis(array, 0, -1) if pages_first and array.ndim == 3 else array


def can_describe(value: Any) -> bool:
    """Function handles and objects have no spec, nor has a field with a name such as 'a b'."""
    if isinstance(value, dict):
        names = all(re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII) for name in value)
        return names and all(map(can_describe, value.values()))
    if isinstance(value, np.ndarray) and value.dtype.hasobject:
        return all(map(can_describe, items_of(value)))
    return not isinstance(value, Refused)


def type_name(value: Any) -> str:
    name: str = value.dtype.name
    return _TYPES.get(name, name)


def describe(value: Any, length: str = "") -> str:
    """A spec for values of just this type and shape. If given, `length` names what may vary."""
    if isinstance(value, str):
        return 'str of "a-zA-Z0-9 "'
    if isinstance(value, dict):
        return f"struct({', '.join(f'{name}: {describe(v)}' for name, v in value.items())})"
    rows, columns, *pages = map(int, value.shape)
    shape = f"[{rows}]" if columns == 1 and not pages else str(list(value.shape)).replace(" ", "")
    if is_sparse(value) or (pages and not value.dtype.hasobject):
        # Real images and sparse matrices are too large to search at their own size.
        sides = [f"{length}_{int(n != rows)}" if length and n > 1 else n for n in (rows, columns)]
        sparse = " sparse" * (rows > 1 and not pages)
        return f"{type_name(value)}[{','.join(map(str, [*sides, *pages]))}]{sparse}"
    if value.dtype.kind == "S":
        return f"char[{rows},{columns}]"
    if not value.dtype.hasobject:
        if value.shape == (0, 0):
            return "const([])"
        return type_name(value) + ("" if value.size == 1 else shape)
    items = [describe(item) for item in items_of(value)]
    is_mixed = len(set(items)) != 1 and value.dtype.names is None
    if is_mixed and rows <= 1 and len(items) <= _MAX_CELLS:
        return f"cell({', '.join(items)})"
    if length and not pages and 1 in (rows, columns):
        shape = f"[1,{length}]" if rows == 1 else f"[{length}]"
    item = items[0] if items else "float"
    return f"{item}{shape}" if value.dtype.names and items else f"cell({item}){shape}"


def for_python(spec: Spec | None, value: Any) -> Any:
    """The value as a port with this spec would get it."""
    is_list = isinstance(value, np.ndarray) and value.dtype.hasobject
    match spec:
        case Numbers(kind, shape) if isinstance(value, np.ndarray) and value.dtype.kind in "biufc":
            array = _as_type(value - 1 if kind == "index" else value, spec.dtype)
            if not shape and array.size == 1:
                is_python = kind in ("float", "int", "index", "bool", "complex")
                return array.item() if is_python else array.flat[0]
            is_flat = (len(shape) <= 1 or is_row(shape)) and array.size in array.shape
            return array.ravel() if is_flat else array
        case Text() if isinstance(value, np.ndarray) and value.dtype.kind == "S":
            return [decode_text(row.tobytes()) for row in value]
        case Struct(fields) if isinstance(value, dict) and fields.keys() == value.keys():
            return {name: for_python(fields[name], inner) for name, inner in value.items()}
        case Cells(items) if is_list and value.size == len(items):
            return list(map(for_python, items, items_of(value)))
        case Repeated(item, shape) if is_list:
            elements = [for_python(item, inner) for inner in items_of(value)]
            is_flat = len(shape) == 1 or is_row(shape)
            return elements if is_flat else object_array(elements).reshape(value.shape)
        case OneOf(values) if is_plain(value) and value.size == 1:
            return next((one for one in values if np.array_equal(one, value.item())), value.item())
    if isinstance(value, dict):
        return {name: for_python(None, inner) for name, inner in value.items()}
    if (
        is_list
        and value.dtype.names is None
        and value.size in value.shape
        and not isinstance(spec, OneOf)
    ):
        return [for_python(None, item) for item in value.flat]
    if is_plain(value) and value.size in value.shape:
        return value.item() if value.size == 1 else value.ravel()
    return value


def _as_type(array: Array, dtype: np.dtype[Any]) -> Array:
    """The array as it is, if the type cannot hold its numbers."""
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        converted = array.astype(dtype)
    return converted if np.array_equal(converted, array, equal_nan=True) else array


def items_of(array: Array) -> list[Any]:
    if array.dtype.names is None:
        return list(array.flat)
    return [{name: record[name] for name in array.dtype.names} for record in array.flat]
