"""Rank cases by how plain they are, and propose plainer variants of one."""

import numpy as np

from pyport.parity.generate.batch import Batch
from pyport.parity.generate.patterns import repair
from pyport.parity.generate.ranges import fitting, holding
from pyport.parity.generate.walk import arrays_of, free_names, map_numbers
from pyport.parity.spec.arguments import Numbers, Text
from pyport.parity.values import Array, leaves_of

_MOST_SINGLE_EDITS = 48


def complexity(batch: Batch) -> Array:
    """A score for each case: lower is easier to read."""
    scores = np.zeros(len(batch))

    def score(stack: Array, cases: Array, spec: Numbers | None) -> Array:
        rows = stack.reshape(len(stack), -1)
        for part in (rows.real, rows.imag) if stack.dtype.kind == "c" else (rows,):
            values = np.nan_to_num(part.astype(np.float64), nan=0.5, posinf=0.5, neginf=-0.5)
            decimals = sum(np.round(values, places) != values for places in (0, 1, 2, 3, 6, 12))
            scores[cases] += (1 + 4 * decimals + np.log2(1 + abs(values)) + (values < 0)).sum(
                axis=1
            )
        return stack

    with np.errstate(all="ignore"):
        map_numbers(batch, score)
    for column in batch.columns.values():
        if isinstance(column, list):
            scores += [_text_score(value) for value in column]
    return scores


def _text_score(value: object) -> float:
    letters = "".join(leaf for leaf in leaves_of(value) if isinstance(leaf, str))
    return sum(2 + (letter != "a") / 2 + (not letter.isascii()) for letter in letters)


def simpler_variants(case: Batch, name: str) -> Batch:
    """Edits of one argument of a one-case batch. Each stays inside the specs."""
    spec = case.specs[name]
    if name not in free_names(case):
        return case.take([])
    if isinstance(spec, Text) and spec.rows is None:
        return _shorter_texts(case, name, spec)
    return _plainer_numbers(case, name)


def _shorter_texts(case: Batch, name: str, spec: Text) -> Batch:
    text: str = case.columns[name][0]
    plain = (spec.alphabet or "a")[0]
    spots = range(min(len(text), _MOST_SINGLE_EDITS))
    edits = [text[:i] + plain + text[i + 1 :] for i in spots]
    if isinstance(spec.shortest, int):
        cuts = [text[: len(text) // 2], text[len(text) // 2 :]]
        cuts += [text[:i] + text[i + 1 :] for i in spots]
        edits += [cut for cut in cuts if len(cut) >= spec.shortest]
    return case.take([0] * len(edits)).with_column(name, edits)


def _plainer_numbers(case: Batch, name: str) -> Batch:
    """Each way of simplifying, tried on all of an argument's numbers and on each alone."""
    total = sum(array.size for spec, array in arrays_of(case, [name]) if spec)
    if not total:
        return case.take([])
    targets = [-1, *range(total if 1 < total <= _MOST_SINGLE_EDITS else 0)]
    ways = len(_plainer(np.zeros(1)))
    target, way = np.repeat(targets, ways), np.tile(np.arange(ways), len(targets))
    seen = np.zeros(len(target), dtype=np.int64)

    def edit(stack: Array, cases: Array, spec: Numbers | None) -> Array:
        if spec is None or case.sizes is None or not stack.size:
            return stack
        rows = stack.reshape(len(stack), -1)
        aimed = target[cases, np.newaxis]
        chosen = (aimed < 0) | (seen[cases, np.newaxis] + np.arange(rows.shape[1]) == aimed)
        seen[cases] += rows.shape[1]
        edited = np.where(chosen, _plainer(rows[0])[way[cases]], rows)
        spec = holding(spec, case.sizes, stack)
        edited = repair(spec, case.sizes, edited.reshape(stack.shape))
        return np.where(fitting(spec, case.sizes, edited), edited.T, stack.T).T

    return map_numbers(case.take([0] * len(target)), edit, [name])


def _plainer(values: Array) -> Array:
    exact = values.dtype.kind in "biu"
    rounded = [values // 2] if exact else [np.round(values, places) for places in (1, 2, 3)]
    rounded += [values % 10] * 3 if exact else [values.real % 1]
    whole = values // 10 if exact else np.round(values)
    ways = [np.full_like(values, 0), np.full_like(values, 1), np.full_like(values, 2), abs(values)]
    # These keep the order and make no ties, so an ordinary input stays one.
    ranks = 1 + np.unique(values.real, return_inverse=True)[1]
    ranked = [ranks, ranks / 10, np.where(values.real < 0, -ranks, ranks)]
    return np.array([*ways, whole, *rounded, *ranked]).astype(values.dtype)
