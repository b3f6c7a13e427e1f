"""Forms and sizes like those of real calls, and the wider ones that are tried besides."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from pyport.parity.infer.calls import RealCall
from pyport.parity.infer.evidence import Evidence
from pyport.parity.infer.forms import Form, Forms, assemble, combinations
from pyport.parity.infer.layout import USUAL, Group, Layout
from pyport.parity.infer.lengths import Lengths
from pyport.parity.infer.probe import Hangs, Probe, Sizes, slots_of
from pyport.parity.infer.properties import range_within
from pyport.parity.infer.ranges import Sampler
from pyport.parity.infer.seen import Seen, leaves, one_of_texts, span_text, with_forms
from pyport.parity.infer.values import is_numbers, kind_of
from pyport.parity.spec.arguments import Numbers
from pyport.parity.spec.guess import OtherForm
from pyport.parity.spec.notation import parse_spec

_MOST_COMBINATIONS = 40
_CASES_A_SIZE = 8
_MOST_WIDENED_ALONE = 6
_RANGE = r"in \S+"
_NOT_ROUND = 1.0137
_NOUNS = {
    "rotation": "a rotation",
    "rigid motion": "a rigid motion",
    "unit length": "of unit length",
}


@dataclass
class Observed:
    probe: Probe
    forms: Forms
    layout: Layout
    seen: dict[str, Seen]
    growing: list[Group]
    steady: Forms  # with the scalars and texts of one real call, for trying sizes
    notes: list[str]


def observe(
    probe: Probe,
    evidence: Evidence,
    names: Sequence[str],
    calls: Sequence[RealCall],
    alike: Sequence[RealCall],
    others: Mapping[str, list[Form]],
    columns: bool,
) -> Observed | None:
    """Like the calls that are `alike`. None if the reference takes no such generated input.

    `others` are the forms of the arguments that are declared, or that these calls leave out.
    """
    base = min(alike, key=lambda call: sum(getattr(arg, "size", 1) for arg in call.args))
    seen = {leaf.name: leaf for leaf in _seen(evidence, names, base, calls)}
    seen = {name: leaf for name, leaf in seen.items() if name.partition(".")[0] not in others}
    options = {**{name: leaf.forms for name, leaf in seen.items()}, **others}
    options = {k: options[k] for k in sorted(options, key=lambda k: names.index(k.split(".")[0]))}
    candidates = [
        f for _, f in islice(combinations(evidence.with_unrolled(options)), _MOST_COMBINATIONS)
    ]
    upright: list[Forms] = [
        {name: form.upright for name, form in forms.items()} for forms in candidates
    ]
    candidates, upright = (upright, []) if columns else (candidates, upright[:2])
    given = _given_sizes(dict(zip(names, base.args, strict=False)), others)
    # Forms that the port takes too come first. If there are none, the check reports the port.
    for needs_port, tried in ((True, [*candidates, *upright]), (False, candidates)):
        for forms in tried if probe.port or not needs_port else ():
            steady = {name: _steady(seen.get(name), form) for name, form in forms.items()}
            known = {s: k for n, leaf in seen.items() for s, k in leaf.sizes(forms[n]).items()}
            sizes = (
                dict.fromkeys(slots_of(forms), next(iter(known.values()), USUAL)) | given | known
            )
            held = [slot for name, leaf in seen.items() for slot in leaf.held(forms[name])]
            largest = {s: k for n, leaf in seen.items() for s, k in leaf.largest(forms[n]).items()}
            lengths = Lengths(probe, steady, sizes, sizes | largest, held)
            with suppress(Hangs):
                if (
                    not (needs_port and probe.port_error(steady, lengths.start))
                    and lengths.settle()
                ):
                    layout, growing = lengths.layout()
                    return _narrowed(
                        probe, evidence, Observed(probe, forms, layout, seen, growing, steady, [])
                    )
            if probe.hangs > 2:
                return None
    return None


def _seen(
    evidence: Evidence, names: Sequence[str], base: RealCall, calls: Sequence[RealCall]
) -> Iterator[Seen]:
    """Calls with fewer or more arguments have their say on those that they share with `base`."""
    kinds = [kind_of(arg) for arg in base.args]
    alike = [c for c in calls if all(kind_of(a) == k for a, k in zip(c.args, kinds, strict=False))]
    lengths = {k for arg in base.args for k in getattr(arg, "shape", ()) if k > 1}
    for place, name in enumerate(names[: len(base.args)]):
        values = [call.args[place] for call in (base, *alike) if place < len(call.args)]
        for leaf in leaves(name, values):
            yield with_forms(leaf, evidence, place, lengths)


def _given_sizes(values: Mapping[str, object], others: Mapping[str, list[Form]]) -> Sizes:
    """What the dimensions of declared specs are in a call."""
    sizes: Sizes = {}
    for name, (form, *_) in others.items():
        spec, value = form.fixed and parse_spec(form.fixed), values.get(name)
        if isinstance(spec, Numbers) and isinstance(value, np.ndarray):
            shape = [value.size] if len(spec.shape) == 1 else value.shape
            sizes |= {d: k for d, k in zip(spec.shape, shape, strict=False) if isinstance(d, str)}
    return sizes


def _steady(seen: Seen | None, form: Form) -> Form:
    """A scalar or an option is as in the real call, so that only the sizes can be at fault."""
    value = seen.values[0] if seen else None
    if isinstance(value, str):
        return one_of_texts([value])
    if is_numbers(value) and form.type in ("float", "int") and form.is_scalar and not form.fixed:
        number = seen.values[0].item() if seen else 0
        number = number * _NOT_ROUND if form.type == "float" else int(number)
        return Form(fixed=f"const({number!r})") if np.isfinite(number) else form
    return form


def _with_range(form: Form, span: str) -> Form:
    return replace(form, modifiers=re.sub(_RANGE, span, form.modifiers).strip())


def _narrowed(probe: Probe, evidence: Evidence, found: Observed) -> Observed | None:
    """Keep closer to the real numbers where the reference turns down many of those around them."""
    sampler, forms = Sampler(probe, found.layout, _CASES_A_SIZE), found.forms

    def trouble(tried: Forms) -> float:
        try:
            tally = sampler.tally(tried)
        except Hangs:
            return 1
        failed = tally.raised + tally.refused_by_port + tally.complex * (not evidence.means_complex)
        return failed / max(tally.cases, 1)

    if probe.is_slow or (before := trouble(forms)) <= 0.25:
        return found
    close = {
        name: _with_range(forms[name], span_text(range_within(leaf.numbers)))
        for name, leaf in found.seen.items()
        if leaf.numbers.size and forms[name].type == "float"
        if not re.search("whole|binary|zeros", forms[name].modifiers)
    }
    texts = [name for name in found.seen if re.match(r"str\b", forms[name].fixed)]
    close |= {name: one_of_texts(found.seen[name].values) for name in texts}
    if (least := trouble({**forms, **close})) > before / 2:
        return found if before < 1 else None
    for name in list(close):
        rest = {other: form for other, form in close.items() if other != name}
        close = rest if trouble({**forms, **rest}) <= max(least, 0.1) else close
    file = probe.function.path.name
    notes = [
        f"{name} keeps close to the real calls, since otherwise {file} often fails."
        for name in close
    ]
    return replace(found, forms={**forms, **close}, notes=notes)


def wider_forms(found: Observed) -> Iterator[OtherForm]:
    """Inputs that drop what the real calls share: a structure, a range or a size."""
    probe, forms, layout = found.probe, found.forms, found.layout
    loose: dict[str, list[tuple[str, Form]]] = {}
    for name, leaf in found.seen.items():
        if forms[name].type in ("float", "single", "int") and forms[name].modifiers:
            loose[name] = list(_loosened(leaf, forms[name]))
        elif isinstance(leaf.values[0], str) and forms[name] != leaf.forms[0]:
            loose[name] = [("is another text than in the real calls", leaf.forms[0])]
    changes = [
        (f"{name} {words}", {name: form})
        for name, ways in loose.items()
        for words, form in (ways if len(loose) <= _MOST_WIDENED_ALONE else ways[:-1])
    ]
    if len(loose) > 1:
        everything = {name: ways[-1][1] for name, ways in loose.items()}
        changes.append(("the arguments are unlike those of the real calls", everything))
    for when, change in changes:
        wider = {**forms, **change}
        with suppress(Hangs):
            if not probe.is_slow:  # a loop may never end on a negative step or tolerance
                probe.reference([b.first(4) for b in Sampler(probe, layout, 4).batches(wider)][:1])
            yield OtherForm(when, assemble(layout.texts(wider)), layout.dims, has_edges=True)
        if probe.hangs > 2:
            return
    for group in found.growing:
        larger = {slot: layout.unequal[slot] + 1 for slot in group}
        if probe.port_error(found.steady, layout.unequal | larger) is None:
            grown = replace(layout, lengths=layout.lengths | {s: str(k) for s, k in larger.items()})
            name = next(name for name, form in forms.items() if group[0] in form.slots(name))
            when = f"{name} is larger than in the real calls"
            yield OtherForm(when, assemble(grown.texts(forms)), layout.dims)


def _loosened(leaf: Seen, form: Form) -> Iterator[tuple[str, Form]]:
    """Without its structure, and last without its range as well."""
    span = "".join(re.findall(_RANGE, form.modifiers))
    gaps = " ".join(re.findall("with (?:nan|inf)", form.modifiers))
    words = form.modifiers.replace(span, "").replace(gaps, "").strip()
    largest = float(np.abs(leaf.numbers).max(initial=0))
    if form.type == "int" and form.is_scalar:
        reach = min(max(4 * int(largest), 30), 2**53)
        yield f"lies outside {span[3:]}", replace(form, modifiers=span_text((-reach, reach)))
        return
    floats = replace(form, type="single" if form.type == "single" else "float")
    if words or form.type == "int":
        what = _NOUNS.get(words, words or "whole")
        lacks = "lacks the structure of the real calls" if "with" in words else f"is not {what}"
        near = span or ("in 0..1" if "binary" in words else "in -2..2")
        yield lacks, replace(floats, modifiers=f"{near} {gaps}".strip())
    far = span_text((-100 * largest, 100 * largest)) if 100 < largest < 1e30 else ""
    outside = f"lies outside {span[3:]}" if span else "is unlike that of the real calls"
    yield outside, replace(floats, modifiers=f"{far} {gaps}".strip())
