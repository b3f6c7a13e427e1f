"""Find the forms, besides the likeliest, that both sides accept."""

import itertools
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from pyport.parity.infer.clues import Clue, code_clues
from pyport.parity.infer.evidence import Evidence
from pyport.parity.infer.forms import COLUMN, MATRIX, ROW, SCALAR, Form, Forms, assemble
from pyport.parity.infer.layout import USUAL, Layout, find_layout
from pyport.parity.infer.probe import NeedsSpec, Probe, Sizes, slots_of
from pyport.parity.spec.arguments import DTYPES
from pyport.parity.spec.guess import OtherForm
from pyport.parity.watch import same_results

_MOST_FORMS = 8
_WORDS = {SCALAR: "a scalar", COLUMN: "a vector", ROW: "a vector", MATRIX: "a matrix"}


def other_forms(
    probe: Probe, evidence: Evidence, guessed: Forms, forms: Forms, layout: Layout
) -> list[OtherForm]:
    """`guessed` are the forms as the hints have them, and `forms` as they were then narrowed."""
    names = [name for name in probe.open_names if not forms[name].fixed]
    if probe.port is None or probe.is_slow:
        return []
    found = list(_other_values(evidence, names, guessed, forms, layout))
    with suppress(NeedsSpec):  # the reference hangs on one
        found += itertools.islice(_other_shapes(probe, evidence, names, forms, layout), _MOST_FORMS)
    return found


def _form(when: str, forms: Forms, layout: Layout) -> OtherForm:
    return OtherForm(when, assemble(layout.texts(forms)), layout.dims)


def _other_values(
    evidence: Evidence, names: Sequence[str], guessed: Forms, forms: Forms, layout: Layout
) -> Iterator[OtherForm]:
    """Those that a hint has left out, and those that the code looks out for."""
    for name in names:
        form, asked = forms[name], evidence.tests_of(name)
        if form.type == "float" and guessed[name].modifiers not in ("", "with nan"):
            wide = {**forms, name: replace(form, modifiers="")}
            yield _form(f"{name} is not {guessed[name].modifiers}", wide, layout)
        for word, tests in (("NaN", {"isnan", "isfinite"}), ("Inf", {"isinf", "isfinite"})):
            is_plain = re.fullmatch(r"|in \S+( scaled)?|nonzero", form.modifiers)
            if form.type == "float" and is_plain and asked & tests:
                gaps = replace(form, modifiers=f"{form.modifiers} with {word.lower()}")
                yield _form(f"{name} holds {word}", {**forms, name: gaps}, layout)
        length = layout.lengths[form.slots(name)[0]] if form.rank else ""
        if length in layout.dims and asked & {"isempty", "== 0"}:
            yield _form(
                f"{name} is empty", forms, replace(layout, dims=layout.dims | {length: (0, 0)})
            )


def _other_shapes(
    probe: Probe, evidence: Evidence, names: Sequence[str], forms: Forms, layout: Layout
) -> Iterator[OtherForm]:
    """Of each argument alone, and of all that are alike together."""
    names = [n for n in names if forms[n].shape in _WORDS and not forms[n].has_top]
    names = [name for name in names if forms[name].type in DTYPES]
    alike = [[n for n in names if forms[n].shape == shape] for shape in _WORDS]
    groups = [*(group for group in alike if len(group) > 1), *([name] for name in names)]
    for group, shapes in itertools.product(groups, ([COLUMN, ROW], [MATRIX], [SCALAR])):
        first = forms[group[0]]
        shapes = [shape for shape in shapes if shape != first.shape]
        if first.rank == Form(shape=(shapes or [first.shape])[0]).rank and not (
            shapes
            and evidence.tests_of(group[0]) & {"isrow", "iscolumn", "size", "rows", "columns"}
        ):
            continue  # to the port, a row and a column are the same
        for shape in shapes:
            other = {**forms, **{name: _reshaped(forms[name], shape) for name in group}}
            start = _start(probe, other, layout.unequal, group)
            if start and _is_meant(probe, evidence, group, forms, other, start):
                verb = "are each" if len(group) > 1 else "is"
                when = f"{' and '.join(group)} {verb} {_WORDS[shape]}"
                yield _form(when, other, find_layout(probe, other, start, for_both=True))
                break


def _reshaped(form: Form, shape: str) -> Form:
    keeps = re.fullmatch(r"in \S+( scaled)?|nonzero", form.modifiers)
    return replace(form, shape=shape, modifiers=form.modifiers if keeps else "")


def _start(probe: Probe, forms: Forms, known: Sizes, group: Sequence[str]) -> Sizes | None:
    """Sizes at which both sides return, with the other arguments as they are."""
    slots = {name: forms[name].slots(name) for name in group}
    lengths = list(dict.fromkeys([USUAL, 3, 4, 2, 6, *(k for k in known.values() if k > 1)]))
    rank = forms[group[0]].rank
    choices = [
        {slot: known.get(slot, USUAL) for slot in slots_of(forms)}
        | {slot: length for own in slots.values() for slot, length in zip(own, shape, strict=True)}
        for shape in itertools.product(lengths, repeat=rank)
    ]
    # The port is asked first, as it costs less and turns down more.
    choices = [sizes for sizes in choices if probe.port_error(forms, sizes) is None]
    results = zip(choices, probe.outcomes(forms, choices), strict=True)
    return next((sizes for sizes, result in results if isinstance(result, tuple)), None)


def _is_meant(
    probe: Probe, evidence: Evidence, group: Sequence[str], forms: Forms, other: Forms, start: Sizes
) -> bool:
    """Octave runs `x^2` or `x(k)` on a matrix too, but its author never meant that."""
    before, after = forms[group[0]], other[group[0]]
    if after.rank > before.rank:
        is_named_so = all(name[0].isupper() for name in group) and after.shape == MATRIX
        is_formula = code_clues(group[0], evidence.main, evidence.functions) & {
            Clue.FORMULA,
            Clue.DIVISOR,
        }
        if is_named_so and (evidence.port_multiplies or (evidence.uses_arrays and not is_formula)):
            return True
        places = {name: place for place, name in enumerate(forms)}
        if after.rank == 1 and all(Clue.LATER in evidence.clues(n, places[n]) for n in group):
            return True
        # Beside arrays of another shape, it would only be broadcast.
        arrays = [name for name, form in other.items() if form.rank or "[" in form.fixed]
        is_even = all(other[name].shape == after.shape for name in arrays)
        return is_even and probe.works_piecewise(other, start, arrays)
    if after.rank != 1:
        return True
    # The port cannot tell a row from a column, so the reference must not.
    turned = {
        name: replace(other[name], shape=ROW if after.shape == COLUMN else COLUMN) for name in group
    }
    [one], [two] = (probe.outcomes(tried, [start]) for tried in (other, {**other, **turned}))
    return isinstance(one, tuple) and isinstance(two, tuple) and _same_numbers(one, two)


def _same_numbers(one: Sequence[Any], two: Sequence[Any]) -> bool:
    return all(
        np.size(a) == np.size(b) and same_results([np.ravel(a)], [np.ravel(b)])
        for a, b in zip(one, two, strict=True)
    )
