"""What modifiers say of the elements of an array: which are fixed, and which follow from others.

A modifier of a matrix holds for each page of a stack.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pyport.parity.spec.arguments import Block, Numbers, python_shape
from pyport.parity.spec.sizes import NoSuchValues, Sizes, evaluate_shape
from pyport.parity.values import Array

ORTHONORMAL = frozenset(["orthogonal", "rotation"])
NORMALISED = frozenset(["unit length", "unit rows", "unit sum"])
HOLLOW = frozenset(["skew", "zero diagonal"])
STRUCTURES = ORTHONORMAL | NORMALISED | HOLLOW | {"diagonal", "rigid motion"}

Place = tuple[slice, ...]  # subscripts, counted from 0


def is_structured(spec: Numbers) -> bool:
    return bool(spec.blocks or spec.traits & STRUCTURES)


def blocks_of(spec: Numbers, shape: tuple[int, ...], sizes: Sizes) -> Iterator[tuple[Place, Block]]:
    """Each structure of an array of this shape, and where it lies."""
    if 0 in shape:
        return
    for trait in spec.traits & STRUCTURES:
        if trait == "rigid motion":
            yield (slice(-1), slice(-1)), Block((), "rotation")
            yield (slice(-1, None), slice(None)), Block((), values=(*[0] * (shape[1] - 1), 1))
        else:
            yield (), Block((), trait)
    for block in spec.blocks:
        place = []
        for ends, length in zip(block.subscripts, shape, strict=False):
            first, last = evaluate_shape(ends, sizes) if ends else (1, length)
            if not 1 <= first <= last <= length:
                raise NoSuchValues(f"the block {first}:{last} lies outside a length of {length}")
            place.append(slice(first - 1, last))
        lengths = [part.stop - part.start for part in place]
        if len(block.values) > 1 and len(block.values) != np.prod(lengths):
            raise NoSuchValues(f"{len(block.values)} numbers do not fill a block of {lengths}")
        if block.trait and block.trait not in NORMALISED and len(set(lengths)) > 1:
            raise NoSuchValues(f"a block of {lengths} is not square, so not {block.trait}")
        yield tuple(place), block


def ranged_elements(spec: Numbers, shape: tuple[int, ...], sizes: Sizes) -> Array:
    """A mask of those to which the range applies."""
    mask = np.ones(shape, bool)
    for place, block in blocks_of(spec, shape, sizes):
        part = mask[place]
        if block.trait in HOLLOW | {"diagonal"}:
            part[np.eye(len(part), dtype=bool) ^ (block.trait == "diagonal")] = False
        else:
            part[...] = False
    return mask


def element_bounds(spec: Numbers, shape: tuple[int, ...], sizes: Sizes) -> tuple[Array, Array]:
    """The range of each element. Those that a structure sets have none."""
    (low, high), mask = spec.bounds(sizes), ranged_elements(spec, shape, sizes)
    return np.where(mask, low, -np.inf), np.where(mask, high, np.inf)


def free_elements(spec: Numbers, sizes: Sizes) -> Array:
    """A mask of those that chance decides, with one of any two that mirror each other."""
    shape = python_shape(spec.shape, sizes)
    blocks = tuple(block for block in spec.blocks if block.trait not in NORMALISED)
    loose = replace(spec, traits=spec.traits - NORMALISED, blocks=blocks)
    mask = ranged_elements(loose, shape, sizes)
    mirrored = [place for place, block in blocks_of(spec, shape, sizes) if block.trait == "skew"]
    for place in mirrored + [()] * ("symmetric" in spec.traits):
        mask[place][np.tril_indices(len(mask[place]), -1)] = False
    return mask
