"""The properties that all the observed values of an argument share, as modifiers."""

import itertools
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from pyport.parity.values import Array

_CLOSE = 1e-3  # examples are often written with four decimals
_SPREAD = 4  # how far a range reaches beyond the numbers that were seen
_LIMITS = (1, 90, 100, 180, 360)  # of shares and angles, which a range does not pass unasked
_MOST_FIXED_LINES = 6
_ENOUGH_CALLS, _ENOUGH_NUMBERS = 3, 12  # fewer are often sorted or whole for the writer's ease


class Structure(NamedTuple):
    words: str = ""
    is_square: bool = False
    fixed_axes: tuple[int, ...] = ()  # whose lengths belong to it, as 3 does to a rotation
    ranged: Callable[[Array], Array] = np.ravel  # the numbers of a value that have a range


def structure_of(values: Sequence[Array]) -> Structure:
    """The values are real, and all of one rank and orientation."""
    values = [value.astype(float) for value in values]
    is_telling = values[0].size > 1 and values[0].ndim < 4
    if not is_telling or not all(np.abs(value).max() < 1e100 for value in values):  # nor NaN
        return Structure()
    if values[0].ndim == 2 and 1 in values[0].shape:
        return _of_vectors([value.ravel() for value in values])
    pages = [page for value in values for page in np.moveaxis(np.atleast_3d(value), 2, 0)]
    if all(page.shape[0] == page.shape[1] for page in pages) and (
        found := _of_squares(pages, is_stack=values[0].ndim > 2)
    ):
        return found
    return _of_matrices(pages, len(values))


def _close(one: ArrayLike, other: ArrayLike) -> bool:
    return bool(np.allclose(one, other, rtol=0, atol=_CLOSE))


def _none(value: Array) -> Array:
    return np.empty(0)


def _of_vectors(vectors: list[Array]) -> Structure:
    is_binary = _is_binary(vectors)
    if all(_close(np.linalg.norm(v), 1) for v in vectors) and (
        not is_binary or len(vectors[0]) < 5
    ):
        return Structure("unit length", ranged=_none)
    if all(_close(v.sum(), 1) and v.min() >= 0 for v in vectors) and not is_binary:
        return Structure("unit sum", ranged=_none)
    is_enough = sum(len(v) for v in vectors if len(v) > 3) >= _ENOUGH_NUMBERS
    if is_enough and all((np.diff(v) > 0).all() for v in vectors):
        return Structure("sorted distinct")
    return Structure()


def _is_orthogonal(matrix: Array) -> bool:
    return _close(matrix.T @ matrix, np.eye(len(matrix)))


def _is_rotation(matrix: Array) -> bool:
    return len(matrix) in (2, 3) and _is_orthogonal(matrix) and np.linalg.det(matrix) > 0


def _mirrors(matrix: Array, sign: int) -> bool:
    return bool(np.abs(matrix - sign * matrix.T).max() <= 1e-9 * np.abs(matrix).max())


def _of_squares(pages: list[Array], *, is_stack: bool) -> Structure | None:
    def every(test: Callable[[Array], object]) -> bool:
        return all(map(test, pages))

    size, both = len(pages[0]), (0, 1)
    last, is_alike = np.eye(size)[-1], every(lambda page: len(page) == size)
    if every(lambda page: not page.any() or _close(page, np.eye(len(page)))):
        return Structure()  # zeros and the identity have nearly every property
    if is_alike and every(_is_rotation):
        return Structure("rotation", True, both, _none)
    if is_alike and size in (3, 4) and every(lambda page: _close(page[-1], last)):
        if every(lambda page: _is_rotation(page[:-1, :-1])):
            return Structure(
                "rigid motion", True, both, lambda x: np.append(x[:-1, -1], -x[:-1, -1])
            )
        if not every(lambda page: _mirrors(page, 1)):
            row = ",".join(f"{number:g}" for number in last)
            return Structure(f"with ({size},:) = [{row}]", True, both, lambda x: x[:-1].ravel())
    if every(lambda page: _mirrors(page, -1)):
        return Structure("skew", True, both if is_alike and size <= 3 else ())
    is_twist = is_alike and size in (3, 4) and every(lambda page: _mirrors(page[:-1, :-1], -1))
    if is_twist and every(lambda page: not page[-1].any()):
        return Structure(f"with (1:{size - 1},1:{size - 1}) skew with ({size},:) = 0", True, both)
    if every(lambda page: np.count_nonzero(page) == np.count_nonzero(page.diagonal())):
        return Structure("diagonal", True, ranged=lambda value: value.diagonal().ravel())
    if every(_is_orthogonal) and not _is_binary(pages):
        return Structure("orthogonal", True, ranged=_none)
    is_symmetric = not is_stack and every(lambda page: _mirrors(page, 1))
    if is_symmetric and every(lambda page: np.linalg.eigvalsh(page)[0] > 0):
        return Structure("positive definite", True, ranged=_none)
    is_hollow = every(lambda page: len(page) > 2 and not page.diagonal().any())
    words = ["symmetric"] * is_symmetric + ["zero diagonal"] * is_hollow
    gaps = [np.mean(page[~np.eye(len(page), dtype=bool)] == 0) for page in pages]
    words += ["with zeros"] * bool(words and min(gaps) > 0.2 and not _is_binary(pages))
    return Structure(" ".join(words), True) if words else None


