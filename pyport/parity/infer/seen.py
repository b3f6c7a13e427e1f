"""The forms of an argument, given the values that real calls pass for it."""

import itertools
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from pyport.mfile import nodes as n
from pyport.parity.infer.clues import Clue
from pyport.parity.infer.evidence import Evidence
from pyport.parity.infer.forms import COLUMN, MATRIX, ROW, SCALAR, Form, assemble
from pyport.parity.infer.probe import NeedsSpec, Sizes
from pyport.parity.infer.properties import (
    Structure,
    grain_of,
    range_around,
    structure_of,
    usual_numbers,
)
from pyport.parity.infer.values import canonical, describe, is_numbers, items_of, kind_of, type_name
from pyport.parity.values import Array

_MOST_TEXTS = 100
_LARGE = 20  # else numbers near 1, which are the usual draw, are like those seen
_USUAL_TEXT, _LONGEST_TEXT = 12, 200


@dataclass
class Seen:
    """An argument, or a field or cell of one. The first value is of the call to start from."""

    name: str
    values: list[Any]
    forms: list[Form] = field(default_factory=list)  # the likeliest first
    structure: Structure = Structure()  # noqa: RUF009 - a tuple
    numbers: Array = field(default_factory=lambda: np.empty(0))  # those that have a range

    def sizes(self, form: Form) -> Sizes:
        """Those of the first value."""
        return {slot: size for slot, (_, size) in self._axes(form, self.values[0]).items()}

    def largest(self, form: Form) -> Sizes:
        every = [self._axes(form, value) for value in self.values]
        return {slot: max(axes[slot][1] for axes in every) for slot in every[0]}

    def held(self, form: Form) -> list[str]:
        fixed = self.structure.fixed_axes
        return [
            slot for slot, (axis, _) in self._axes(form, self.values[0]).items() if axis in fixed
        ]

    def _axes(self, form: Form, value: Any) -> dict[str, tuple[int, int]]:
        slots = form.slots(self.name)
        parts = form.shape.strip("[]").split(",")
        axes = {slots[int(p[1])]: (k, value.shape[k]) for k, p in enumerate(parts) if p[:1] == "{"}
        return axes | ({slots[-1]: (-1, max(int(value.max()), 1))} if form.has_top else {})


def leaves(name: str, values: Sequence[Any]) -> Iterator[Seen]:
    """Take structs apart, and rows of cells whose items are unlike."""
    first = values[0]
    if isinstance(first, dict) and first:
        for key in first:
            yield from leaves(f"{name}.{key}", [value[key] for value in values])
    elif isinstance(kind := kind_of(first), tuple) and kind[0] == "cells":
        for place in range(first.size):
            yield from leaves(f"{name}.{place + 1}", [value.flat[place] for value in values])
    else:
        yield Seen(name, list({canonical(value): value for value in values}.values()))


def with_forms(seen: Seen, evidence: Evidence, place: int, lengths: set[int]) -> Seen:
    """`lengths` are those of all the arrays in the call."""
    first, name = seen.values[0], seen.name
    try:
        guess = dict(evidence.options(name, place)).get(name, [Form()])[0]
    except NeedsSpec:
        guess = Form()
    clues = evidence.clues(name, place)
    if isinstance(first, str):
        seen.forms = [_of_texts(seen, evidence, guess, Clue.FILE in clues)]
    elif isinstance(kind := kind_of(first), tuple) and kind[0] == "list":
        items = [item for value in seen.values for item in items_of(value)]
        inner = [
            with_forms(leaf, evidence, place, set())
            for leaf in leaves(f"{name.replace('.', '_')}_item", items)
        ]
        [item] = assemble({leaf.name: _as_seen(leaf) for leaf in inner}).values()
        seen.forms = [Form(item if first.dtype.names else f"cell({item})", _shape(first))]
    elif not is_numbers(first):
        seen.forms = [Form(fixed=describe(first, f"n_{name.replace('.', '_')}"))]
    elif first.dtype.kind != "f":
        shared = structure_of(seen.values) if first.dtype.kind == "b" else Structure()
        is_kept = shared.is_square and {*shared.words.split()} <= {"symmetric", "zero", "diagonal"}
        seen.structure = shared if is_kept else Structure()
        shape = _shape(first, seen.structure.is_square)
        seen.forms = [Form(type_name(first), shape, seen.structure.words)]
    else:
        seen.forms = list(_of_floats(seen, guess, clues, lengths, evidence))
    return seen


def _as_seen(leaf: Seen) -> str:
    form = leaf.forms[0]
    sizes = leaf.sizes(form)
    return form.text([str(sizes[slot]) for slot in form.slots(leaf.name)])


def _shape(value: Array, is_square: bool = False) -> str:
    if value.ndim == 2 and 1 in value.shape:
        return [[MATRIX, COLUMN], [ROW, SCALAR]][len(value) == 1][int(value.shape[1]) == 1]
    axes = [0, *range(value.ndim - 1)] if is_square else range(value.ndim)
    return f"[{','.join(f'{{{axis}}}' for axis in axes)}]"


