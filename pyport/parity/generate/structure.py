"""Make arrays unit vectors, rotations and the like. One that is so already stays as it is."""

import numpy as np

from pyport.parity.spec.arguments import Numbers
from pyport.parity.spec.sizes import Sizes
from pyport.parity.spec.structure import NORMALISED, ORTHONORMAL, blocks_of
from pyport.parity.values import Array

_SLACK = 32  # eps: more than a nudge and the rounding of a projection together


def impose(spec: Numbers, sizes: Sizes, stack: Array) -> None:
    """Move each case of a stack to the nearest array with the spec's structure, in place."""
    for place, block in blocks_of(spec, stack.shape[1:], sizes):
        part = _pages(stack[:, *place])
        if block.values:
            part[...] = np.reshape(block.values, part.shape[-2:] if len(block.values) > 1 else ())
        elif block.trait in ORTHONORMAL:
            _orthonormalise(part, is_rotation=block.trait == "rotation")
        elif block.trait in NORMALISED:
            _normalise(part.mT if block.trait == "unit rows" else part, block.trait != "unit sum")
        elif block.trait == "skew":
            part[...] = np.triu(part, 1) - np.triu(part, 1).mT
        else:
            part[..., np.eye(part.shape[-1], dtype=bool) ^ (block.trait == "diagonal")] = 0


def draw_rotations(
    spec: Numbers, sizes: Sizes, stack: Array, rng: np.random.Generator, *, generic: bool
) -> None:
    """Fill the orthogonal blocks, to which no range applies, with matrices for `impose`."""
    for place, block in blocks_of(spec, stack.shape[1:], sizes):
        part = _pages(stack[:, *place])
        if block.trait in ORTHONORMAL and part.size:
            any_, eye = rng.standard_normal(part.shape), np.eye(part.shape[-1])
            axis = any_[..., :1] / np.linalg.norm(any_[..., :1], axis=-2, keepdims=True)
            kinds = [
                eye[any_[..., 0].argsort()] * np.sign(any_[..., -1:]),  # right angles
                2 * axis * axis.mT - eye,  # half turns
                eye * np.sign(any_),
                eye,
                eye + any_ * 10 ** rng.uniform(-10, -2, (*part.shape[:-2], 1, 1)),
            ]
            drawn = rng.integers(2 * len(kinds), size=(*part.shape[:-2], 1, 1))
            chosen = [(drawn == kind) & (not generic) for kind in range(len(kinds))]
            part[...] = np.select(chosen, kinds, any_)


def _pages(stack: Array) -> Array:
    """A view whose last two axes are rows and columns. A vector is one column."""
    return stack[..., np.newaxis] if stack.ndim == 2 else np.moveaxis(stack, (1, 2), (-2, -1))


def _orthonormalise(matrices: Array, *, is_rotation: bool) -> None:
    gaps = np.abs(matrices.mT @ matrices - np.eye(matrices.shape[-1]))
    is_off = ~(gaps <= _SLACK * np.finfo(matrices.dtype).eps).all(axis=(-2, -1))
    is_off |= is_rotation & (np.linalg.det(matrices) < 0)
    left, _, right = np.linalg.svd(np.nan_to_num(matrices[is_off], posinf=1, neginf=-1))
    if is_rotation:
        left[..., -1:] *= np.sign(np.linalg.det(left @ right))[..., np.newaxis, np.newaxis]
    matrices[is_off] = left @ right + 0.0


def _normalise(columns: Array, is_length: bool) -> None:
    """A column of zeros has no direction, so it is given the first."""
    if not is_length:
        np.abs(columns, out=columns)
    columns[..., :1, :] += ~columns.any(axis=-2, keepdims=True)
    largest = np.abs(columns).max(axis=-2, keepdims=True)  # so that no square underflows
    sizes = largest * np.linalg.norm(columns / largest, 1 + is_length, axis=-2, keepdims=True)
    columns /= np.where(abs(sizes - 1) > _SLACK * np.finfo(columns.dtype).eps, sizes, 1)