def _of_matrices(pages: list[Array], calls: int) -> Structure:
    if not _is_binary(pages):
        for words, axis in (("unit length", 0), ("unit rows", 1)):
            if all(_close(np.linalg.norm(page, axis=axis), 1) for page in pages):
                return Structure(words, ranged=_none)
    if all(np.ptp(page) == 0 for page in pages):
        return Structure()
    if all(len(page) > 2 and (page[:, 0] == 1).all() for page in pages):
        return Structure("with ones", ranged=lambda value: value[:, 1:].ravel())
    for axis in (0, 1):
        lines = [np.moveaxis(page, axis, 0) for page in pages]
        is_short = len({*map(len, lines)}) == 1 and len(lines[0]) <= _MOST_FIXED_LINES
        for place in range(len(lines[0]) * is_short):
            numbers = np.concatenate([line[place] for line in lines])
            # One call is enough for the ones of homogeneous coordinates.
            is_told = place == len(lines[0]) - 1 and numbers[0] == 1 and len(numbers) > 2
            if (is_told or calls >= _ENOUGH_CALLS) and {*numbers} in ({0}, {1}):
                where = f":,{place + 1}" if axis else f"{place + 1},:"
                return Structure(f"with ({where}) = {numbers[0] + 0:g}", fixed_axes=(axis,))
    return Structure()


def _is_binary(values: Sequence[Array]) -> bool:
    found = [{*np.unique(value)} for value in values]
    return {0, 1} in found and set().union(*found) == {0, 1}


def grain_of(values: Sequence[Array]) -> str:
    """ "binary" or "whole", where an array's numbers are too many or too alike to be so by ease."""
    numbers = np.concatenate([value.ravel() for value in values])
    if _is_binary(values) and max(value.size for value in values) > 4:
        return "binary"
    repeats = 2 < len(np.unique(numbers)) <= numbers.size / 2 and numbers.size >= _ENOUGH_NUMBERS
    is_labels = repeats and 1 in values[0].shape[:2] and numbers.min() >= 0
    return "whole" if is_labels and (numbers == np.round(numbers)).all() else ""


def usual_numbers(values: Sequence[Array]) -> Array:
    """The finite ones, but for those of the few calls that test an extreme."""
    finite = [value[np.isfinite(value)] for value in values]
    sizes = np.array([np.abs(value).max(initial=0) for value in finite])
    usual = np.quantile(sizes[sizes > 0], 0.75, method="higher") if sizes.any() else 0
    return np.concatenate(list(itertools.compress(finite, sizes / 100 <= usual)))


def range_around(numbers: Array, *, is_whole: bool = False) -> tuple[float, float]:
    """Round ends some way beyond these numbers. If they have one sign, so has the range."""
    if numbers.max() <= 0 and numbers.any():
        low, high = range_around(-numbers, is_whole=is_whole)
        return -high, 0.0 - low
    least, largest = float(numbers.min()), float(np.abs(numbers).max())
    if not 1e-250 < largest < 1e250:
        return -1, 1
    high = min([_round(largest * _SPREAD, up=True), *(x for x in _LIMITS if largest < x)])
    low = _round(least / _SPREAD, up=False) if least > 1e-6 * largest else -high * (least < 0)
    return (math.ceil(low), min(math.ceil(high), 2**53)) if is_whole else (low + 0.0, high)


def range_within(numbers: Array) -> tuple[float, float]:
    """No wider than these numbers, unless they are all the same."""
    room = 0 if np.ptp(numbers) else 0.05 * abs(numbers[0])
    return float(f"{numbers.min() - room:.4g}"), float(f"{numbers.max() + room:.4g}")


def _round(number: float, *, up: bool) -> float:
    """The next of 1, 2, 5, 10, 20 and so on."""
    steps = [float(f"{digit}e{math.floor(math.log10(number))}") for digit in (0.5, 1, 2, 5, 10, 20)]
    return min(x for x in steps if x >= number) if up else max(x for x in steps if x <= number)