def _of_texts(seen: Seen, evidence: Evidence, guess: Form, is_file: bool) -> Form:
    """A text that the code spells too is an option, and so are those that it lists beside it."""
    known = {text.lower() for text in seen.values}
    lists = [labels for labels in _lists_of_texts(evidence) if known & {*map(str.lower, labels)}]
    options = [
        *itertools.chain(*lists),
        *re.findall(r'"([^"]*)"', guess.fixed * guess.fixed.startswith("oneof(")),
    ]
    if options or is_file or known <= {*map(str.lower, evidence.program.strings)}:
        return one_of_texts([*seen.values, *options])
    longest = max(map(len, seen.values))
    length = f"[1..{min(2 * longest, _LONGEST_TEXT)}]" * (longest > _USUAL_TEXT)
    return Form(fixed=evidence.text_spec("".join(seen.values)).replace("str", f"str{length}", 1))


def _lists_of_texts(evidence: Evidence) -> Iterator[list[str]]:
    """The cases of each `switch`, and each cell that is written out."""
    for node in (node for function in evidence.functions.values() for node in function.nodes):
        if isinstance(node, n.Switch | n.Cell):
            tests = [one.test for one in node.clauses] if isinstance(node, n.Switch) else [node]
            rows = (row for t in tests for row in (t.rows if isinstance(t, n.Cell) else [[t]]))
            yield [item.value for row in rows for item in row if isinstance(item, n.String)]


def one_of_texts(texts: Sequence[str]) -> Form:
    quoted = list(dict.fromkeys(json.dumps(text, ensure_ascii=False) for text in texts))
    return Form(fixed=f"oneof({', '.join(quoted[:_MOST_TEXTS])})")


def _of_floats(
    seen: Seen, guess: Form, clues: set[Clue], lengths: set[int], evidence: Evidence
) -> Iterator[Form]:
    first, every = seen.values[0], np.concatenate([value.ravel() for value in seen.values])
    is_whole = first.dtype == float and bool(np.isfinite(every).all() and not (every % 1).any())
    is_scalar = first.size == 1
    listed = re.findall(r"(?<=[( ])-?\d+(?=[,)])", guess.fixed)  # the cases of a `switch`
    if is_scalar and is_whole and listed:
        listed += [f"{number:.0f}" for number in every]
        yield Form(fixed=f"oneof({', '.join(dict.fromkeys(listed))})")
        return
    if is_whole and guess.type in ("index", "position") and every.min() >= 1 and 1 in first.shape:
        yield Form(guess.type, _shape(first))
        return
    if guess.type == "bool" and {*every} <= {0, 1}:
        yield Form("bool", _shape(first))
        return
    seen.structure = structure = structure_of(seen.values)
    if not structure.words and Clue.SORTED in clues and (np.diff(first.ravel()) > 0).all():
        seen.structure = structure = Structure("sorted distinct" * (not is_scalar))
    seen.numbers = numbers = usual_numbers([structure.ranged(value) for value in seen.values])
    shape = _shape(first, structure.is_square)
    gaps = ["with nan"] * bool(np.isnan(every).any()) + ["with inf"] * bool(np.isinf(every).any())

    def form(kind: str, *words: str, is_whole: bool = False) -> Form:
        span = [span_text(range_around(numbers, is_whole=is_whole))] if numbers.size else []
        is_large = np.abs(numbers).max(initial=0) > _LARGE and "distinct" not in structure.words
        span += ["scaled"] * bool(is_large and not is_whole)
        words = (*span * ("binary" not in words), *words, structure.words, *gaps)
        return Form(kind, shape, " ".join(filter(None, words)))

    floats = form(type_name(first))
    if not is_whole or not numbers.size or (structure.fixed_axes or "distinct" in structure.words):
        yield floats
    elif is_scalar:
        is_size = bool(clues & {Clue.COUNT, Clue.FROM_END}) or int(first.item()) in lengths
        whole = Form("count") if is_size and every.min() >= 1 else form("int", is_whole=True)
        is_meant = guess.type in ("count", "int") or evidence.is_told_apart(seen.name)
        yield from [whole] if is_meant else [floats, replace(whole, cost=1)]
    else:
        grain = grain_of(seen.values) or "binary" * (Clue.BINARY in clues and {*every} <= {0, 1})
        kind = "int" if 1 in first.shape[:2] else "float"  # a port counts on labels being ints
        words = "binary" if grain == "binary" else "whole" * (kind == "float")
        whole = form(kind, words, is_whole=True)
        if grain:
            yield whole
            return
        yield from (floats, replace(whole, cost=2))
        if every.min() >= 1 and not structure.words:
            yield Form("position", shape, cost=2.5)


def span_text(ends: tuple[float, float]) -> str:
    short = (f"{end:g}" if float(f"{end:g}") == end else repr(end) for end in ends)
    return "in " + "..".join(text.replace("e+", "e") for text in short)
