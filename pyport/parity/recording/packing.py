"""Values as a JSON tree, with the bytes of their arrays laid end to end beside it.

Anything but None, a bool, an int, a float or a str is a list that starts with a tag.
"""

import io
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from pyport.parity.errors import OctaveError
from pyport.parity.recording.contents import RecordingError, Tree
from pyport.parity.values import (
    MAX_ELEMENTS,
    Array,
    EmptyRow,
    Handle,
    Refused,
    is_sparse,
    object_array,
)

_PLAIN = (type(None), bool, int, float, str)
_RAW_KINDS = "biufcS"
_SPARSE_FORMATS = ("csr", "csc", "coo", "bsr", "dia", "dok", "lil")
_ALIGNMENT = 8  # the compressor does much better when it knows where a double begins


class Packer:
    """`constants` are values that the pair itself holds, so that their position is enough."""

    def __init__(self, constants: Sequence[Any] = ()) -> None:
        self.data = bytearray()
        self._constants = {id(value): number for number, value in enumerate(constants)}

    def pack(self, value: Any) -> Tree:
        if type(value) in _PLAIN:
            return value
        if id(value) in self._constants:
            return ["constant", self._constants[id(value)]]
        if type(value) in (list, tuple):
            return [type(value).__name__, *map(self.pack, value)]
        if type(value) is np.ndarray:
            return self._array(value)
        if is_sparse(value):
            entries = value.tocoo()
            parts = entries.data, *(axis.astype(np.int64) for axis in entries.coords)
            return ["sparse", type(value).__name__, list(value.shape), *map(self._array, parts)]
        match value:
            case dict():
                return ["dict", *(self.pack(part) for item in value.items() for part in item)]
            case np.generic():
                return ["scalar", self._array(np.asarray(value))]
            case complex():
                return ["complex", value.real, value.imag]
            case EmptyRow():
                return ["empty row"]
            case Handle():
                return ["handle", value.source]
            case Refused():
                return ["refused", value.what]
            case OctaveError():
                return ["error", value.message, value.identifier, value.file, value.line]
        return self.other(value)

    def other(self, value: Any) -> Tree:
        raise RecordingError(
            f"a value of type {type(value).__name__} cannot be recorded; "
            "use arrays, numbers, text, lists, tuples and dicts"
        )

    def _array(self, array: Array) -> Tree:
        shape = list(array.shape)
        if array.dtype.names is not None:
            return ["records", shape, self.pack({name: array[name] for name in array.dtype.names})]
        if array.dtype.kind in "OU":
            return ["cells", shape, *map(self.pack, array.ravel().tolist())]
        if array.dtype.kind not in _RAW_KINDS:
            return self.other(array.dtype)
        little = array.astype(array.dtype.newbyteorder("<"), copy=False)
        self.data += little.tobytes() + bytes(-little.nbytes % _ALIGNMENT)
        return ["array", shape, little.dtype.str]


class Unpacker:
    """Reads values in the order in which they were packed. A bad tree raises a built-in error."""

    def __init__(
        self, data: bytes, constants: Sequence[Any], handle: Callable[[str], Handle]
    ) -> None:
        self._data, self._constants, self._handle = io.BytesIO(data), constants, handle

    def unpack(self, tree: Tree) -> Any:
        if type(tree) in _PLAIN:
            return tree
        match tree:
            case ["array", shape, str(dtype)]:
                return self._array(shape, np.dtype(dtype))
            case ["constant", int(number)]:
                return self._constants[number]
            case ["list", *items]:
                return self._each(items)
            case ["tuple", *items]:
                return tuple(self._each(items))
            case ["dict", *items]:
                parts = self._each(items)
                return dict(zip(parts[::2], parts[1::2], strict=True))
            case ["cells", shape, *items]:
                return object_array(self._each(items)).reshape(shape)
            case ["records", shape, fields]:
                return _records(shape, self.unpack(fields))
            case ["sparse", str(name), shape, *parts]:
                return _sparse(name, shape, *self._each(parts))
            case ["scalar", array]:
                return self.unpack(array)[()]
            case ["complex", real, imaginary]:
                return complex(real, imaginary)
            case ["empty row"]:
                return EmptyRow()
            case ["handle", str(source)]:
                return self._handle(source)
            case ["refused", str(what)]:
                return Refused(what)
            case ["error", str(message), str(identifier), str(file), int(line)]:
                return OctaveError(message, identifier, file, line)
        raise ValueError("an unknown kind of value")

    def _each(self, trees: list[Tree]) -> list[Any]:
        return [self.unpack(tree) for tree in trees]

    def _array(self, shape: list[int], dtype: np.dtype[Any]) -> Array:
        if dtype.kind not in _RAW_KINDS or min(shape, default=0) < 0:
            raise ValueError("an unknown kind of array")
        size = math.prod(shape) * dtype.itemsize
        raw = self._data.read(size + -size % _ALIGNMENT)
        flat = np.frombuffer(raw, dtype, math.prod(shape))
        return flat.astype(dtype.newbyteorder("=")).reshape(shape)


def _records(shape: list[int], fields: dict[str, Array]) -> Array:
    if math.prod(shape) > MAX_ELEMENTS or any(list(f.shape) != shape for f in fields.values()):
        raise ValueError("a struct array's fields do not fill it")
    records = np.empty(shape, dtype=[(name, values.dtype) for name, values in fields.items()])
    for name, values in fields.items():
        records[name] = values
    return records


def _sparse(name: str, shape: list[int], entries: Array, *positions: Array) -> Any:
    import scipy.sparse

    layout, _, kind = name.partition("_")
    if layout not in _SPARSE_FORMATS or kind not in ("array", "matrix"):
        raise ValueError("an unknown kind of sparse matrix")
    if shape[0 if layout != "csc" else -1] > MAX_ELEMENTS:
        raise ValueError("a sparse matrix is too large")
    coordinates = getattr(scipy.sparse, f"coo_{kind}")((entries, positions), shape=tuple(shape))
    return coordinates.asformat(layout)
