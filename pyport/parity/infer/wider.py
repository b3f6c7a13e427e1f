"""Forms that drop what the real calls share. They are tried too, and are edges."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from pyport.parity.infer.forms import Form, Forms, assemble
from pyport.parity.infer.observed import MOST_HANGS, RANGE, Observed
from pyport.parity.infer.probe import Hangs
from pyport.parity.infer.ranges import Sampler
from pyport.parity.infer.seen import Seen, span_text
from pyport.parity.spec.guess import OtherForm

_MOST_WIDENED_ALONE = 6
_NOUNS = {
    "rotation": "a rotation",
    "rigid motion": "a rigid motion",
    "unit length": "of unit length",
}


def wider_forms(found: Observed) -> Iterator[OtherForm]:
    """Inputs that drop what the real calls share: a structure, a range or a size."""
    probe, forms, layout = found.probe, found.forms, found.layout
    changes: list[tuple[str, Forms]] = []
    everything: dict[str, Form] = {}
    for name, leaf in found.seen.items():
        form = forms[name]
        if form.type in ("float", "single", "int") and form.modifiers:
            ways, everything[name] = _loosened(leaf, form, len(forms) <= _MOST_WIDENED_ALONE)
            changes += [(f"{name} {words}", {name: wider}) for words, wider in ways.items()]
        elif isinstance(leaf.values[0], str) and form != leaf.forms[0]:
            changes.append(
                (f"{name} is another text than in the real calls", {name: leaf.forms[0]})
            )
    if everything and everything not in [change for _, change in changes]:
        changes.append(("the input is unlike those of the real calls", everything))
    for when, change in changes:
        wider = {**forms, **change}
        with suppress(Hangs):
            if not probe.is_slow:  # a loop may never end on a negative step or tolerance
                probe.reference([b.first(4) for b in Sampler(probe, layout, 4).batches(wider)][:1])
            yield OtherForm(when, assemble(layout.texts(wider)), layout.dims, has_edges=True)
        if probe.hangs > MOST_HANGS:
            return
    for group in found.growing:
        larger = {slot: layout.unequal[slot] + 1 for slot in group}
        if probe.port_error(found.steady, layout.unequal | larger) is None:
            grown = replace(layout, lengths=layout.lengths | {s: str(k) for s, k in larger.items()})
            name = next(name for name, form in forms.items() if group[0] in form.slots(name))
            when = f"{name} is larger than in the real calls"
            yield OtherForm(when, assemble(grown.texts(forms)), layout.dims)


def _loosened(leaf: Seen, form: Form, with_range: bool) -> tuple[dict[str, Form], Form]:
    """The form without its structure or its range, under their names; and without both."""
    span = "".join(re.findall(RANGE, form.modifiers))
    gaps = " ".join(re.findall("with (?:nan|inf)", form.modifiers))
    words = form.modifiers.replace(span, "").replace(gaps, "").replace("scaled", "").strip()
    largest = float(np.abs(leaf.numbers).max(initial=0))
    far = span_text((-100 * largest, 100 * largest)) if 100 < largest < 1e30 else ""
    if is_count := form.type == "int" and form.is_scalar:
        reach = min(max(4 * int(largest), 30), 2**53)
        far = span_text((-reach, reach))
    elif form.type == "int" or "whole" in words:
        far = ""

    def having(kind: str, *modifiers: str) -> Form:
        return replace(form, type=kind, modifiers=" ".join(filter(None, [*modifiers, gaps])))

    ways, kind = {}, "float" if form.type == "int" and not is_count else form.type
    if words or kind != form.type:
        what = _NOUNS.get(words, words or "whole")
        lacks = "lacks the structure of the real calls" if "with" in words else f"is not {what}"
        ways[lacks] = having(kind, span or ("in 0..1" if "binary" in words else "in -2..2"))
    if span and with_range:
        ways[f"lies outside {span[3:]}"] = having(form.type, far, words)
    return ways, having(kind, far)
