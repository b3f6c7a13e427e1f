"""Put cases in an order of which every beginning is as varied as its bytes allow."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np

from pyport.parity.generate.batch import Batch
from pyport.parity.generate.walk import map_numbers
from pyport.parity.judge.tolerance import epsilon, magnitudes
from pyport.parity.spec.arguments import Numbers, OneOf
from pyport.parity.values import Array, Column, Results

_LARGEST_SVD = 100_000
_IRREGULAR = 4  # the grain of numbers that lie on no short binary or decimal grid


@dataclass
class Candidates:
    """One batch's cases. A trait is a value for each case, such as the grain of an argument."""

    batch: Batch
    results: Results
    traits: dict[Hashable, list[Any]] = field(default_factory=dict)
    input_bytes: Array = field(init=False)  # estimates, after compression
    output_bytes: Array = field(init=False)
    is_generic: Array = field(init=False)  # no argument is round, constant or full of ties

    def __post_init__(self) -> None:
        self.input_bytes, self.output_bytes = np.zeros((2, len(self.batch)))
        self.is_generic = np.ones(len(self.batch), dtype=bool)


def describe(batch: Batch, results: Results, jumps: Array) -> Candidates:
    found = Candidates(batch, results)
    count, sizes = len(batch), dict(batch.sizes or {})
    shape = [tuple(sizes.values())] * count
    errors = [getattr(results.errors.get(index), "identifier", None) for index in range(count)]
    found.traits = {"shape": shape, "error": errors}
    found.traits |= {("size", name): [size] * count for name, size in sizes.items()}
    for name, column in batch.columns.items():
        if isinstance(spec := batch.specs[name], OneOf):
            choices = [id(value) for value in spec.values]
            found.traits["choice", name] = [choices.index(id(value)) for value in column]
        else:
            found.input_bytes += _note(found, name, column)
    grains = [values for key, values in found.traits.items() if key[-1] == "grain"]  # type: ignore[index]
    for number, column in enumerate(results.outputs):
        found.output_bytes += _note(found, number, column)
    # Jumps are where ports differ most often and most rarely, so they count several times over.
    companions: list[list[Any]] = [[0] * count, shape, *grains]
    for label, values in enumerate(companions):
        found.traits["jump", label] = [v if j else None for j, v in zip(jumps, values, strict=True)]
    return found


def varied_order(
    batches: Sequence[Candidates], thrift: Array, mute: Array, most_mute: int
) -> Iterator[int]:
    """Yield the cases' numbers, counted through all batches, rarest traits times `thrift` first.

    Those with no thrift never come. Of those that `mute` marks, only the first `most_mute` do.
    """
    traits, thrift = _trait_numbers(batches), thrift.copy()
    seen = np.zeros(traits.max() + 1)
    # Cheap cases are plain ones, so the first place goes to one that is not.
    generic = np.concatenate([found.is_generic for found in batches]) & (thrift > 0)
    chosen = int(np.argmax(thrift * generic if generic.any() else thrift))
    while thrift[chosen]:
        yield chosen
        seen[traits[chosen]] += 1
        thrift[chosen] = 0
        most_mute -= mute[chosen]
        if most_mute == 0:
            thrift[mute] = 0
        chosen = int(np.argmax((1 / (1 + seen) ** 2)[traits].sum(axis=1) * thrift))


def _trait_numbers(batches: Sequence[Candidates]) -> Array:
    """One row a case, with a number for each of its traits' values."""
    keys = list(dict.fromkeys(key for found in batches for key in found.traits))
    numbers: dict[Hashable, int] = {}
    columns = [
        [
            numbers.setdefault((key, value), len(numbers))
            for found in batches
            for value in found.traits.get(key) or [None] * len(found.batch)
        ]
        for key in keys
    ]
    return np.array(columns).T.copy()


