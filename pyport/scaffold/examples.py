"""Write captured calls as source. What is too long for a line goes in a side file."""

import io
from typing import Any

import numpy as np

from pyport.parity.render.literals import python_literal
from pyport.parity.values import Array, is_sparse
from pyport.scaffold.text import WIDTH, bracketed, string

_MAX_WRITTEN = 16  # elements of one array, or items of a list of strings


class Examples:
    """The generated test calls the side file's arrays DATA."""

    def __init__(self) -> None:
        self.arrays: dict[str, Array] = {}

    def source(self, value: Any, name: str, indent: int) -> str:
        used = len(name) + len('"": ')  # if it is the value of a field
        if isinstance(value, dict):
            parts = (f"{string(k)}: {self.source(v, k, indent + 4)}" for k, v in value.items())
            return bracketed("{", list(parts), "}", indent, used)
        if isinstance(value, list) and len(value) > _MAX_WRITTEN and _are_texts(value):
            return f"{self._stored(np.array(value), name)}.tolist()"
        if isinstance(value, list):
            return bracketed(
                "[", [self.source(item, name, indent + 4) for item in value], "]", indent, used
            )
        if is_sparse(value):
            packed = value.tocsr()
            arrays = (packed.data, packed.indices, packed.indptr)
            entries = bracketed(
                "(", [self.source(a, name, indent + 8) for a in arrays], ")", indent + 4
            )
            return bracketed("csr_array(", [entries, f"shape={value.shape}"], ")", indent, used)
        if isinstance(value, np.ndarray) and value.dtype == object:
            items = self.source(list(value.flat), name, indent + 4)
            return bracketed(
                "np.fromiter(", [items, "object"], f").reshape{value.shape}", indent, used
            )
        room = WIDTH - indent - used - 1
        if isinstance(value, str):
            fits = len(string(value)) <= room or not _are_texts([value])
            return string(value) if fits else f"str({self._stored(np.array(value), name)})"
        if not isinstance(value, np.ndarray) or value.dtype.hasobject:
            return python_literal(value)
        literal = python_literal(value) if value.size <= _MAX_WRITTEN else None
        return literal if literal and len(literal) <= room else self._stored(value, name)

    def side_file(self) -> bytes:
        buffer = io.BytesIO()
        arrays: dict[str, Any] = self.arrays
        np.savez_compressed(buffer, **arrays)
        return buffer.getvalue()

    def _stored(self, array: Array, name: str) -> str:
        same = (key for key, kept in self.arrays.items() if _identity(kept) == _identity(array))
        key = next(same, f"{name}_{len(self.arrays) + 1}")
        self.arrays[key] = array
        return f"DATA[{string(key)}]"


def _identity(array: Array) -> tuple[object, ...]:
    return array.dtype, array.shape, array.tobytes()


def _are_texts(items: list[Any]) -> bool:
    """NumPy drops a string's trailing NUL."""
    return all(isinstance(item, str) and not item.endswith("\0") for item in items)