def _note(found: Candidates, label: str | int, column: Column) -> Array:
    """Note the traits of an argument, by name, or of an output, by number. Return its bytes."""
    count = len(found.batch)
    size = np.zeros(count)
    traits: dict[str, Array] = {}

    def visit(stack: Array, cases: Array, spec: Numbers | None) -> Array:
        if stack.size:
            own, cost, generic = _number_traits(stack)
            size[cases] += cost
            found.is_generic[cases] &= generic | isinstance(label, int)
            for name, values in own.items():  # of a struct or cell, the part that scores highest
                known = traits.setdefault(name, np.full(count, -np.inf))
                known[cases] = np.maximum(known[cases], values)
        return stack

    with np.errstate(all="ignore"):
        map_numbers(Batch({"": None}, {"": column}, found.batch.seeds), visit)
    found.traits |= {(label, name): values.tolist() for name, values in traits.items()}
    if not isinstance(column, list):
        found.traits[label, "form"] = [(column.shape[1:], column.dtype.str)] * count
        return size
    forms = [getattr(v, "shape", len(v) if isinstance(v, list | tuple) else None) for v in column]
    found.traits[label, "form"] = list(zip(map(type, column), forms, strict=True))
    texts = ["".join(_texts(value)) for value in column]
    if any(texts):
        for name, values in enumerate(zip(*map(_text_traits, texts), strict=True)):
            found.traits[label, name] = list(values)
    return size + [2 + 0.7 * len(text) for text in texts]


def _number_traits(stack: Array) -> tuple[dict[str, Array], Array, Array]:
    """For each case of a stack: its traits, its bytes, and whether it is generic."""
    flat = stack.reshape(len(stack), -1)
    parts = np.hstack([flat.real, flat.imag]) if flat.dtype.kind == "c" else flat
    rows = np.sort(parts.astype(np.float64), axis=1)
    length, sizes = rows.shape[1], magnitudes(rows)
    distinct = 1 + (rows[:, 1:] != rows[:, :-1]).sum(axis=1)
    grids = [(np.round(sizes * n) / n == sizes).all(axis=1) for n in (1, 2, 1024, 1000)]
    grain = np.select(grids, range(len(grids)), _IRREGULAR)
    largest = sizes.max(axis=1)
    smallest = sizes.min(axis=1, where=sizes > 0, initial=np.inf)
    ties = np.select([distinct == length, distinct == 1], [0, 2], 1)
    traits = {
        "grain": grain,
        "pattern": 3 * grain + ties,
        "signs": (rows < 0).any(axis=1) + 2 * (rows == 0).any(axis=1) + 4 * (rows > 0).any(axis=1),
        "special": np.isnan(rows).any(axis=1) * (1 + np.isnan(rows).all(axis=1))
        + 3 * np.isposinf(rows).any(axis=1)
        + 6 * np.isneginf(rows).any(axis=1),
        "scale": np.floor(np.log10(largest)).clip(-18, 18),
        "span": np.floor(np.log10(np.fmax(largest / smallest, 1)) / 3).clip(0, 6),
        # Small whole numbers are often options, and the ends of a range are limits.
        "least": np.where(
            (grain == 0) & (length == 1) & (abs(rows[:, 0]) <= 32), rows[:, 0], np.inf
        ),
        "rank": _rank_gap(stack),
    }
    bytes_each = np.array([1, 1, 2, 4, 7.3])[grain]
    cost = distinct * bytes_each + (length - distinct) * (0.2 + np.log2(distinct)) / 5
    generic = (flat.dtype.kind in "biu") | ((grain == _IRREGULAR) & (2 * distinct > length))
    return traits, cost, generic


def _rank_gap(stack: Array) -> Array:
    """How nearly singular each matrix is. The steps are finest where tolerances of rank lie."""
    is_matrix = stack.ndim == 3 and min(stack.shape[1:]) > 1 and stack[0].size <= _LARGEST_SVD
    if not is_matrix or not (eps := epsilon(stack.dtype)):
        return np.zeros(len(stack))
    values = np.linalg.svdvals(
        np.where(np.abs(stack) < np.sqrt(np.finfo(stack.dtype).max), stack, 0)
    )
    ratios = np.nan_to_num(values[:, 1:] / values[:, :1]) / eps
    nearest = ratios[np.arange(len(stack)), np.abs(np.log(ratios / 30)).argmin(axis=1)]
    return np.digitize(nearest, [0.1, 1, 2, 4, 8, 16, 64, 1e3, 1e6, 1e9, 1e12])  # type: ignore[no-any-return]


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _texts(inner)
    elif isinstance(value, np.ndarray) and value.dtype == object:
        yield from _texts(value.tolist())


def _text_traits(text: str) -> tuple[Hashable, ...]:
    marks = [a for a, b in pairwise(text) if a == b and not a.isalnum()]
    return (
        min(len(text), 4 + len(text).bit_length()),
        (text.isascii(), text.lower() == text, text.upper() == text),
        *("a" if end.isalpha() else "0" if end.isdigit() else end for end in (text[:1], text[-1:])),
        "".join(marks[:1]),
        (any(map(str.isdigit, text)), any(map(str.isspace, text)), text.isprintable()),
    )
